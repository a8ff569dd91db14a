/* Orders as lines for a person, from the replica. */
#include "base/text.h"
#include "setup/topic.h"
#include "terminal/commands.h"
#include "terminal/listing.h"
#include "tickets/find.h"
#include "tickets/show.h"
#include "ui/till/order_view.h"

#include <inttypes.h>

enum { MOST_LISTED = 100 };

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
    listing_add(cells,
                (const char *[]){"Name", "Show", "Tickets", "Total", "State", "Order", NULL});
    guint columns = cells->len;
    for (size_t i = 0; i < findings->items.count; i++) {
        const Found *found = findings->items.items[i];
        const Order *order = &found->order;
        Style style;
        listing_add(cells,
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

static const char *read_of_show(Txn *txn, char **operands, GError **error)
{
    const Row *show = topic_find(txn, &show_topic, typed(txn, operands[0]), error);
    return show ? print_orders(txn, (FindArgs){NULL, show->id, MOST_LISTED}, error) : NULL;
}

static const char *read_found(Txn *txn, char **operands, GError **error)
{
    return print_orders(txn, (FindArgs){typed(txn, operands[0]), ID_NONE, MOST_LISTED}, error);
}

static bool list(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_of_show, operands, error);
}

static bool find(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_found, operands, error);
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
