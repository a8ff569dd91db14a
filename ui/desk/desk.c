#include "ui/desk/desk.h"

#include "auction/statement.h"
#include "base/text.h"
#include "print/printout.h"
#include "ui/desk/desk_text.h"
#include "ui/screens.h"

#include "model/json.h"

void desk_hear(App *app, void *state, unsigned request, Answer answer)
{
    Desk *desk = state;
    desk_tape_hear(app, &desk->tape, request, answer);
    asking_hear(app, &desk->asking, request, answer);
}

const void *desk_read(App *app, const Shape *shape, const char *body)
{
    Pool *pool = txn_pool(app->txn);
    const void *value = json_read_text(shape, body, JSON_LENIENT, pool, NULL);
    return value ? value : pool_alloc(pool, 1, shape->size);
}

void desk_print_statements(App *app, List bidders, bool today_only)
{
    spooler_add(app->setup.spooler,
                printout_statements(app->txn, bidders, statement_since(app->txn, today_only)));
    app_notice(app, app_is_online(app) ? STYLE_GOOD : STYLE_WARNING,
               "Sent %zu statement%s to the printer.%s", bidders.count,
               text_plural((gint64)bidders.count),
               app_is_online(app) ? "" : " Lots may have closed since the last sync.");
}

void desk_ask_for_bidder(App *app, Press press,
                         const char *(*take)(App *app, void *owner, const char *text), void *owner)
{
    bool is_digit = press.key != '/';
    prompt_open(app, (Prompt){"Find a bidder",
                              is_digit ? "Their paddle:" : "Their paddle, or part of their name:",
                              is_digit, take, owner, NULL});
    if (is_digit)
        app_press(app, press);
}

bool desk_bidder_matches(const Bidder *bidder, const char *search)
{
    int64_t paddle = desk_text_read_number(search);
    return paddle ? bidder->paddle == paddle : text_matches(bidder->name, search);
}
