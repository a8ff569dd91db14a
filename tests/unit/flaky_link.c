/* Several tills and the API trade at random, over links that lose and delay messages. */
#include "tests/support/rig_test.h"

enum { TILLS = 3, SHOWS = 2, STEPS = 1500, SEEDS = 4, OUTAGE_STEPS = 100 };

typedef struct {
    RigTill *tills[TILLS];
    const char *stragglers[TILLS]; /* pushes that were given up on, and may yet arrive */
    const char *shows[SHOWS];
    GPtrArray *orders; /* the ids of all that anyone was told of */
    GArray *sales;     /* of Answer: those that a guest has tickets for */
    int facts, unknowns;
} Story;

static int roll(int sides)
{
    return g_rand_int_range(rig.random, 0, sides);
}

static void note(Story *story, Answer answer)
{
    story->unknowns += answer.kind == ANSWER_UNKNOWN;
    if (!verdict_is_accepted(answer.verdict) || !rig_json(answer, "tickets"))
        return;
    g_ptr_array_add(story->orders, (char *)rig_text(answer, "id"));
    if (g_str_equal(rig_text(answer, "state"), "sold"))
        g_array_append_val(story->sales, answer);
}

static void note_heard(Story *story, RigTill *till)
{
    for (guint i = 0; i < till->heard->len; i++)
        note(story, g_array_index(till->heard, Answer, i));
    g_array_set_size(till->heard, 0);
}

/* Through the API when there is no till. */
static void trade(Story *story, RigTill *till)
{
    static const MutationType *const types[] = {&order_sell, &order_sell,   &order_sell,
                                                &order_hold, &order_hold,   &order_pay,
                                                &order_pay,  &order_refund, &order_release};
    const MutationType *type = story->orders->len ? types[roll(G_N_ELEMENTS(types))] : &order_hold;
    int show = roll(SHOWS);
    const char *args;
    if (type == &order_sell || type == &order_hold) {
        const char *what = show == 0 && roll(2)
                               ? rig_seat(roll(RIG_SEATS))
                               : pool_printf(rig.pool, "'quantity':%d", 1 + roll(3));
        args = pool_printf(rig.pool, "'show':'%s',%s", story->shows[show], what);
    } else {
        int count = (int)story->orders->len;
        args = pool_printf(rig.pool, "'order':'%s'",
                           (char *)story->orders->pdata[count - 1 - roll(MIN(count, 10))]);
    }
    const char *tender = type == &order_sell || type == &order_pay ? ",'tender':'cash'" : "";
    Answer answer =
        till ? rig_do(till, type, "{%s%s}", args, tender) : rig_call(type, "{%s%s}", args, tender);
    story->facts += type == &order_sell && answer.kind == ANSWER_QUEUED;
    note(story, answer);
}

static void mishap(Story *story, int which)
{
    RigTill *till = story->tills[which];
    if (story->stragglers[which])
        rig_reply_to(till, LANE_PUSH, story->stragglers[which]);
    story->stragglers[which] = till->lanes[LANE_PUSH].request;
    int kind = roll(10);
    if (kind == 0)
        rig_restart(till, till->path);
    else if (kind == 1)
        rig_restart_server(rig.path);
    else if (kind == 2)
        rig.faults.failing_commits = 2;
    else if (kind == 3)
        till->faults.failing_commits = 1;
    else
        rig_cut(till);
}

static void step(Story *story, int away)
{
    int which = roll(TILLS), kind = roll(100);
    RigTill *till = story->tills[which];
    rig.now += roll(SECONDS(3));
    if (kind < 18)
        trade(story, till);
    else if (kind < 23)
        trade(story, NULL);
    else if (kind < 26)
        mishap(story, which);
    else if (kind < 28)
        rig_fire_deadlines(5);
    else if (which == away)
        rig_cut(till);
    else if (kind < 50)
        rig_exchange(till, (Lane)roll(LANES));
    else
        rig_advance(till, (Lane)roll(LANES));
    note_heard(story, till);
}

static void assert_honoured(Answer sale)
{
    Answer order = rig_order(sale);
    bool refunded = g_str_equal(rig_text(order, "state"), "refunded");
    assert_int_equal(rig_count(order, "tickets"), rig_count(sale, "tickets"));
    for (size_t i = 0; i < rig_count(sale, "tickets"); i++) {
        const char *code = pool_printf(rig.pool, "tickets.%zu.code", i);
        assert_field(order, code, rig_text(sale, code));
        assert_field(order, pool_printf(rig.pool, "tickets.%zu.state", i),
                     refunded ? "refunded" : "valid");
    }
}

static void assert_settles(Story *story)
{
    rig.now += MINUTES(1);
    rig.faults.failing_commits = 0;
    for (int round = 0; round < 3 * TILLS; round++) {
        story->tills[round % TILLS]->faults.failing_commits = 0;
        rig_sync(story->tills[round % TILLS]);
        note_heard(story, story->tills[round % TILLS]);
    }
    assert_sound(rig_check_server());
    for (int i = 0; i < TILLS; i++) {
        assert_int_equal(rig_status(story->tills[i]).queued, 0);
        assert_sound(rig_check_replica(story->tills[i]));
    }
    for (guint i = 0; i < story->sales->len; i++)
        assert_honoured(g_array_index(story->sales, Answer, i));
    Answer inbox = rig_query(&inbox_query, "{'limit':10000}");
    for (size_t i = 0; i < rig_count(inbox, "items"); i++)
        assert_field(inbox, pool_printf(rig.pool, "items.%zu.kind", i), "doubt");
}

static void
nothing_is_sold_twice_or_lost_and_every_replica_ends_as_the_server(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        print_message("seed %u\n", seed);
        rig_open(seed);
        g_autoptr(GPtrArray) orders = g_ptr_array_new();
        g_autoptr(GArray) sales = g_array_new(FALSE, FALSE, sizeof(Answer));
        Story story = {.orders = orders, .sales = sales};
        story.shows[0] = rig_show(0);
        story.shows[1] = rig_show(80);
        for (int i = 0; i < TILLS; i++)
            story.tills[i] = rig_enrol(ROLE_BOX_OFFICE);
        rig.page_rows = seed % 2 ? PULL_PAGE_ROWS : 20;
        for (int i = 1; i <= STEPS; i++) {
            step(&story, i / OUTAGE_STEPS % TILLS);
            if (i % 50 == 0)
                assert_sound(rig_check_server());
        }
        assert_settles(&story);
        assert_true(story.facts > 0 && story.unknowns > 0);
        rig_close();
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_sold_twice_or_lost_and_every_replica_ends_as_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
