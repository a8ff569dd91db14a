#include "tests/support/rig_waitlist.h"

int rig_setup_texts(void **state)
{
    rig_setup(state);
    rig_outbox_open(CHANNEL_SET(CHANNEL_SMS));
    return 0;
}

static void add_word(GPtrArray *words, const char *first, const char *between, const char *second)
{
    g_ptr_array_add(words, (char *)pool_printf(rig.pool, "%s%s%s", first, between, second));
}

static const char *sentence(GPtrArray *words, bool sorted)
{
    if (sorted)
        g_ptr_array_sort(words, rig_compare_texts);
    g_ptr_array_add(words, NULL);
    return pool_adopt(rig.pool, g_strjoinv(" ", (char **)words->pdata));
}

const char *rig_queue(RigTill *stand)
{
    Txn *txn = stand ? replica_begin(&stand->replica, DB_READ) : rig_begin(ACTOR_OWNER);
    const Floor *floor = floor_get(txn);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = 0; i < floor->queue->len; i++) {
        const Party *party = floor_whole(txn, FLOOR_PARTY(floor, i));
        add_word(words, party->name, party->state == PARTY_PAGED ? "@" : "",
                 rig_or(party->table_names, ""));
    }
    rig_end(stand ? stand->replica.store : rig.server);
    return sentence(words, false);
}

const char *rig_floor(void)
{
    Txn *txn = rig_begin(ACTOR_OWNER);
    const Floor *floor = floor_get(txn);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = 0; i < floor->tables->len; i++) {
        const DiningTable *table = FLOOR_TABLE(floor, i);
        const Party *party = txn_get(txn, &party_table, table->party);
        const char *use = party ? party->name : dining_state_names[table->state];
        bool is_kept = party && table->state == DINING_FREE;
        add_word(words, table->name, "=", is_kept ? pool_printf(rig.pool, "(%s)", use) : use);
    }
    rig_end(rig.server);
    return sentence(words, true);
}

const char *rig_send_texts(void)
{
    List sent = rig_outbox_mark_queued(OUTCOME_SENT);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (size_t i = 0; i < sent.count; i++) {
        const Message *message = sent.items[i];
        add_word(words, rig_text(rig_party(id_text(message->subject).text), "name"), ":",
                 message->topic + strlen("party."));
    }
    return sentence(words, true);
}

Habits rig_habits(void)
{
    Habits habits = habit_read(rig_begin(ACTOR_OWNER));
    rig_end(rig.server);
    return habits;
}

static Answer ask(RigTill *stand, const MutationType *type, const char *members)
{
    return stand ? rig_do(stand, type, "{%s}", members) : rig_call(type, "{%s}", members);
}

static const char *id_made(Answer answer)
{
    assert_accepted(answer);
    return rig_text(answer, "id");
}

const char *rig_table(const char *name, int capacity, const char *more)
{
    rig.now++; /* so that the ids of tables rise */
    return id_made(rig_call(&dining_create, "{'name':'%s','capacity':%d%s}", name, capacity, more));
}

static const char *join(RigTill *stand, const char *name, int size, const char *member)
{
    return id_made(ask(stand, &party_join,
                       pool_printf(rig.pool, "'name':'%s','size':%d,%s", name, size, member)));
}

const char *rig_join(RigTill *stand, const char *name, int size)
{
    const char *party = join(stand, name, size, "'phone':'" RIG_PHONE "'");
    List queued = rig.channels && !stand ? rig_outbox_queued() : (List){0};
    for (size_t i = 0; i < queued.count; i++) {
        const Message *message = queued.items[i];
        if (g_str_equal(id_text(message->subject).text, party))
            rig_outbox_mark(message->row.id, OUTCOME_SENT);
    }
    return party;
}

const char *rig_walk_in(RigTill *stand, const char *name, int size, const char *table)
{
    return join(stand, name, size, pool_printf(rig.pool, "'table':'%s'", table));
}

void rig_set(const char *members)
{
    assert_accepted(ask(NULL, &settings_change, members));
}

const char *rig_taken_table(const char *name, int capacity)
{
    const char *table = rig_table(name, capacity, "");
    rig_walk_in(NULL, "Sam", capacity, table);
    return table;
}

Answer rig_step(RigTill *stand, const MutationType *type, const char *party)
{
    return ask(stand, type, pool_printf(rig.pool, "'party':'%s'", party));
}

Answer rig_step_at(RigTill *stand, const MutationType *type, const char *party, const char *table)
{
    return ask(stand, type, pool_printf(rig.pool, "'party':'%s','table':'%s'", party, table));
}

Answer rig_turn(RigTill *stand, const MutationType *type, const char *table)
{
    return ask(stand, type, pool_printf(rig.pool, "'table':'%s'", table));
}

Answer rig_reply(const char *party, const char *text)
{
    return rig_call(&party_reply, "{'subject':'%s','text':'%s'}", party, text);
}

Answer rig_party(const char *party)
{
    return rig_query(&party_query, "{'party':'%s'}", party);
}

void rig_pass(Time span)
{
    enum { AT_ONCE = 100 };
    for (Time end = rig.now + span;;) {
        /* Only a second look sees the deadlines that the first has set. */
        rig_fire_deadlines(AT_ONCE);
        Time next = rig_fire_deadlines(AT_ONCE);
        if (rig.now == end)
            return;
        rig.now = MIN(next, end);
    }
}

void rig_jump_to(const char *time)
{
    assert_true(clock_parse(time, &rig.now));
}
