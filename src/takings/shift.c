#include "takings/shift.h"

#include "site/inbox.h"
#include "site/site.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "takings/cashup.h"
#include "takings/sketch.h"
#include "tickets/allotment.h"
#include "tickets/ticket.h"

#define CASH .max = MONEY_MAX_PRICE

static const Reason no_shift = {409, "no_shift", "The shift is not open"};
static const Reason already_open = {409, "shift_open", "A shift is open already"};

static const Field move_fields[] = {FIELD(CashMove, amount, INT), FIELD(CashMove, reason, TEXT),
                                    FIELD(CashMove, at, TIME), FIELD(CashMove, by, ID)};
static const Shape move_shape = SHAPE(CashMove, move_fields);

static const Field shift_fields[] = {
    ROW_ID,
    FIELD(Shift, terminal, ID),
    FIELD(Shift, opened_at, TIME),
    FIELD(Shift, opened_by, ID),
    FIELD(Shift, opening_float, INT),
    FIELD(Shift, moves, LIST, .shape = &move_shape),
    FIELD(Shift, closed_at, TIME),
    FIELD(Shift, closed_by, ID),
    FIELD(Shift, counted, INT),
    FIELD(Shift, forced, BOOL),
};
const Shape shift_shape = SHAPE(Shift, shift_fields);
const Table shift_table = {
    .name = "shifts",
    .noun = "shift",
    .shape = &shift_shape,
    .pulled_by = ROLES_SELLERS,
    .changes = TABLE_CHANGES(shift_table, "shifts"),
};
const Index shifts_by_start = {
    .table = &shift_table, .name = "shifts_by_start", .order = "opened_at"};

const Shift *shift_latest(Txn *txn, Id terminal)
{
    const Drawer *drawer = txn_get(txn, &drawer_table, terminal);
    return drawer ? txn_get(txn, &shift_table, drawer->latest) : NULL;
}

/* A copy to edit, or NULL after refusing. */
static Shift *own_shift(Txn *txn, bool must_be_open)
{
    const Shift *shift = shift_latest(txn, txn_actor(txn)->id);
    if (shift && !(must_be_open && shift->closed_at))
        return txn_edit(txn, &shift_table, shift);
    txn_refuse(txn, &no_shift, "This till has no shift open.");
    return NULL;
}

static const Shift *put_with_drawer(Txn *txn, Shift *shift)
{
    const Drawer *old = txn_get(txn, &drawer_table, shift->terminal);
    Drawer *drawer = txn_edit(txn, &drawer_table, old ? old : &(Drawer){.row.id = shift->terminal});
    drawer->shift = shift->closed_at && !shift->forced ? ID_NONE : shift->row.id;
    drawer->latest = shift->row.id;
    drawer->closed_at = shift->closed_at;
    txn_put(txn, &drawer_table, drawer);
    return txn_put(txn, &shift_table, shift);
}

static Shift *end(Txn *txn, Shift *shift, Money counted)
{
    shift->closed_at = MAX(txn_made_at(txn), shift->opened_at);
    shift->closed_by = ticket_clerk(txn);
    shift->counted = counted;
    return shift;
}

/* A recall reads only the id, with which ReturnArgs starts. */
static void run_on_stock(Txn *txn, Id terminal, const MutationType *step)
{
    List stock = allotment_list_stock(txn, terminal);
    for (size_t i = 0; i < stock.count; i++)
        step->action.run(txn, &(ReturnArgs){.id = ((const Row *)stock.items[i])->id});
}

static bool prepare_open(Txn *txn, const void *args G_GNUC_UNUSED, bool online G_GNUC_UNUSED)
{
    const Shift *latest = shift_latest(txn, txn_actor(txn)->id);
    if (latest && !latest->closed_at)
        txn_refuse(txn, &already_open, "This till has a shift open; cash it up first.");
    return false;
}

static const void *begin(Txn *txn, const void *args)
{
    Id till = txn_actor(txn)->id;
    const Shift *latest = shift_latest(txn, till);
    if (latest && !latest->closed_at) {
        txn_put(txn, &shift_table, end(txn, txn_edit(txn, &shift_table, latest), INT_NONE));
        inbox_add(txn, INBOX_CLASH,
                  "%s opened a shift while it had one open, which is now closed without a count.",
                  terminal_name(txn, till));
    }
    Shift *shift = TXN_NEW(txn, Shift);
    *shift = (Shift){.row.id = txn_new_id(txn),
                     .terminal = till,
                     .opened_at = txn_made_at(txn),
                     .opened_by = ticket_clerk(txn),
                     .opening_float = ((const Shift *)args)->opening_float,
                     .counted = INT_NONE};
    return put_with_drawer(txn, shift);
}

static const char *describe_open(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "The opening of a shift with a float of %s",
                       site_money(txn, ((const Shift *)args)->opening_float));
}

static const Field open_fields[] = {FIELD(Shift, opening_float, INT, .required = true, CASH)};
static const Shape open_shape = SHAPE(Shift, open_fields);

const MutationType shift_open = {
    .action = {.name = "shift.open",
               .roles = ROLES_SELLERS,
               .args = &open_shape,
               .result = &shift_shape,
               .run = begin},
    .offline = CLASS_FACT,
    .creates = true,
    .prepare = prepare_open,
    .describe = describe_open,
};

static bool prepare_pay_in(Txn *txn, const void *args G_GNUC_UNUSED, bool online G_GNUC_UNUSED)
{
    const Shift *shift = own_shift(txn, true);
    if (shift && shift->moves.count >= SHIFT_MAX_MOVES)
        txn_refuse(txn, &reason_too_large, "A shift can have cash paid in or out %d times.",
                   SHIFT_MAX_MOVES);
    return false;
}

static bool prepare_pay_out(Txn *txn, const void *args, bool online)
{
    return own_shift(txn, true) && staff_need_supervisor(txn, "Paying cash out") &&
           prepare_pay_in(txn, args, online);
}

static const void *add_move(Txn *txn, const CashMove *args, int sign)
{
    Shift *shift = own_shift(txn, false);
    if (!shift)
        return NULL;
    CashMove move = {sign * args->amount, args->reason, txn_made_at(txn), ticket_clerk(txn)};
    GPtrArray *moves = g_ptr_array_new();
    for (size_t i = 0; i < shift->moves.count; i++)
        g_ptr_array_add(moves, (void *)shift->moves.items[i]);
    g_ptr_array_add(moves, shape_copy(&move_shape, &move, txn_pool(txn)));
    shift->moves = shape_list(moves, txn_pool(txn));
    return txn_put(txn, &shift_table, shift);
}

static const void *pay_in(Txn *txn, const void *args)
{
    return add_move(txn, args, 1);
}

static const void *pay_out(Txn *txn, const void *args)
{
    txn_mark_sensitive(txn);
    return add_move(txn, args, -1);
}

static const char *describe_move(Txn *txn, const CashMove *move, const char *way)
{
    return pool_printf(txn_pool(txn), "%s paid %s (%s)", site_money(txn, move->amount), way,
                       move->reason);
}

static const char *describe_pay_in(Txn *txn, const void *args)
{
    return describe_move(txn, args, "in");
}

static const char *describe_pay_out(Txn *txn, const void *args)
{
    return describe_move(txn, args, "out");
}

static const Field pay_fields[] = {
    FIELD(CashMove, amount, INT, .required = true, .min = 1, CASH),
    FIELD(CashMove, reason, TEXT, .required = true, .min = 1, .max = 100)};
static const Shape pay_shape = SHAPE(CashMove, pay_fields);

#define PAYING .roles = ROLES_SELLERS, .args = &pay_shape, .result = &shift_shape

const MutationType shift_pay_in = {.action = {.name = "shift.pay_in", PAYING, .run = pay_in},
                                   .offline = CLASS_FACT,
                                   .prepare = prepare_pay_in,
                                   .describe = describe_pay_in};
const MutationType shift_pay_out = {.action = {.name = "shift.pay_out", PAYING, .run = pay_out},
                                    .offline = CLASS_FACT,
                                    .prepare = prepare_pay_out,
                                    .describe = describe_pay_out};

static bool prepare_close(Txn *txn, const void *args G_GNUC_UNUSED, bool online G_GNUC_UNUSED)
{
    own_shift(txn, true);
    return false;
}

/* A till that did not hear of a forced close went on selling into the drawer that it now counts. */
static void adopt_loose_payments(Txn *txn, const Shift *forced)
{
    List later =
        txn_list(txn, period_between(&sketch_payments_by_time, forced->closed_at, TIME_MAX));
    for (size_t i = 0; i < later.count; i++) {
        const Payment *sketch = later.items[i];
        bool is_loose = id_equal(sketch->terminal, forced->terminal) && id_is_none(sketch->shift);
        const Payment *loose = is_loose ? txn_get(txn, &payment_table, sketch->row.id) : NULL;
        if (!loose)
            continue;
        Payment *payment = txn_edit(txn, &payment_table, loose);
        payment->shift = forced->row.id;
        txn_put(txn, &payment_table, payment);
    }
}

/* Returning even allotments that the till has not heard of is safe: when it pulls one, it predicts
 * this step again before it can sell. */
static const void *cash_up(Txn *txn, const void *args)
{
    Money counted = ((const Shift *)args)->counted;
    Shift *shift = own_shift(txn, false);
    if (!shift)
        return NULL;
    if (shift->forced && shift->counted == INT_NONE)
        adopt_loose_payments(txn, shift);
    if (shift->counted == INT_NONE)
        end(txn, shift, counted);
    else if (shift->counted != counted)
        inbox_add(txn, INBOX_CLASH,
                  "%s counted %s in its drawer, but %s had closed the shift with %s, which stands.",
                  terminal_name(txn, shift->terminal), site_money(txn, counted),
                  staff_name(txn, shift->closed_by), site_money(txn, shift->counted));
    shift->forced = false;
    run_on_stock(txn, shift->terminal, &allotment_return);
    return cashup_of(txn, put_with_drawer(txn, shift));
}

static const char *describe_close(Txn *txn, const void *args)
{
    return pool_printf(txn_pool(txn), "A cash-up with a count of %s",
                       site_money(txn, ((const Shift *)args)->counted));
}

static const Field close_fields[] = {FIELD(Shift, counted, INT, .required = true, CASH)};
static const Shape close_shape = SHAPE(Shift, close_fields);

const MutationType shift_close = {
    .action = {.name = "shift.close",
               .roles = ROLES_SELLERS,
               .args = &close_shape,
               .result = &cashup_shape,
               .run = cash_up},
    .offline = CLASS_FACT,
    .prepare = prepare_close,
    .describe = describe_close,
};

static const void *force(Txn *txn, const void *given)
{
    const ForceArgs *args = given;
    const char *what = "Closing another till's shift";
    const Shift *open = period_may_see(txn, what) && staff_need_supervisor(txn, what)
                            ? txn_need(txn, &shift_table, args->id)
                            : NULL;
    if (!open || open->closed_at)
        return open ? txn_refuse(txn, &no_shift, "The shift is closed already.") : NULL;
    Shift *shift = end(txn, txn_edit(txn, &shift_table, open), args->counted);
    shift->forced = true;
    run_on_stock(txn, shift->terminal, &allotment_recall);
    return cashup_of(txn, put_with_drawer(txn, shift));
}

static const Field force_fields[] = {FIELD(ForceArgs, id, ID, .required = true),
                                     FIELD(ForceArgs, counted, INT, CASH)};
static const Shape force_shape = SHAPE(ForceArgs, force_fields);

const MutationType shift_force = {
    .action = {.name = "shift.force",
               .method = "POST",
               .route = "/shifts/{id}/close",
               .roles = ROLES_SELLERS,
               .args = &force_shape,
               .result = &cashup_shape,
               .run = force},
};
