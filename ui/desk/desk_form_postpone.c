/* Postponing lots together. */
#include "auction/lot.h"
#include "base/text.h"
#include "ui/desk/desk.h"
#include "ui/desk/desk_text.h"
#include "ui/widgets/form.h"

#include <inttypes.h>

enum { DELAY, FROM, TO, COUNT };

static const FormBlank blanks[COUNT] = {
    {"Minutes", "How much later they end. With no range, all running lots move.", .is_wide = true},
    {"From lot", "Empty starts at the first.", .is_wide = false},
    {"To lot", "Empty goes on to the last.", .is_wide = false},
};

static void tell(App *app, const char *body)
{
    int64_t count = ((const Postponed *)desk_read(app, &postponed_shape, body))->postponed;
    app_notice(app, count ? STYLE_GOOD : STYLE_WARNING, "Postponed %" PRId64 " lot%s.", count,
               text_plural(count));
}

static void send_postponement(App *app, Form *form)
{
    form_require(app, form, DELAY);
    PostponeArgs args = {.minutes = form_number(form, DELAY, INT_NONE),
                         .from = form_number(form, FROM, INT_NONE),
                         .to = form_number(form, TO, INT_NONE)};
    args.all = args.from == INT_NONE && args.to == INT_NONE;
    if (!form->wrong)
        asking_send(app, form->asking, &lot_postpone, &args, tell);
}

static const FormType form_type = {blanks, COUNT, .send = send_postponement};

void desk_postpone_form_open(App *app, Desk *desk, const Lot *lot)
{
    const char *number = lot ? desk_text_number(app, lot->number) : NULL;
    const char *texts[COUNT] = {[FROM] = number, [TO] = number};
    form_open(app, form_new(&form_type, "Postpone lots", &desk->asking, ID_NONE, texts));
}
