#include "site/site.h"

#include "base/text.h"
#include "model/page.h"

#include <string.h>

enum { MAX_SLUG = 63, MAX_ALLOTMENT_SEATS = 1000, MAX_ALLOTMENT_SHOWS = 100 };

static const char *const listing_names[] = {"", "public", "hidden", NULL};
static const char *const switch_names[] = {"", "off", "on", NULL};

#define SETTINGS(NEW)                                                                              \
    FIELD(Site, name, TEXT, .required = NEW, .min = 1, .max = 200),                                \
        FIELD(Site, city, TEXT, .max = 200), FIELD(Site, listing, ENUM, .names = listing_names),   \
        FIELD(Site, public_sales, ENUM, .names = switch_names),                                    \
        FIELD(Site, public_joins, ENUM, .names = switch_names),                                    \
        FIELD(Site, timezone, TEXT, .required = NEW, .min = 1, .max = 64),                         \
        FIELD(Site, allotment_seats, INT, .max = MAX_ALLOTMENT_SEATS, .fallback = NEW ? 12 : 0),   \
        FIELD(Site, allotment_shows, INT, .max = MAX_ALLOTMENT_SHOWS, .fallback = NEW ? 8 : 0),    \
        FIELD(Site, day_ends_hour, INT, .max = 23, .fallback = NEW ? 4 : 0),                       \
        FIELD(Site, replica_days, INT, .min = SITE_MIN_REPLICA_DAYS, .max = 3650,                  \
              .fallback = NEW ? 62 : 0),                                                           \
        FIELD(Site, kiosk_idle_seconds, INT, .min = 2, .max = 3600, .fallback = NEW ? 60 : 0),     \
        FIELD(Site, phone_days, INT, .min = 1, .max = 3650, .fallback = NEW ? 30 : 0)

#define SITE_FIELDS                                                                                \
    SETTINGS(true), FIELD(Site, currency, TEXT, .required = true, .min = 3, .max = 3),             \
        FIELD(Site, country, TEXT, .min = 2, .max = 2)

static const Field row_fields[] = {ROW_ID,
                                   FIELD(Site, ticket_key, BYTES),
                                   FIELD(Site, code_key, BYTES, .hidden_from = ~ROLES_SELLERS),
                                   SITE_FIELDS,
                                   FIELD(Site, recopies, INT),
                                   FIELD(Site, founded_at, TIME),
                                   FIELD(Site, city_key, ID),
                                   FIELD(Site, showing_until, TIME)};
static const Shape row_shape = SHAPE(Site, row_fields);

/* To the world, the slug is the id. */
static const Field public_fields[] = {
    {.name = "id",
     .kind = FIELD_TEXT,
     .offset = offsetof(Row, site),
     .required = true,
     .min = 1,
     .max = MAX_SLUG},
    SITE_FIELDS,
};
static const Shape public_shape = SHAPE(Site, public_fields);

static const Field change_fields[] = {SETTINGS(false)};
static const Shape change_shape = SHAPE(Site, change_fields);

static Id row_id(const char *site)
{
    return id_of_text(ID_NONE, site);
}

const Table site_table = {
    .name = "sites",
    .noun = "site",
    .shape = &row_shape,
    .only_id = row_id,
    .pulled_by = ROLES_ENROLLED,
    .changes = TABLE_CHANGES(site_table, "sites"),
};

const Index sites_all = {.table = &site_table, .name = "sites_all", .all_sites = true};

const Site *site_get(Txn *txn)
{
    return txn_get(txn, &site_table, row_id(txn_site(txn)));
}

const char *site_zone(Txn *txn)
{
    const Site *site = site_get(txn);
    return site ? site->timezone : "UTC";
}

const char *site_money(Txn *txn, Money amount)
{
    return pool_text(txn_pool(txn), money_text(amount, site_currency(txn)).text);
}

const char *site_currency(Txn *txn)
{
    const Site *site = site_get(txn);
    return site ? site->currency : "XXX";
}

Time site_day_start(const Site *site, Time time, int days_later)
{
    g_autoptr(GDateTime) local = clock_in_zone(time, site->timezone);
    GDate day = {0};
    g_date_set_dmy(&day, (GDateDay)g_date_time_get_day_of_month(local),
                   (GDateMonth)g_date_time_get_month(local),
                   (GDateYear)g_date_time_get_year(local));
    days_later -= g_date_time_get_hour(local) < site->day_ends_hour;
    g_date_set_julian(&day, (guint32)((int)g_date_get_julian(&day) + days_later));
    return clock_at_hour(&day, (int)site->day_ends_hour, site->timezone);
}

bool site_parse_day(const char *text, GDate *day)
{
    g_autofree char *at_noon = g_strconcat(text, "T12:00:00Z", NULL);
    Time noon;
    if (!clock_parse(at_noon, &noon))
        return false;
    g_date_clear(day, 1);
    g_date_set_dmy(day, 1, G_DATE_JANUARY, 1970);
    g_date_add_days(day, (guint)(noon / DAYS(1)));
    return true;
}

bool site_is_slug(const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    return g_ascii_isalnum(text[0]) && !text[length] && length <= MAX_SLUG;
}

static bool is_code(const char *text)
{
    return strspn(text, G_CSET_A_2_Z) == strlen(text);
}

static const void *check_and_put(Txn *txn, Site *site)
{
    g_autoptr(GTimeZone) zone = clock_zone(site->timezone);
    if (!zone)
        return txn_refuse(txn, &reason_invalid,
                          "\"timezone\" must be a name such as Europe/Helsinki.");
    if (!is_code(site->currency))
        return txn_refuse(txn, &reason_invalid,
                          "\"currency\" must be a code in capitals, such as EUR.");
    if (site->country && !is_code(site->country))
        return txn_refuse(txn, &reason_invalid,
                          "\"country\" must be a code in capitals, such as FI.");
    site->listing = site->listing ? site->listing : LISTING_PUBLIC;
    site->public_sales = site->public_sales ? site->public_sales : SWITCH_OFF;
    site->public_joins = site->public_joins ? site->public_joins : SWITCH_OFF;
    site->city_key = id_of_name(text_or_null(site->city));
    return txn_put(txn, &site_table, site);
}

static const void *create(Txn *txn, const void *args)
{
    if (site_get(txn))
        return txn_refuse(txn, &reason_exists, "There is already a site \"%s\".", txn_site(txn));
    Site *site = txn_edit(txn, &site_table, args);
    site->row.id = row_id(txn_site(txn));
    site->founded_at = txn_now(txn);
    site->ticket_key = (Bytes){txn_signer(txn)->public_key, SECRET_PUBLIC_KEY_SIZE};
    Key codes = secret_derive(txn_key(txn), "collection", site->row.id);
    site->code_key = (Bytes){pool_copy(txn_pool(txn), codes.bytes, sizeof codes), sizeof codes};
    return check_and_put(txn, site);
}

const MutationType site_create = {
    .action = {.name = "site.create",
               .method = "POST",
               .route = "/v1/sites",
               .roles = ROLES_OWNER,
               .args = &public_shape,
               .result = &public_shape,
               .run = create},
    .creates = true,
    .founds = true,
};

static const void *change(Txn *txn, const void *args)
{
    const Site *old = txn_need(txn, &site_table, row_id(txn_site(txn)));
    if (!old)
        return NULL;
    Site *site = txn_edit(txn, &site_table, old);
    shape_patch(&change_shape, site, args);
    return check_and_put(txn, site);
}

const MutationType site_change = {
    .action = {.name = "site.change",
               .method = "PATCH",
               .route = "",
               .roles = ROLES_MANAGERS,
               .args = &change_shape,
               .result = &public_shape,
               .run = change},
};

static const void *get(Txn *txn, const void *args G_GNUC_UNUSED)
{
    return txn_need(txn, &site_table, row_id(txn_site(txn)));
}

const Action site_query = {.name = "site",
                           .method = "GET",
                           .route = "",
                           .roles = ROLES_ENROLLED | ROLES_BIDDING,
                           .args = &shape_empty,
                           .result = &public_shape,
                           .run = get};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &sites_all}, args);
}

PAGE_SHAPE(page_shape, public_shape);

const Action sites_query = {.name = "sites",
                            .method = "GET",
                            .route = "/v1/sites",
                            .roles = ROLES_OWNER,
                            .args = &page_args_shape,
                            .result = &page_shape,
                            .run = list};
