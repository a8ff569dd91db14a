/* Imports, and values as they are typed. The first line is an import's path and query, and the file
 * follows; or it is "typed", and a value follows. */
#include "base/amount.h"
#include "base/calendar.h"
#include "setup/term.h"
#include "tests/fuzz/fuzz.h"
#include "tickets/hall.h"
#include "waitlist/hours.h"

#include <string.h>

static const char zone[] = "Europe/Helsinki";

static void read_amounts(const char *text)
{
    static const char *const currencies[] = {"EUR", "JPY", "KWD"};
    for (size_t i = 0; i < G_N_ELEMENTS(currencies); i++) {
        Money amount, again;
        if (!amount_read(text, currencies[i], amount_mark(text), &amount, NULL) &&
            !(money_parse(text, currencies[i], &amount) && amount <= MONEY_MAX_PRICE))
            continue;
        g_assert(amount >= 0 && amount <= MONEY_MAX_PRICE);
        MoneyText written = money_text(amount, currencies[i]);
        g_assert(amount_read(written.text, currencies[i], MARK_POINT, &again, NULL));
        g_assert_cmpint(amount, ==, again);
    }
}

static void read_times(const char *text)
{
    Time time, again;
    int64_t span = 0;
    if (clock_parse(text, &time) || calendar_read(text, zone, calendar_order(text), &time, NULL) ||
        calendar_read_ahead(text, zone, rig.now, &time, NULL)) {
        char written[TIME_TEXT_SIZE];
        clock_format(time, written);
        g_assert(clock_parse(written, &again));
        g_assert_cmpint(time, ==, again);
    }
    if (calendar_read_seconds(text, &span) || calendar_read_minutes(text, &span))
        g_assert(span >= 0);
    if (hours_are_valid(text)) {
        Time closing = hours_closing(text, rig.now, zone);
        g_assert(!closing || closing > rig.now);
    }
}

static void read_notations(const char *text)
{
    const Notation *const notations[] = {&notation_money, &notation_time, &notation_percent,
                                         &notation_prices, &notation_block};
    g_autoptr(json_t) args = json_object();
    Typing typing = {rig_begin(ACTOR_OWNER), &(Term){.name = "value"}, &hall_create, args};
    for (size_t i = 0; i < G_N_ELEMENTS(notations); i++) {
        g_autoptr(GError) error = NULL;
        g_assert(notations[i]->read(&typing, text, &error) == !error);
    }
    for (const Topic *const *topic = topics; *topic; topic++)
        if (!(*topic)->is_single)
            topic_find(typing.txn, *topic, text, NULL);
    rig_end(rig.server);
}

static void run(char *text, size_t size)
{
    char *target = fuzz_cut(&text, '\n');
    size -= (size_t)(text - target);
    if (!g_str_equal(target, "typed")) {
        if (fuzz_request(ACTOR_OWNER, "POST", target, "text/csv", text, size).status == 201)
            fuzz_check_server();
    } else if (g_utf8_validate(text, -1, NULL)) {
        read_amounts(text);
        read_times(text);
        read_notations(text);
    }
}

const FuzzTarget fuzz_schedules = {"schedules", NULL, run, .takes_steps = false};
