#include "waitlist/play.h"

/* In looks at a table, of which a microsecond has about a thousand. */
enum { MOST_WORK = 300000, WORK_OF_PICK = 12, WORK_OF_JOINING = 8 };

/* The parties that have tables, by id. */
static GHashTable *find_holders(const Floor *floor)
{
    GHashTable *holders = g_hash_table_new(id_hash, id_equal_at);
    for (guint i = 0; i < floor->seated->len; i++)
        g_hash_table_add(holders, floor->seated->pdata[i]);
    for (guint i = 0; i < floor->queue->len; i++)
        if (FLOOR_PARTY(floor, i)->table_names)
            g_hash_table_add(holders, floor->queue->pdata[i]);
    return holders;
}

static void first_free(GHashTable *holders, const Luck *luck, const DiningTable *table,
                       float *free_in)
{
    const Party *party = g_hash_table_lookup(holders, &table->party);
    if (party) {
        (party_is_queued(party) ? luck_turn : luck_seated)(luck, party, free_in);
        return;
    }
    for (int i = 0; i < PLAYS; i++)
        free_in[i] = table->state == DINING_CLEANING ? luck_cleaning(luck, table) : 0;
}

Play *play_new(Txn *txn)
{
    const Floor *floor = floor_get(txn);
    Pool *pool = txn_pool(txn);
    guint tables = floor->tables->len;
    Play *play = TXN_NEW(txn, Play);
    *play = (Play){.luck = luck_new(txn),
                   .seating = seating_new(floor, pool),
                   .tables = tables,
                   .turns = POOL_NEW(pool, guint, tables),
                   .picked = POOL_NEW(pool, guint, tables)};
    float *times = POOL_NEW(pool, float, (size_t)tables *PLAYS);
    for (size_t i = 0; i < PLAYS; i++)
        play->free_in[i] = times + i * tables;
    g_autoptr(GHashTable) holders = find_holders(floor);
    for (guint table = 0; table < tables; table++) {
        float free_in[PLAYS];
        first_free(holders, &play->luck, FLOOR_TABLE(floor, table), free_in);
        for (int i = 0; i < PLAYS; i++)
            play->free_in[i][table] = free_in[i];
    }
    return play;
}

static void take_tables(Play *play, const Party *party, const Choice *choice)
{
    float turn[PLAYS], leaves_in[PLAYS];
    luck_turn(&play->luck, party, turn);
    luck_patience(&play->luck, party, leaves_in);
    for (int i = 0; i < PLAYS; i++) {
        float *free_in = play->free_in[i];
        guint count = seating_pick(play->seating, choice, party->size, free_in, play->picked);
        float wait = free_in[play->picked[count - 1]];
        bool stays = wait <= leaves_in[i];
        /* Tables that were being gathered for a party that leaves stand empty until it does. */
        float until = stays ? wait + turn[i] : leaves_in[i];
        for (guint at = 0; at < count; at++) {
            guint table = play->picked[at];
            free_in[table] = MAX(free_in[table], until);
            play->turns[table] += stays;
        }
    }
}

bool play_seat(Play *play, const Party *party)
{
    if (play->work > MOST_WORK)
        return false;
    play->parties++;
    if (party->table_names)
        return true;
    const Choice *choice = seating_choice(play->seating, party->size, party->wish);
    size_t looks = (size_t)choice->count * (choice->joined ? WORK_OF_JOINING : 1);
    play->work += (looks + WORK_OF_PICK) * PLAYS;
    play->work += seating_work(play->seating) - play->choosing;
    play->choosing = seating_work(play->seating);
    if (choice->count)
        take_tables(play, party, choice);
    return true;
}

static float mean(const float *values, int count)
{
    float total = 0;
    for (int i = 0; i < count; i++)
        total += values[i];
    return total / (float)count;
}

Wait play_wait(const Play *play, const Choice *choice, int64_t size)
{
    float waits[PLAYS];
    for (int i = 0; i < PLAYS; i++) {
        guint count = seating_pick(play->seating, choice, size, play->free_in[i], play->picked);
        float wait = play->free_in[i][play->picked[count - 1]];
        int at = i;
        for (; at > 0 && waits[at - 1] > wait; at--)
            waits[at] = waits[at - 1];
        waits[at] = wait;
    }
    /* A few plays around each point are steadier than one. */
    enum { CORE = PLAYS / 4, TENTH = PLAYS / 10 };
    return (Wait){mean(&waits[(PLAYS - CORE) / 2], CORE), mean(&waits[TENTH - 1], 2),
                  mean(&waits[PLAYS - TENTH - 1], 2)};
}
