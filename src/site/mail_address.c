#include "site/mail_address.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_LOCAL_LENGTH = 64, MAX_LENGTH = 254 };

/* Without % and !, by which some relays route to another host. */
#define ATOM "[A-Za-z0-9#$&'*+/=?^_`{|}~-]+"
#define LABEL "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"

const char *mail_address(const char *typed, Pool *pool)
{
    char *local = typed ? g_strstrip(pool_text(pool, typed)) : NULL;
    char *at = local && strlen(local) <= MAX_LENGTH ? strchr(local, '@') : NULL;
    if (!at || at - local > MAX_LOCAL_LENGTH)
        return NULL;
    *at = '\0';
    g_autofree char *domain = g_hostname_to_ascii(at + 1);
    const char *address = pool_printf(pool, "%s@%s", local, domain ? domain : "");
    bool is_plain = g_regex_match_simple(
        "^" ATOM "(\\." ATOM ")*@(" LABEL "\\.)+(?=[a-z])" LABEL "\\z", address, 0, 0);
    /* A reader's program would decode "=?" into other words. */
    return is_plain && !strstr(local, "=?") && strlen(address) <= MAX_LENGTH ? address : NULL;
}
