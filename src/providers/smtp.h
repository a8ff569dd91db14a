/* E-mail through the operator's mail server. Nothing can be asked of it afterwards, and a lost link
 * is worse than a second one, so a mail in doubt goes once more, under the same Message-ID. */
#pragma once

#include "providers/provider.h"

struct Smtp {
    Provider provider;
    const char *url, *from;
    const char *username, *password, *ca_file; /* may be NULL */
    bool needs_tls;
};

/* Fills in `provider` on a copy. */
const Provider *smtp_new(Smtp smtp, Pool *pool);
