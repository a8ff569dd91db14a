/* What the public queries share. They run outside any site, for anyone, so each answers with a
 * struct of its own that has only what a poster would. */
#pragma once

#include "model/page.h"
#include "site/site.h"
#include "tickets/production.h"

typedef struct {
    PageArgs page;
    const char *q;             /* words to search for */
    const char *city, *cinema; /* a name in any spelling; a site's slug */
    Id production;             /* its identity */
    const char *date;
} PosterArgs;

enum { POSTER_DEFAULT_LIMIT = 50, POSTER_MAX_LIMIT = 200 };

#define POSTER_FIELDS                                                                              \
    {.name = "cursor",                                                                             \
     .kind = FIELD_TEXT,                                                                           \
     .offset = offsetof(PageArgs, cursor),                                                         \
     .min = 1,                                                                                     \
     .max = 80},                                                                                   \
        {.name = "limit",                                                                          \
         .kind = FIELD_INT,                                                                        \
         .offset = offsetof(PageArgs, limit),                                                      \
         .min = 1,                                                                                 \
         .max = POSTER_MAX_LIMIT,                                                                  \
         .fallback = POSTER_DEFAULT_LIMIT},                                                        \
        FIELD(PosterArgs, q, TEXT, .max = 100)
#define POSTER_PLACE_FIELDS                                                                        \
    FIELD(PosterArgs, city, TEXT, .min = 1, .max = 200),                                           \
        FIELD(PosterArgs, cinema, TEXT, .min = 1, .max = 63)

#define POSTER_QUERY(list)                                                                         \
    .name = "catalogue." list, .method = "GET", .route = "/v1/catalogue/" list,                    \
    .roles = ROLE_SET(ROLE_ANYONE), .server_only = true, .is_public = true

/* The listed sites with shows to come, in the city or the cinema asked for. Returns false after
 * refusing when neither is given. */
bool poster_sites(Txn *txn, const PosterArgs *args, List *sites);

/* A visited site's production with this identity, if it has shows to come; or NULL. */
const Production *poster_production(Txn *site, Id identity);

/* Whether there is no search, or the text has its words. */
bool poster_matches(const PosterArgs *args, const char *text);
