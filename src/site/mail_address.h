/* E-mail addresses as people type them. */
#pragma once

#include "base/pool.h"

/* The address in ASCII, safe in an SMTP command and in a header; or NULL unless the text is one
 * plain address. Its domain may be international. The text may be NULL. */
const char *mail_address(const char *typed, Pool *pool);
