#include "tests/support/evening.h"

#include "tests/support/evening_guests.h"
#include "waitlist/dining.h"
#include "waitlist/party.h"
#include "waitlist/seating.h"

#include <math.h>

typedef enum { COMING, WAITING, CALLED, EATING, BEING_CLEARED, GONE } Stage;

typedef struct {
    Visit visit;
    Stage stage;
    Time next_at;
    Id id;
    List tables; /* of their ids, as texts */
    bool found_table;
    double textbook;
} Guest;

typedef struct {
    const Restaurant *restaurant;
    Guest *guests;
    guint count;
    EveningScore *score;
} Evening;

static const char *member(const char *name, const char *text)
{
    return text ? pool_printf(rig.pool, ",'%s':'%s'", name, text) : "";
}

void evening_furnish(const Restaurant *restaurant)
{
    int made = 0;
    for (int i = 0; i < EVENING_TABLE_KINDS; i++) {
        const TableKind *kind = &restaurant->tables[i];
        for (int n = 0; n < kind->count; n++, made++)
            rig_accepted(rig_call(
                &dining_create, "{'name':'%d','capacity':%d,'min_size':%d,'x':%d,'y':%d%s%s}", made,
                kind->capacity, MAX(kind->min_size, 1), made % 40, made / 40,
                member("section", kind->section), member("joins", kind->joins)));
    }
}

/* The smallest that fits, or 0 when tables must be joined. */
static int table_size(const Restaurant *restaurant, int size)
{
    int best = 0;
    for (int i = 0; i < EVENING_TABLE_KINDS; i++) {
        int capacity = restaurant->tables[i].capacity;
        if (capacity >= size && (!best || capacity < best))
            best = capacity;
    }
    return best;
}

static double textbook(const Evening *evening, int size)
{
    const Restaurant *restaurant = evening->restaurant;
    int wanted = table_size(restaurant, size), ahead = 0, tables = 0;
    for (int i = 0; i < EVENING_TABLE_KINDS; i++) {
        const TableKind *kind = &restaurant->tables[i];
        if (wanted && kind->capacity == wanted)
            tables += kind->count;
        else if (!wanted && kind->joins)
            tables += kind->count * kind->capacity / size;
    }
    for (guint i = 0; i < evening->count; i++)
        ahead += evening->guests[i].stage == WAITING &&
                 table_size(restaurant, evening->guests[i].visit.size) == wanted;
    return (ahead + 1) * evening_mean_stay(restaurant, size) / MAX(tables, 1);
}

static void go_on(Guest *guest, Stage stage, Time lasting)
{
    guest->stage = stage;
    guest->next_at = stage == GONE ? TIME_MAX : rig.now + lasting;
}

static void join(const Evening *evening, Guest *guest)
{
    guest->textbook = textbook(evening, guest->visit.size);
    guest->id = store_new_id(rig.server);
    rig_accepted(rig_call(&party_join, "{'id':'%s','name':'%td','size':%d%s}",
                          id_text(guest->id).text, guest - evening->guests, guest->visit.size,
                          member("wish", guest->visit.wishes ? evening->restaurant->wish : NULL)));
    Txn *txn = rig_begin(ACTOR_OWNER);
    guest->found_table = seating_suggestion(txn, txn_get(txn, &party_table, guest->id)).count;
    rig_end(rig.server);
    go_on(guest, WAITING, guest->visit.patience);
}

static void step(const MutationType *type, Guest *guest, Stage stage, Time lasting)
{
    rig_accepted(rig_call(type, "{'party':'%s'}", id_text(guest->id).text));
    go_on(guest, stage, lasting);
}

static void turn(const MutationType *type, const char *table)
{
    rig_accepted(rig_call(type, "{'table':'%s'}", table));
}

static void act(const Evening *evening, Guest *guest)
{
    if (guest->stage == COMING) {
        join(evening, guest);
    } else if (guest->stage == WAITING) {
        step(&party_leave, guest, GONE, 0);
    } else if (guest->stage == CALLED && guest->visit.shows) {
        step(&party_seat, guest, EATING, guest->visit.stay);
    } else if (guest->stage == CALLED) {
        step(&party_no_show, guest, GONE, 0);
    } else if (guest->stage == EATING) {
        turn(&dining_clean, guest->tables.items[0]);
        go_on(guest, BEING_CLEARED, guest->visit.cleaning);
    } else {
        for (size_t i = 0; i < guest->tables.count; i++)
            turn(&dining_free, guest->tables.items[i]);
        go_on(guest, GONE, 0);
    }
}

void evening_add(EveningScore *total, const EveningScore *score)
{
    total->parties += score->parties;
    total->waited += score->waited;
    total->quoted += score->quoted;
    total->error += score->error;
    total->textbook_error += score->textbook_error;
    total->within_range += score->within_range;
    total->range_width += score->range_width;
}

static void score_quote(EveningScore *total, const Guest *guest, const Party *party)
{
    double waited = (double)(party->paged_at - party->joined_at) / MINUTES(1);
    evening_add(total,
                &(EveningScore){.parties = 1,
                                .waited = waited,
                                .quoted = (double)party->quote_minutes,
                                .error = fabs((double)party->quote_minutes - waited),
                                .textbook_error = fabs(guest->textbook - waited),
                                .within_range = waited >= (double)party->quote_low &&
                                                waited <= (double)party->quote_high,
                                .range_width = (double)(party->quote_high - party->quote_low)});
}

static void hear_pages(const Evening *evening)
{
    Txn *txn = rig_begin(ACTOR_OWNER);
    const Floor *floor = floor_get(txn);
    for (guint i = 0; i < floor->queue->len; i++) {
        const Party *party = floor_whole(txn, FLOOR_PARTY(floor, i));
        Guest *guest = &evening->guests[g_ascii_strtoull(party->name, NULL, 10)];
        if (party->state != PARTY_PAGED || guest->stage != WAITING)
            continue;
        if (!guest->found_table)
            score_quote(evening->score, guest, party);
        List kept = floor_tables_of(txn, guest->id);
        guest->tables = (List){POOL_NEW(rig.pool, const void *, kept.count), kept.count};
        for (size_t at = 0; at < kept.count; at++)
            guest->tables.items[at] =
                pool_text(rig.pool, id_text(((const Row *)kept.items[at])->id).text);
        go_on(guest, CALLED, guest->visit.walk);
    }
    rig_end(rig.server);
}

static Guest *next_to_act(const Evening *evening)
{
    Guest *next = NULL;
    for (Guest *guest = evening->guests; guest < evening->guests + evening->count; guest++)
        if (guest->stage != GONE && (!next || guest->next_at < next->next_at))
            next = guest;
    return next;
}

void evening_run(const Restaurant *restaurant, guint32 seed, EveningScore *score)
{
    g_autoptr(GArray) visits = evening_visits(restaurant, seed);
    Evening evening = {restaurant, POOL_NEW(rig.pool, Guest, visits->len), visits->len, score};
    Time start = rig.now, deadline = start;
    for (guint i = 0; i < visits->len; i++) {
        evening.guests[i].visit = g_array_index(visits, Visit, i);
        go_on(&evening.guests[i], COMING, evening.guests[i].visit.comes_after);
    }
    for (Guest *guest; (guest = next_to_act(&evening));) {
        rig.now = MAX(rig.now, MIN(deadline, guest->next_at));
        if (guest->next_at < deadline)
            act(&evening, guest);
        deadline = rig_fire_deadlines(visits->len);
        hear_pages(&evening);
    }
    rig.now = start + DAYS(1);
}
