/* A list of staff beside a number pad, for signing in and for a supervisor's approval. */
#pragma once

#include "site/pin.h"
#include "ui/app.h"
#include "ui/widgets/selection.h"

typedef struct {
    bool approving;
    const char *need; /* what an approval is for; lasts for the turn */
    Selection selection;
    char pin[PIN_MAX_DIGITS + 1];
    unsigned request; /* of the PIN that is being checked, or 0 */
    Id tried;
} PinPad;

/* Their `self` is a PinPad. */
extern const Screen pin_pad_sign_in, pin_pad_approval;

/* Says whether the answer was the pad's own. */
bool pin_pad_hear(App *app, PinPad *pad, unsigned number, Answer answer);
