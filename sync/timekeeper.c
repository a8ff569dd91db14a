#include "sync/timekeeper.h"

#include "base/error.h"
#include "site/inbox.h"
#include "sync/sites.h"

#include <time.h>

static const Time save_interval = MINUTES(1);

typedef struct {
    Row row;
    Time trusted_at, confirmed_at;
    bool doubted; /* the sites have been told so */
} Clock;

static const Field clock_fields[] = {ROW_ID, FIELD(Clock, trusted_at, TIME),
                                     FIELD(Clock, confirmed_at, TIME), FIELD(Clock, doubted, BOOL)};
static const Shape clock_shape = SHAPE(Clock, clock_fields);
static const Table clock_table = {.name = "clocks", .shape = &clock_shape};

Time timekeeper_uptime(void)
{
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    return SECONDS(now.tv_sec) + now.tv_nsec / 1000000;
}

Time timekeeper_time(const Timekeeper *keeper, Time by_clock)
{
    Time offset = keeper->offset, trusted = offset + keeper->steady();
    return offset && ABS(by_clock - trusted) > TIMEKEEPER_TOLERANCE ? trusted : by_clock;
}

static Clock *read_clock(Txn *txn)
{
    const Clock *stored = txn_get(txn, &clock_table, ID_NONE);
    return txn_edit(txn, &clock_table, stored ? stored : &(Clock){0});
}

/* News without a time confirms the clock. */
static bool save(Store *store, Clock news, GError **error)
{
    g_autoptr(GHashTable) unlocked = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(unlocked, "");
    store_begin(store, DB_WRITE);
    store_lock(store, unlocked, "");
    if (g_hash_table_size(unlocked)) {
        if (store_end(store, error))
            error_set(error, ERROR_STORE, "Another node is writing the time; try again.");
        return false;
    }
    Txn *txn = store_txn(store, "");
    Clock *clock = read_clock(txn);
    clock->trusted_at = news.trusted_at ? news.trusted_at : store_clock(store);
    clock->confirmed_at = news.trusted_at ? clock->confirmed_at : clock->trusted_at;
    clock->doubted = news.trusted_at ? news.doubted : clock->doubted;
    txn_put(txn, &clock_table, clock);
    return store_commit(store, error);
}

bool timekeeper_confirm(Store *store, GError **error)
{
    return save(store, (Clock){0}, error);
}

bool timekeeper_is_doubted(Txn *txn)
{
    return read_clock(txn)->doubted;
}

Time timekeeper_last_served(Store *store)
{
    store_begin(store, DB_READ);
    Time last = read_clock(store_txn(store, ""))->trusted_at;
    store_end(store, NULL);
    return last;
}

/* Takes the clock's reading, or 0 when the doubt is over. */
static const void *tell(Txn *txn, const void *args)
{
    Time by_clock = *(const Time *)args;
    char reading[TIME_TEXT_SIZE];
    clock_format(by_clock, reading);
    inbox_post_notice(
        txn, INBOX_CLOCK,
        by_clock ? pool_printf(txn_pool(txn),
                               "The server's clock has jumped to %s. Lots do not close and timers "
                               "do not run, but tills sell. Have the clock put right, or if it is "
                               "right, \"usherd confirm-clock\" run.",
                               reading)
                 : NULL);
    return args;
}

static const MutationType clock_tell = {
    .action = {.name = "clock.tell", .args = &shape_empty, .result = &shape_empty, .run = tell}};

static void judge(Timekeeper *keeper, Clock stored, Time by_clock)
{
    Time stopped_for = by_clock - stored.trusted_at;
    bool follows_on =
        stopped_for >= -TIMEKEEPER_TOLERANCE && stopped_for <= TIMEKEEPER_LONGEST_STOP;
    bool is_confirmed = stored.confirmed_at != keeper->confirmed_at &&
                        ABS(by_clock - stored.confirmed_at) <= TIMEKEEPER_TOLERANCE;
    if (!keeper->offset) {
        keeper->has_told = stored.doubted;
        keeper->is_guessing = stored.trusted_at && (!follows_on || stored.doubted);
        keeper->offset = (keeper->is_guessing ? stored.trusted_at : by_clock) - keeper->steady();
        keeper->wild_offset = stored.doubted ? by_clock - keeper->steady() : 0;
    }
    /* A guess leaves out the time that the server was stopped, so a clock that is put right is
     * some way ahead of it. */
    bool has_moved = ABS(by_clock - keeper->steady() - keeper->wild_offset) > TIMEKEEPER_TOLERANCE;
    keeper->doubts = timekeeper_time(keeper, by_clock) != by_clock && !is_confirmed &&
                     !(keeper->is_guessing && follows_on && has_moved);
    keeper->confirmed_at = stored.confirmed_at;
    if (keeper->doubts)
        return;
    keeper->offset = by_clock - keeper->steady();
    keeper->is_guessing = false;
}

bool timekeeper_watch(Timekeeper *keeper, Store *store)
{
    store_begin(store, DB_READ);
    Clock stored = *read_clock(store_txn(store, ""));
    if (!store_end(store, NULL))
        return false;
    Time by_clock = store_clock(store), steady = keeper->steady();
    judge(keeper, stored, by_clock);
    if (keeper->doubts != keeper->has_told &&
        sites_run(store, &clock_tell, &(Time){keeper->doubts ? by_clock : 0}, NULL, NULL)) {
        g_message(keeper->doubts ? "the clock has jumped, so deadlines are paused; if it is right, "
                                   "run \"usherd confirm-clock\""
                                 : "the clock is trusted again");
        keeper->has_told = keeper->doubts;
        keeper->saved_at = 0;
    }
    if ((!keeper->saved_at || steady - keeper->saved_at >= save_interval) &&
        save(store, (Clock){.trusted_at = keeper->offset + steady, .doubted = keeper->has_told},
             NULL))
        keeper->saved_at = steady;
    return !keeper->doubts;
}
