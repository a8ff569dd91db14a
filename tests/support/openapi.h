/* The text of share/openapi.json. tests/access/openapi-base.json has what no descriptor says. */
#pragma once

/* Runs from the top of the source tree. The caller frees it. */
char *openapi_text(void);
