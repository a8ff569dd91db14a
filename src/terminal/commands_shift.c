/* A shift from the command line, for a till that is driven by scripts. */
#include "model/json.h"
#include "site/site.h"
#include "takings/cashup.h"
#include "terminal/commands.h"
#include "terminal/errand.h"
#include "terminal/listing.h"
#include "terminal/pins.h"

#include <stdio.h>
#include <string.h>

static gboolean as_json;

static const struct {
    const char *word, *done;
    const MutationType *type;
    bool needs_reason;
} steps[] = {{"open", "Opened a shift with", &shift_open, false},
             {"pay-in", "Paid in", &shift_pay_in, true},
             {"pay-out", "Paid out", &shift_pay_out, true},
             {"close", "Closed the shift with", &shift_close, false}};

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

static void print_cash_up(Txn *txn, const Shift *shift)
{
    List figures = cashup_figures(txn, cashup_of(txn, shift));
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (size_t i = 0; i < figures.count; i++) {
        const CashFigure *figure = figures.items[i];
        listing_add(cells, (const char *[]){figure->label, figure->text, NULL});
    }
    listing_print(cells, 2);
}

static bool tell(const Identity *identity, size_t step, Money amount, const char *result,
                 GError **error)
{
    Replica replica;
    if (!identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    Txn *txn = replica_begin(&replica, DB_READ);
    g_autoptr(json_t) members = json_parse(result, strlen(result), NULL);
    bool is_queued = !g_strcmp0(json_string_value(json_object_get(members, "sync")), "queued");
    printf("%s %s.%s\n", steps[step].done, site_money(txn, amount),
           is_queued ? " It is queued for the server." : "");
    const Shift *shift = shift_latest(txn, txn_actor(txn)->id);
    if (shift && steps[step].type == &shift_close)
        print_cash_up(txn, shift);
    return store_end(store, error);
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
    if (result && as_json)
        puts(result);
    return result && (as_json || tell(identity, step, amount, result, error));
}

const Command shift_command = {
    .name = "shift",
    .operands = "STEP AMOUNT [REASON]",
    .summary = "This till's shift: open, pay-in, pay-out or close",
    .min_operands = 2,
    .max_operands = 3,
    .options =
        (const GOptionEntry[]){
            {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the result as JSON", NULL}, {0}},
    .more_options = pins_options,
    .run = run,
};
