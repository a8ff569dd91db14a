#include "catalogue/schedule.h"

#include "base/text.h"
#include "catalogue/catalogue.h"
#include "site/site.h"
#include "tickets/hall.h"
#include "tickets/price.h"
#include "tickets/production.h"

#include <inttypes.h>

enum { MAX_WEEKS = 156 };

static const Field vacated_fields[] = {ROW_ID, FIELD(Show, production, ID), FIELD(Show, hall, ID),
                                       FIELD(Show, starts_at, TIME)};
static const Shape vacated_shape = SHAPE(Show, vacated_fields);

const Table vacated_slot_table = {
    .name = "vacated_slots", .noun = "vacated slot", .shape = &vacated_shape};

static const Index vacated_by_start = {
    .table = &vacated_slot_table, .name = "vacated_slots_by_start", .order = "starts_at"};

static char *slot_of(Txn *txn, const Show *show)
{
    const Hall *hall = hall_current(txn, show->hall);
    return g_strdup_printf("%s %s %" PRId64, id_text(show->production).text,
                           id_text(hall ? hall->row.id : ID_NONE).text, show->starts_at);
}

void schedule_vacate(Txn *txn, const Show *show)
{
    Show *slot = TXN_NEW(txn, Show);
    *slot = (Show){.row.id = txn_new_id(txn),
                   .production = show->production,
                   .hall = show->hall,
                   .starts_at = show->starts_at};
    txn_put(txn, &vacated_slot_table, slot);
}

void schedule_note_change(Txn *txn, const Show *former, const Show *show)
{
    g_autofree char *before = slot_of(txn, former), *after = slot_of(txn, show);
    if (!g_str_equal(before, after))
        schedule_vacate(txn, former);
}

void schedule_open(Txn *txn, Time from, Schedule *schedule)
{
    *schedule = (Schedule){.txn = txn,
                           .slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .vacated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .added = g_ptr_array_new(),
                           .warnings = g_ptr_array_new()};
    List shows = show_list(txn, from - 1, 0);
    for (size_t i = 0; i < shows.count; i++)
        g_hash_table_insert(schedule->slots, slot_of(txn, shows.items[i]), (void *)shows.items[i]);
    List vacated =
        txn_list(txn, (Scan){.index = &vacated_by_start, .after = table_place_after(from - 1)});
    for (size_t i = 0; i < vacated.count; i++)
        g_hash_table_add(schedule->vacated, slot_of(txn, vacated.items[i]));
}

void schedule_clear(Schedule *schedule)
{
    g_clear_pointer(&schedule->slots, g_hash_table_unref);
    g_clear_pointer(&schedule->vacated, g_hash_table_unref);
    g_clear_pointer(&schedule->added, g_ptr_array_unref);
    g_clear_pointer(&schedule->warnings, g_ptr_array_unref);
}

bool schedule_knows(const Schedule *schedule, const Show *draft)
{
    g_autofree char *slot = slot_of(schedule->txn, draft);
    return g_hash_table_contains(schedule->slots, slot) ||
           g_hash_table_contains(schedule->vacated, slot);
}

bool schedule_add(Schedule *schedule, const Show *draft)
{
    g_autofree char *slot = slot_of(schedule->txn, draft);
    const Show *show = g_hash_table_lookup(schedule->slots, slot);
    if (show || g_hash_table_contains(schedule->vacated, slot)) {
        schedule->skipped++;
        schedule->repriced += show && show->price != draft->price;
        schedule->withheld += !show;
        return true;
    }
    show = show_add(schedule->txn, draft);
    if (show) {
        g_hash_table_insert(schedule->slots, slot_of(schedule->txn, show), (void *)show);
        g_ptr_array_add(schedule->added, (void *)show);
    }
    return show;
}

static const char *local(Txn *txn, Time time, const char *format)
{
    return pool_adopt(txn_pool(txn), clock_local(time, site_zone(txn), format));
}

static const char *describe(Txn *txn, const Show *show)
{
    const Hall *hall = txn_get(txn, &hall_table, show->hall);
    const char *facts = production_facts(txn, txn_get(txn, &production_table, show->production));
    return pool_printf(
        txn_pool(txn), "%s: %s; %s%s%s; %s", local(txn, show->starts_at, "%a %-d %b %Y %H:%M %Z"),
        show->title, facts, *facts ? "; " : "",
        hall ? hall->name : pool_printf(txn_pool(txn), "%" PRId64 " places", show->capacity),
        site_money(txn, price_adult(txn, show)));
}

static const char *days_of(Txn *txn, List shows)
{
    Time first = TIME_MAX, last = 0;
    for (size_t i = 0; i < shows.count; i++) {
        first = MIN(first, ((const Show *)shows.items[i])->starts_at);
        last = MAX(last, ((const Show *)shows.items[i])->starts_at);
    }
    if (!shows.count)
        return "none is new";
    const char *from = local(txn, first, "%-d %b %Y"), *to = local(txn, last, "%-d %b %Y");
    return g_str_equal(from, to) ? from : pool_printf(txn_pool(txn), "%s to %s", from, to);
}

Imported *schedule_report(Schedule *schedule)
{
    Txn *txn = schedule->txn;
    List added = shape_list(g_steal_pointer(&schedule->added), txn_pool(txn));
    if (schedule->repriced)
        g_ptr_array_add(schedule->warnings,
                        pool_printf(txn_pool(txn),
                                    "Shows that are there already at another price, and keep it: "
                                    "%" PRId64 ".",
                                    schedule->repriced));
    if (schedule->withheld)
        g_ptr_array_add(schedule->warnings,
                        pool_printf(txn_pool(txn),
                                    "Shows that were moved or deleted, and are not made again: "
                                    "%" PRId64 ". Add any that you want back singly.",
                                    schedule->withheld));
    size_t overridden = 0;
    for (size_t i = 0; i < added.count; i++)
        overridden += price_adult(txn, added.items[i]) != ((const Show *)added.items[i])->price;
    if (overridden)
        g_ptr_array_add(schedule->warnings,
                        pool_printf(txn_pool(txn),
                                    "Shows whose price list sets another adult price, which "
                                    "applies instead: %zu.",
                                    overridden));
    show_warn_of_overlaps(txn, added, schedule->warnings);
    List preview = {POOL_NEW(txn_pool(txn), const void *, IMPORT_MAX_PREVIEW),
                    MIN(added.count, IMPORT_MAX_PREVIEW)};
    for (size_t i = 0; i < preview.count; i++)
        preview.items[i] = describe(txn, added.items[i]);
    Imported *imported = TXN_NEW(txn, Imported);
    *imported =
        (Imported){.count = (int64_t)added.count,
                   .numbers = days_of(txn, added),
                   .preview = preview,
                   .skipped = schedule->skipped,
                   .warnings = shape_list(g_steal_pointer(&schedule->warnings), txn_pool(txn))};
    return imported;
}

typedef struct {
    Id id;
    int64_t weeks;
    bool dry_run;
} RepeatArgs;

static const Field repeat_fields[] = {
    FIELD(RepeatArgs, id, ID, .required = true, .names_row_of = &show_table),
    FIELD(RepeatArgs, weeks, INT, .required = true, .min = 1, .max = MAX_WEEKS),
    FIELD(RepeatArgs, dry_run, BOOL),
};
static const Shape repeat_shape = SHAPE(RepeatArgs, repeat_fields);

static Time weeks_later(Txn *txn, Time time, int weeks)
{
    g_autoptr(GDateTime) first = clock_in_zone(time, site_zone(txn));
    g_autoptr(GDateTime) later = g_date_time_add_weeks(first, weeks);
    return later ? SECONDS(g_date_time_to_unix(later)) + time % SECONDS(1) : 0;
}

static const void *repeat(Txn *txn, const void *given)
{
    const RepeatArgs *args = given;
    const Show *model = txn_need(txn, &show_table, args->id);
    if (!model)
        return NULL;
    g_auto(Schedule) schedule;
    schedule_open(txn, MAX(model->starts_at, txn_now(txn)), &schedule);
    for (int week = 1; week <= args->weeks; week++) {
        Show draft = {.title = model->title,
                      .starts_at = weeks_later(txn, model->starts_at, week),
                      .price = model->price,
                      .hall = model->hall,
                      .capacity = id_is_none(model->hall) ? model->capacity : INT_NONE,
                      .hold_seconds = model->hold_seconds,
                      .price_list = model->price_list,
                      .production = model->production};
        if (draft.starts_at <= txn_now(txn))
            continue;
        if (!schedule_add(&schedule, &draft))
            return NULL;
        const char *usual = local(txn, model->starts_at, "%H:%M");
        if (!g_str_equal(usual, local(txn, draft.starts_at, "%H:%M")))
            g_ptr_array_add(schedule.warnings,
                            pool_printf(txn_pool(txn), "The clocks skip %s, so one is on %s.",
                                        usual, local(txn, draft.starts_at, "%-d %b %Y at %H:%M")));
    }
    return import_finish(txn, args->dry_run, &imported_shape, schedule_report(&schedule));
}

static const char *describe_repeat(Txn *txn, const void *given)
{
    const RepeatArgs *args = given;
    return pool_printf(txn_pool(txn), "%s of %s for %" PRId64 " week%s",
                       args->dry_run ? "A dry run of repeats" : "Repeats", show_name(txn, args->id),
                       args->weeks, text_plural(args->weeks));
}

const MutationType show_repeat = {
    .action = {.name = "show.repeat",
               .method = "POST",
               .route = "/shows/{id}/repeats",
               .roles = ROLES_MANAGERS,
               .args = &repeat_shape,
               .result = &imported_shape,
               .run = repeat},
    .creates = true,
    .describe = describe_repeat,
};
