/* A plain-text mail in 7-bit lines that end in CRLF (RFC 5322, 2045 and 2047). */
#pragma once

#include "base/clock.h"
#include "base/id.h"
#include "base/pool.h"

typedef struct {
    Id id;                               /* for the Message-ID */
    const char *from, *to;               /* as mail_address() gives them */
    const char *sender, *subject, *body; /* any UTF-8; only the body keeps its line breaks */
    Time date;
} Mime;

const char *mime_write(Mime mail, Pool *pool);
