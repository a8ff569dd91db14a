#include "takings/unreported.h"

#include "site/site.h"
#include "site/terminal.h"
#include "takings/shift.h"

static const Field unreported_fields[] = {
    FIELD(Unreported, terminal, ID), FIELD(Unreported, name, TEXT),
    FIELD(Unreported, seen_at, TIME), FIELD(Unreported, silent, BOOL),
    FIELD(Unreported, shift_open, BOOL)};
const Shape unreported_shape = SHAPE(Unreported, unreported_fields);

/* Selling offline takes stock. A till that cashed up has none, and a manager's gets none unasked.
 * A kiosk's is paid for at a till. */
static bool may_sell_offline(const Terminal *terminal, const Shift *latest, List allotments)
{
    if (terminal->role == ROLE_KIOSK)
        return false;
    for (size_t i = 0; i < allotments.count; i++)
        if (id_equal(((const Allotment *)allotments.items[i])->terminal, terminal->row.id))
            return true;
    return latest ? !latest->closed_at || latest->forced : terminal->role == ROLE_BOX_OFFICE;
}

List unreported_tills(Txn *txn, Time end)
{
    Time due = end <= txn_now(txn) ? end : txn_now(txn) - 2 * TERMINAL_CHECK_IN_INTERVAL;
    List terminals = terminal_list(txn);
    List allotments = txn_list(txn, (Scan){.index = &allotments_open});
    GPtrArray *tills = g_ptr_array_new();
    for (size_t i = 0; i < terminals.count; i++) {
        const Terminal *terminal = terminals.items[i];
        const Shift *latest = shift_latest(txn, terminal->row.id);
        Unreported till = {
            .terminal = terminal->row.id,
            .name = terminal->name,
            .seen_at = terminal->seen_at,
            .silent = terminal->state == TERMINAL_ENROLLED && terminal->seen_at < due &&
                      may_sell_offline(terminal, latest, allotments),
            .shift_open = latest && !latest->closed_at && latest->opened_at < end,
        };
        if (till.silent || till.shift_open)
            g_ptr_array_add(tills, pool_copy(txn_pool(txn), &till, sizeof till));
    }
    return shape_list(tills, txn_pool(txn));
}

const char *unreported_text(Txn *txn, const Unreported *till)
{
    if (!till->silent)
        return pool_printf(txn_pool(txn), "%s has not cashed up yet.", till->name);
    g_autofree char *seen = clock_local(till->seen_at, site_zone(txn), "since %a %-d %b %H:%M");
    return pool_printf(txn_pool(txn), "%s has not reported %s.", till->name,
                       till->seen_at ? seen : "yet");
}
