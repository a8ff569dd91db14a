#include "site/push_service.h"

static const char *const known[] = {
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
    NULL,
};

/* So narrow that no two parsers of URLs could find different hosts in it. */
static const char url_form[] =
    "^(https?://(?:[a-z0-9-]{1,63}\\.){0,7}[a-z0-9-]{1,63}(?::[0-9]{1,5})?)"
    "/[A-Za-z0-9._~%!$&()*+,;=:/?-]*\\z";

static bool is_among(const char *const *patterns, const char *origin)
{
    for (; patterns && *patterns; patterns++)
        if (g_pattern_match_simple(*patterns, origin))
            return true;
    return false;
}

const char *push_service_origin(const PushSetup *setup, const char *endpoint, Pool *pool)
{
    g_autoptr(GRegex) form = g_regex_new(url_form, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, endpoint, 0, &match))
        return NULL;
    const char *origin = pool_adopt(pool, g_match_info_fetch(match, 1));
    return is_among(known, origin) || is_among(setup->services, origin) ? origin : NULL;
}
