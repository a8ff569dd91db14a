/* A shift from the command line, for a till that is driven by scripts. */
#include "site/site.h"
#include "takings/shift.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/pins.h"

#include <stdio.h>

static const struct {
    const char *word;
    const MutationType *type;
    bool needs_reason;
} steps[] = {{"open", &shift_open, false},
             {"pay-in", &shift_pay_in, true},
             {"pay-out", &shift_pay_out, true},
             {"close", &shift_close, false}};

static bool read_amount(const Identity *identity, const char *text, Money *amount, GError **error)
{
    Replica replica;
    if (!identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    g_autofree char *currency = g_strdup(site_currency(replica_begin(&replica, DB_READ)));
    return store_end(store, error) &&
           (money_parse(text, currency, amount) ||
            error_set(error, ERROR_INPUT, "\"%s\" is not an amount such as %s", text,
                      money_plain(15000, currency).text));
}

static bool run(const char *folder, char **operands, GError **error)
{
    size_t step = 0;
    while (step < G_N_ELEMENTS(steps) && !g_str_equal(steps[step].word, operands[0]))
        step++;
    if (step == G_N_ELEMENTS(steps) || steps[step].needs_reason != (operands[2] != NULL))
        return error_set(
            error, ERROR_USAGE,
            "give open or close and an amount, or pay-in or pay-out, an amount and a reason");
    Money amount;
    g_autoptr(Identity) identity = identity_load(folder, error);
    if (!identity || !read_amount(identity, operands[1], &amount, error))
        return false;
    Shift drawer = {.opening_float = amount, .counted = amount};
    CashMove move = {.amount = amount, .reason = operands[2]};
    const char *result = errand_run(identity, steps[step].type,
                                    move.reason ? (void *)&move : &drawer, identity->pool, error);
    if (result)
        puts(result);
    return result;
}

const Command shift_command = {
    .name = "shift",
    .operands = "STEP AMOUNT [REASON]",
    .summary = "This till's shift: open, pay-in, pay-out or close",
    .min_operands = 2,
    .max_operands = 3,
    .more_options = pins_options,
    .run = run,
};
