/* Cancelling a show. */
#include "base/text.h"
#include "tickets/cancel.h"
#include "tickets/show.h"
#include "ui/asking.h"
#include "ui/screens.h"
#include "ui/widgets/line.h"
#include "ui/widgets/tile.h"

#include <inttypes.h>

enum { WIDEST = 76 };

typedef struct {
    Id show;
    Line note;
    Asking asking;
} Cancelling;

static const char *take_word(App *app, void *state, const char *text)
{
    Cancelling *self = state;
    if (!text_same(text, "cancel"))
        return "Type CANCEL, or press Esc to keep the show.";
    asking_send(app, &self->asking, &show_cancel,
                &(CancelArgs){self->show, text_or_null(self->note.text)}, NULL);
    return NULL;
}

static void ask(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){.title = "Cancel the show?",
                              .question = "This cannot be undone. Type CANCEL to go on.",
                              .take = take_word,
                              .owner = self});
}

static const char *take_note(App *app G_GNUC_UNUSED, void *self, const char *text)
{
    line_set(&((Cancelling *)self)->note, text);
    return NULL;
}

static void ask_note(App *app, void *self, Press press G_GNUC_UNUSED)
{
    prompt_open(app, (Prompt){.title = "Note",
                              .question = "A sentence to add to the text that buyers get:",
                              .take = take_note,
                              .owner = self,
                              .text = ((Cancelling *)self)->note.text});
}

static const char *when_unable(App *app, void *state)
{
    const Cancelling *self = state;
    const Show *show = txn_get(app->txn, &show_table, self->show);
    if (!role_in(txn_actor(app->txn)->role, show_cancel.action.roles))
        return "Cancelling a show needs a manager's terminal.";
    return show && show->cancelled_at ? "The show is cancelled."
                                      : asking_why_not(app, &self->asking);
}

static void hear(App *app, void *self, unsigned request, Answer answer)
{
    asking_hear(app, &((Cancelling *)self)->asking, request, answer);
}

static const Binding bindings[] = {
    TILE_BACK,
    {.keys = {'n'},
     .label = "n",
     .tile = "Add a note",
     .help = "Add a sentence to the text that buyers get",
     .run = ask_note,
     .unavailable = when_unable},
    {.keys = {'c'},
     .label = "c",
     .tile = "Cancel the show",
     .help = "Cancel it and refund everyone",
     .run = ask,
     .unavailable = when_unable},
    {.keys = {0}},
};

static const char *headline(App *app, const Show *show)
{
    const char *tickets =
        APP_TEXT(app, "%" PRId64 " ticket%s", show->sold, text_plural(show->sold));
    if (!show->cancelled_at)
        return APP_TEXT(app, "Cancelling stops its sales and refunds %s.", tickets);
    return show->sold ? APP_TEXT(app, "Cancelled. Refunding: %s to go.", tickets)
                      : "Cancelled. Every ticket on record is refunded.";
}

static void draw(App *app, void *state, Canvas *canvas, Rect area)
{
    Cancelling *self = state;
    Rect body = tile_bar(app, canvas, area, bindings, self);
    const Show *show = txn_get(app->txn, &show_table, self->show);
    if (!show)
        return;
    int width = MIN(body.width - 4, WIDEST), y = body.y + 5;
    canvas_text(canvas, 2, body.y + 1, width, STYLE_STRONG, show_name(app->txn, self->show));
    canvas_text(canvas, 2, body.y + 3, width, STYLE_WARNING, headline(app, show));
    y += canvas_paragraph(
        canvas, (Rect){2, y, width, body.height - 5}, STYLE_PLAIN,
        "Stripe payments go back by themselves. Cash and card-machine payments are owed until the "
        "guest comes to a window: find the order and press p. Sales that an offline till reports "
        "later are refunded too. Buyers who left a phone number get a text, where the server can "
        "send them.");
    if (self->note.text[0])
        canvas_paragraph(canvas, (Rect){2, y + 1, width, 3}, STYLE_ACCENT,
                         APP_TEXT(app, "Note: %s", self->note.text));
}

static const Screen screen = {
    .title = "Cancel a show", .bindings = bindings, .draw = draw, .hear = hear};

void cancel_show_open(App *app, Id show)
{
    app_open(app, &screen, g_memdup2(&(Cancelling){.show = show}, sizeof(Cancelling)));
}
