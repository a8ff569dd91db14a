#include "waitlist/settings.h"

#include "waitlist/hours.h"
#include "waitlist/paging.h"
#include "waitlist/texts.h"

static const char *const paging_names[] = {"", "automatic", "confirm", NULL};
static const char *const self_service_names[] = {"", "open", "paused", NULL};

#define TEXT_FIELD(member) FIELD(WaitlistSettings, member, TEXT, .max = 320)
#define SETTINGS_FIELDS                                                                            \
    FIELD(WaitlistSettings, paging, ENUM, .names = paging_names),                                  \
        FIELD(WaitlistSettings, self_service, ENUM, .names = self_service_names),                  \
        FIELD(WaitlistSettings, hours, TEXT, .max = 500),                                          \
        FIELD(WaitlistSettings, pad_minutes, INT, .max = 240),                                     \
        FIELD(WaitlistSettings, repage_seconds, INT, .min = 1, .max = 3600),                       \
        FIELD(WaitlistSettings, no_show_seconds, INT, .min = 2, .max = 7200),                      \
        FIELD(WaitlistSettings, stay_minutes, INT, .min = 1, .max = 600),                          \
        FIELD(WaitlistSettings, stay_extra_minutes, INT, .max = 60),                               \
        FIELD(WaitlistSettings, cleaning_minutes, INT, .max = 60),                                 \
        FIELD(WaitlistSettings, gap_minutes, INT, .min = 1, .max = 120), TEXT_FIELD(text_joined),  \
        TEXT_FIELD(text_no_table), TEXT_FIELD(text_paged), TEXT_FIELD(text_paged_again),           \
        TEXT_FIELD(text_withdrawn)

static const Field public_fields[] = {SETTINGS_FIELDS};
static const Shape public_shape = SHAPE(WaitlistSettings, public_fields);
static const Field row_fields[] = {ROW_ID, SETTINGS_FIELDS,
                                   FIELD(WaitlistSettings, sweep_at, TIME)};
static const Shape row_shape = SHAPE(WaitlistSettings, row_fields);

static Id row_id(const char *site G_GNUC_UNUSED)
{
    return (Id){.bytes[15] = 1};
}

const Table settings_table = {
    .name = "waitlists",
    .noun = "waitlist",
    .shape = &row_shape,
    .only_id = row_id,
    .pulled_by = ROLES_HOSTS | ROLE_SET(ROLE_KIOSK),
    .changes = {.table = &settings_table, .order = "version"},
};

const Index settings_due = {.table = &settings_table,
                            .name = "waitlists_due",
                            .where = "sweep_at IS NOT NULL",
                            .order = "sweep_at",
                            .all_sites = true};

static const WaitlistSettings defaults = {
    .paging = PAGING_AUTOMATIC,
    .self_service = SELF_SERVICE_OPEN,
    .repage_seconds = 180,
    .no_show_seconds = 360,
    .stay_minutes = 60,
    .stay_extra_minutes = 7,
    .cleaning_minutes = 3,
    .gap_minutes = 5,
    .text_joined = "{site}: {name}, you are on the list for {size}. The wait is {wait}. "
                   "Reply 2 to leave it. {link}",
    .text_no_table =
        "{site}: {name}, we have no table for {size} just now. Please see the host. {link}",
    .text_paged = "{site}: {name}, your table is ready. Reply 1 if you are coming, or 2 if not.",
    .text_paged_again = "{site}: {name}, we can keep your table only a little longer. "
                        "Reply 1 if you are coming, or 2 if not.",
    .text_withdrawn = "{site}: sorry, {name}, your table is not ready after all. You keep your "
                      "place, and the wait is {wait}.",
};

WaitlistSettings settings_blank(void)
{
    WaitlistSettings blank = {0};
    for (size_t i = 0; i < public_shape.count; i++)
        if (public_fields[i].kind == FIELD_INT)
            FIELD_AT(int64_t, &blank, &public_fields[i]) = INT_NONE;
    return blank;
}

static const WaitlistSettings *stored(Txn *txn)
{
    Id id = row_id(txn_site(txn));
    const WaitlistSettings *row = txn_get(txn, &settings_table, id);
    if (row)
        return row;
    WaitlistSettings blank = settings_blank();
    blank.row.id = id;
    return txn_edit(txn, &settings_table, &blank);
}

const WaitlistSettings *settings_get(Txn *txn)
{
    WaitlistSettings *settings = txn_edit(txn, &settings_table, &defaults);
    shape_patch(&public_shape, settings, stored(txn));
    return settings;
}

Time settings_sweep_at(Txn *txn)
{
    return stored(txn)->sweep_at;
}

void settings_set_sweep_at(Txn *txn, Time time)
{
    WaitlistSettings *settings = txn_edit(txn, &settings_table, stored(txn));
    settings->sweep_at = time;
    txn_put(txn, &settings_table, settings);
}

static bool check(Txn *txn, const WaitlistSettings *settings)
{
    if (settings->no_show_seconds <= settings->repage_seconds)
        return txn_refuse(txn, &reason_invalid,
                          "\"no_show_seconds\" must be more than \"repage_seconds\".");
    if (settings->hours && !hours_are_valid(settings->hours))
        return txn_refuse(txn, &reason_invalid,
                          "\"hours\" must be like \"mon-fri 11:30-14:00 17-22; sat,sun 12-01\".");
    return texts_check(txn, settings->text_joined) && texts_check(txn, settings->text_no_table) &&
           texts_check(txn, settings->text_paged) && texts_check(txn, settings->text_paged_again) &&
           texts_check(txn, settings->text_withdrawn);
}

static const void *change(Txn *txn, const void *args)
{
    WaitlistSettings *row = txn_edit(txn, &settings_table, stored(txn));
    shape_patch(&public_shape, row, args);
    txn_put(txn, &settings_table, row);
    const WaitlistSettings *settings = settings_get(txn);
    if (!check(txn, settings))
        return NULL;
    paging_offer_later(txn);
    return settings;
}

static const char *describe(Txn *txn G_GNUC_UNUSED, const void *args G_GNUC_UNUSED)
{
    return "A change to the waitlist's settings";
}

const MutationType settings_change = {
    .action = {.name = "waitlist.set",
               .method = "PATCH",
               .route = "/waitlist-settings",
               .roles = ROLES_HOSTS,
               .args = &public_shape,
               .result = &public_shape,
               .run = change},
    .offline = CLASS_QUEUED,
    .describe = describe,
};

static const void *get(Txn *txn, const void *args G_GNUC_UNUSED)
{
    return settings_get(txn);
}

const Action settings_query = {.name = "waitlist-settings",
                               .method = "GET",
                               .route = "/waitlist-settings",
                               .roles = ROLES_HOSTS,
                               .args = &shape_empty,
                               .result = &public_shape,
                               .run = get};
