#include "tickets/price.h"

#include "base/text.h"
#include "tickets/hall.h"

enum { WHOLE_RATE = 100000 };

static const PriceList *list_of(Txn *txn, const Show *show)
{
    static const PriceList none = {.tax = TAX_INCLUDED};
    const PriceList *list =
        id_is_none(show->price_list) ? NULL : txn_get(txn, &price_list_table, show->price_list);
    return list ? list : &none;
}

bool price_same_name(const char *a, const char *b)
{
    if (g_str_is_ascii(a) && g_str_is_ascii(b))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b, -1);
    return g_str_equal(first, second);
}

List price_types(Txn *txn, const Show *show)
{
    const PriceList *list = list_of(txn, show);
    GPtrArray *types = g_ptr_array_new();
    g_ptr_array_add(types, PRICE_ADULT);
    for (size_t i = 0; i < list->prices.count; i++) {
        const char *type = ((const Price *)list->prices.items[i])->type;
        if (!g_ptr_array_find_with_equal_func(types, type, g_str_equal, NULL))
            g_ptr_array_add(types, (void *)type);
    }
    g_ptr_array_add(types, PRICE_COMP);
    return shape_list(types, txn_pool(txn));
}

/* The category's own price comes before one for all. */
static const Price *find_price(const PriceList *list, const char *category, const char *type)
{
    const Price *found = NULL;
    for (size_t i = 0; i < list->prices.count; i++) {
        const Price *price = list->prices.items[i];
        if (!price_same_name(price->type, type))
            continue;
        if (price->category && category && price_same_name(price->category, category))
            return price;
        found = price->category ? found : price;
    }
    return found;
}

Money price_adult(Txn *txn, const Show *show)
{
    const Price *price = find_price(list_of(txn, show), NULL, PRICE_ADULT);
    return price ? price->price : show->price;
}

/* Tax is rounded half up on each ticket, so that a refund of any tickets is exact. */
static Charge add_up(const PriceList *list, Charge charge)
{
    charge.fee = charge.price ? list->fee : 0;
    charge.price += charge.fee;
    int64_t base = WHOLE_RATE + (list->tax == TAX_INCLUDED ? list->tax_rate : 0);
    charge.tax = (charge.price * list->tax_rate + base / 2) / base;
    charge.price += list->tax == TAX_ADDED ? charge.tax : 0;
    return charge;
}

typedef struct {
    const Show *show;
    const PriceList *list;
    Money discount;
    bool is_trial; /* fails without refusing */
} Pricing;

static bool charge_for(Txn *txn, Pricing pricing, const char *category, const char *type,
                       Charge *charge)
{
    const Price *price = find_price(pricing.list, category, type);
    *charge = (Charge){.type = PRICE_ADULT, .category = category, .price = pricing.show->price};
    if (price)
        *charge = (Charge){.type = price->type, .category = category, .price = price->price};
    else if (price_same_name(type, PRICE_COMP))
        *charge = (Charge){.type = PRICE_COMP, .category = category};
    else if (!price_same_name(type, PRICE_ADULT))
        return !pricing.is_trial &&
               txn_refuse(txn, &reason_invalid, "This show has no \"%.40s\" price%s%s.", type,
                          category ? " in " : "", category ? category : "");
    charge->price = MAX(charge->price - pricing.discount, 0);
    *charge = add_up(pricing.list, *charge);
    return true;
}

static const char *category_of(Txn *txn, const Plan *plan, int32_t seat)
{
    if ((size_t)seat >= plan->seat_count)
        return HALL_STANDING;
    return pool_text(txn_pool(txn), text_or_null(plan->categories[plan->seats[seat].category]));
}

static bool add_lines(Txn *txn, Pricing pricing, List types, Order *order, GPtrArray *lines)
{
    const Plan *plan = order->seats.count && pricing.list->prices.count
                           ? hall_plan(txn, pricing.show->hall)
                           : NULL;
    OrderLine *line = NULL;
    for (size_t i = 0; i < (size_t)order->quantity; i++) {
        const char *category = plan ? category_of(txn, plan, order->seats.at[i]) : NULL;
        const char *type = i < types.count ? types.items[i] : PRICE_ADULT;
        if (!line || !g_str_equal(line->charge.type, type) ||
            g_strcmp0(line->charge.category, category) != 0) {
            g_ptr_array_add(lines, line = TXN_NEW(txn, OrderLine));
            if (!charge_for(txn, pricing, category, type, &line->charge))
                return false;
        }
        line->count++;
        order->total = money_add(order->total, line->charge.price);
    }
    return true;
}

bool price_quote(Txn *txn, const Show *show, Terms terms, Order *order)
{
    if (terms.types.count > (size_t)order->quantity)
        return txn_refuse(txn, &reason_invalid, "There are more \"types\" than tickets.");
    Pricing pricing = {show, list_of(txn, show), MAX(terms.discount, 0), false};
    bool is_plain = id_is_none(show->price_list) && !terms.types.count && !pricing.discount;
    order->total = is_plain ? money_times(show->price, order->quantity) : 0;
    order->lines = (List){0};
    if (is_plain)
        return true;
    GPtrArray *lines = g_ptr_array_new();
    bool priced = add_lines(txn, pricing, terms.types, order, lines);
    order->lines = shape_list(lines, txn_pool(txn));
    return priced;
}

Money price_try(Txn *txn, const Show *show, Terms terms, Order order)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    Pricing pricing = {show, list_of(txn, show), MAX(terms.discount, 0), true};
    order.total = 0;
    return add_lines(txn, pricing, terms.types, &order, lines) ? order.total : -1;
}

static void add_to_menu(Txn *txn, Pricing pricing, const char *category, GPtrArray *menu)
{
    List types = price_types(txn, pricing.show);
    for (size_t i = 0; i + 1 < types.count; i++) {
        Charge *charge = TXN_NEW(txn, Charge);
        if (charge_for(txn, pricing, category, types.items[i], charge))
            g_ptr_array_add(menu, charge);
    }
}

List price_menu(Txn *txn, const Show *show)
{
    Pricing pricing = {show, list_of(txn, show), 0, true};
    const Hall *hall = pricing.list->prices.count ? txn_get(txn, &hall_table, show->hall) : NULL;
    const Plan *plan = hall ? hall_plan(txn, show->hall) : NULL;
    GPtrArray *menu = g_ptr_array_new();
    for (size_t i = 0; plan && i < plan->category_count; i++)
        add_to_menu(txn, pricing, pool_text(txn_pool(txn), text_or_null(plan->categories[i])),
                    menu);
    if (!plan || hall->standing > 0)
        add_to_menu(txn, pricing, plan ? HALL_STANDING : NULL, menu);
    return shape_list(menu, txn_pool(txn));
}

static bool is_same_charge(Charge a, Charge b)
{
    return g_str_equal(a.type, b.type) && g_strcmp0(a.category, b.category) == 0 &&
           a.price == b.price && a.tax == b.tax && a.fee == b.fee;
}

List price_lines_from(Txn *txn, List tickets)
{
    List lines = {POOL_NEW(txn_pool(txn), const void *, tickets.count), 0};
    OrderLine *line = NULL;
    for (size_t i = 0; i < tickets.count; i++) {
        Charge charge = ((const Ticket *)tickets.items[i])->charge;
        if (!line || !is_same_charge(line->charge, charge)) {
            lines.items[lines.count++] = line = TXN_NEW(txn, OrderLine);
            line->charge = charge;
        }
        line->count++;
    }
    bool is_plain =
        lines.count == 1 &&
        is_same_charge(line->charge, (Charge){.type = PRICE_ADULT, .price = line->charge.price});
    return is_plain ? (List){0} : lines;
}

List price_lines_of(Txn *txn, const Order *order)
{
    if (order->lines.count)
        return order->lines;
    OrderLine line = {{.type = PRICE_ADULT, .price = order->total / order->quantity},
                      order->quantity};
    List lines = {POOL_NEW(txn_pool(txn), const void *, 1), 1};
    lines.items[0] = pool_copy(txn_pool(txn), &line, sizeof line);
    return lines;
}

List price_types_of(Txn *txn, const Order *order)
{
    List lines = price_lines_of(txn, order);
    GPtrArray *types = g_ptr_array_new();
    for (size_t i = 0; i < lines.count; i++) {
        const OrderLine *line = lines.items[i];
        for (int64_t made = 0; made < line->count; made++)
            g_ptr_array_add(types, (void *)line->charge.type);
    }
    return shape_list(types, txn_pool(txn));
}
