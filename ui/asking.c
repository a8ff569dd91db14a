#include "ui/asking.h"

#include "ui/widgets/form.h"

void asking_send(App *app, Asking *asking, const MutationType *type, const void *args,
                 Accepted *accepted)
{
    asking->awaited = app_request(app, type, args);
    asking->accepted = accepted;
}

bool asking_hear(App *app, Asking *asking, unsigned request, Answer answer)
{
    if (request != asking->awaited)
        return false;
    bool is_yes = answer.kind != ANSWER_UNKNOWN && verdict_is_accepted(answer.verdict);
    asking->awaited = 0;
    if (answer.kind == ANSWER_UNKNOWN)
        app_notice(app, STYLE_WARNING,
                   "No answer came, so the outcome is unknown. The inbox will say how it ended.");
    else if (is_yes && asking->accepted)
        asking->accepted(app, answer.verdict.body);
    else if (!is_yes && asking->draft)
        form_open(app, g_steal_pointer(&asking->draft));
    asking_end(asking);
    return is_yes;
}

const char *asking_why_not(App *app, const Asking *asking)
{
    if (!app_is_online(app))
        return "This needs the server, which cannot be reached.";
    return asking->awaited ? "The server has not answered the last request yet." : NULL;
}

void asking_end(Asking *asking)
{
    g_clear_pointer(&asking->draft, g_free);
}
