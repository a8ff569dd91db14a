/* Orders and the inbox as lines for a person, from the replica. */
#include "base/text.h"
#include "setup/topic.h"
#include "site/inbox.h"
#include "site/terminal.h"
#include "terminal/commands.h"
#include "terminal/listing.h"
#include "tickets/find.h"
#include "tickets/show.h"
#include "ui/till/order_view.h"

#include <inttypes.h>

enum { MOST_LISTED = 100 };

static void add_line(GPtrArray *cells, const char *const *texts)
{
    for (; *texts; texts++)
        g_ptr_array_add(cells, (void *)*texts);
}

static const char *print_orders(Txn *txn, FindArgs args, GError **error)
{
    if (!role_in(txn_actor(txn)->role, orders_query.roles)) {
        error_set(error, ERROR_INPUT, "this needs a till or a manager's terminal");
        return NULL;
    }
    const Findings *findings = find_orders(txn, &args);
    if (!findings->items.count)
        return "No order matches.";
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    add_line(cells, (const char *[]){"Name", "Show", "Tickets", "Total", "State", "Order", NULL});
    guint columns = cells->len;
    for (size_t i = 0; i < findings->items.count; i++) {
        const Found *found = findings->items.items[i];
        const Order *order = &found->order;
        Style style;
        add_line(cells,
                 (const char *[]){order->name ? order->name : "", show_name(txn, order->show),
                                  pool_printf(txn_pool(txn), "%" PRId64, order->quantity),
                                  site_money(txn, order->total),
                                  order_view_state(order, found->owed, &style),
                                  pool_text(txn_pool(txn), id_text(order->row.id).text), NULL});
    }
    listing_print(cells, columns);
    return findings->more ? "There are more; \"usher order find\" narrows them." : "";
}

static const char *typed(Txn *txn, const char *operand)
{
    return pool_adopt(txn_pool(txn), text_printable(operand));
}

static const char *report_of_show(Txn *txn, char **operands, GError **error)
{
    const Row *show = topic_find(txn, &show_topic, typed(txn, operands[0]), error);
    return show ? print_orders(txn, (FindArgs){NULL, show->id, MOST_LISTED}, error) : NULL;
}

static const char *report_found(Txn *txn, char **operands, GError **error)
{
    return print_orders(txn, (FindArgs){typed(txn, operands[0]), ID_NONE, MOST_LISTED}, error);
}

static bool list(const char *folder, char **operands, GError **error)
{
    return commands_report(folder, report_of_show, operands, error);
}

static bool find(const char *folder, char **operands, GError **error)
{
    return commands_report(folder, report_found, operands, error);
}

static const Command list_command = {.name = "order list",
                                     .operands = "SHOW",
                                     .summary = "List a show's orders",
                                     .min_operands = 1,
                                     .max_operands = 1,
                                     .run = list};

static const Command find_command = {.name = "order find",
                                     .operands = "TEXT",
                                     .summary = "Find orders by name, phone, e-mail or ticket code",
                                     .min_operands = 1,
                                     .max_operands = 1,
                                     .run = find};

const Command order_command = {
    .name = "order",
    .operands = "VERB",
    .summary = "Sales and reservations: list a show's, or find one",
    .verbs = (const Command *const[]){&list_command, &find_command, NULL},
};

static const char *report_inbox(Txn *txn, char **operands G_GNUC_UNUSED,
                                GError **error G_GNUC_UNUSED)
{
    List items = inbox_open_items(txn);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (size_t i = 0; i < items.count; i++) {
        const InboxItem *item = items.items[i];
        char *at = clock_local(item->at, site_zone(txn), "%-d %b %H:%M");
        add_line(cells, (const char *[]){pool_adopt(txn_pool(txn), at),
                                         terminal_name(txn, item->terminal), item->message, NULL});
    }
    listing_print(cells, 3);
    return items.count ? "To settle these, run \"usher\" and press i." : "Nothing to settle.";
}

static bool inbox(const char *folder, char **operands, GError **error)
{
    return commands_report(folder, report_inbox, operands, error);
}

const Command inbox_command = {
    .name = "inbox",
    .operands = "",
    .summary = "List the work that was refused or clashed, and is not settled",
    .run = inbox,
};
