/* Holds the server's replies to share/openapi.json, as it is on disk. Any thread may call these. */
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
    const char *method, *path; /* the path is whole, and may have a query */
    long status;
    const char *media_type, *text; /* of the reply */
    json_t *json;                  /* `text`, if that is JSON */
} Exchange;

/* What the document does not allow, for the caller to free; or NULL. */
char *contract_check_reply(Exchange exchange);

/* The same for a request's JSON body, which is `json`. */
char *contract_check_request(Exchange exchange);

/* The ids of the operations that have not yet given this process a 2xx, with spaces between, and
 * how many operations there are. The caller frees the text. */
char *contract_unseen(size_t *total);
