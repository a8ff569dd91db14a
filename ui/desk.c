#include "ui/desk.h"

#include "model/json.h"
#include "ui/desk_form.h"

void desk_ask(App *app, Desk *desk, const MutationType *type, const void *args, Accepted *accepted)
{
    desk->awaited = app_request(app, type, args);
    desk->accepted = accepted;
}

void desk_hear(App *app, void *state, unsigned request, Answer answer)
{
    Desk *desk = state;
    desk_tape_hear(app, &desk->tape, request, answer);
    if (request != desk->awaited)
        return;
    desk->awaited = 0;
    if (answer.kind == ANSWER_UNKNOWN)
        app_notice(app, STYLE_WARNING,
                   "No answer came, so the outcome is unknown. The inbox will say how it ended.");
    else if (verdict_is_accepted(answer.verdict))
        desk->accepted(app, answer.verdict.body);
    else if (desk->draft)
        desk_form_open(app, g_steal_pointer(&desk->draft));
    g_clear_pointer(&desk->draft, g_free);
}

const char *desk_why_not_ask(App *app, const Desk *desk)
{
    if (!app_is_online(app))
        return "This needs the server, which cannot be reached.";
    return desk->awaited ? "The server has not answered the last request yet." : NULL;
}

const void *desk_read(App *app, const Shape *shape, const char *body)
{
    Pool *pool = txn_pool(app->txn);
    const void *value = json_read_text(shape, body, JSON_LENIENT, pool, NULL);
    return value ? value : pool_alloc(pool, 1, shape->size);
}
