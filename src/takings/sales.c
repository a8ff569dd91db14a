#include "takings/sales.h"

#include "site/staff.h"
#include "takings/sketch.h"
#include "tickets/show.h"

const char *const basis_names[] = {"sale", "show", NULL};
const char *const grouping_names[] = {"film", "show", "day", "type", "tender", "clerk", NULL};

typedef struct {
    SalesLine line;
    Time starts_at; /* of a day or a show */
} Group;

typedef struct {
    Pool *pool;
    Sales *sales;
    GHashTable *by_id, *by_name; /* of Group */
    GPtrArray *groups;
    Group *day;

    /* For tenders by show date: the orders of the shows, and when their money moved. */
    GHashTable *orders;
    Time first, last;
} Tally;

/* By its id, or by its name if it has none. */
static Group *group_for(Tally *tally, Id id, const char *name)
{
    bool named = name && id_is_none(id);
    Group *group =
        named ? g_hash_table_lookup(tally->by_name, name) : g_hash_table_lookup(tally->by_id, &id);
    if (group)
        return group;
    group = POOL_NEW(tally->pool, Group, 1);
    group->line = (SalesLine){.name = pool_text(tally->pool, name), .id = id};
    g_hash_table_insert(named ? tally->by_name : tally->by_id,
                        named ? (void *)group->line.name : &group->line.id, group);
    g_ptr_array_add(tally->groups, group);
    return group;
}

static void add_line(SalesLine *sum, const SalesLine *line)
{
    sum->tickets += line->tickets;
    sum->refunded += line->refunded;
    sum->gross = money_add(sum->gross, line->gross);
    sum->refunds = money_add(sum->refunds, line->refunds);
    sum->net = sum->gross - sum->refunds;
    sum->tax = money_add(sum->tax, line->tax);
    sum->fees = money_add(sum->fees, line->fees);
}

static void count(Tally *tally, const Ticket *ticket, Id clerk, SalesLine line)
{
    Grouping by = tally->sales->by;
    add_line(&tally->sales->total, &line);
    if (by == BY_TENDER)
        return;
    Group *group = by == BY_DAY    ? tally->day
                   : by == BY_TYPE ? group_for(tally, ID_NONE, ticket->charge.type)
                                   : group_for(tally, by == BY_CLERK ? clerk : ticket->show, NULL);
    add_line(&group->line, &line);
}

static void count_sale(const Table *table G_GNUC_UNUSED, const void *row, void *tally)
{
    const Ticket *ticket = row;
    const Charge *charge = &ticket->charge;
    count(
        tally, ticket, ticket->sold_by,
        (SalesLine){.tickets = 1, .gross = charge->price, .tax = charge->tax, .fees = charge->fee});
}

static void count_refund(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Tally *tally = context;
    const Ticket *ticket = row;
    const Charge *charge = &ticket->charge;
    if (ticket->ending == ENDING_EXCHANGE) {
        tally->sales->exchanged++;
        tally->sales->exchanges = money_add(tally->sales->exchanges, charge->price);
    }
    count(tally, ticket, ticket->refunded_by,
          (SalesLine){
              .refunded = 1, .refunds = charge->price, .tax = -charge->tax, .fees = -charge->fee});
}

static void count_both(const Table *table, const void *row, void *context)
{
    Tally *tally = context;
    const Ticket *ticket = row;
    count_sale(table, row, tally);
    if (ticket->refunded_at)
        count_refund(table, row, tally);
    if (tally->sales->by != BY_TENDER)
        return;
    Time refunded_at = ticket->refunded_at ? ticket->refunded_at : ticket->sold_at;
    tally->first = MIN(tally->first, MIN(ticket->sold_at, refunded_at));
    tally->last = MAX(tally->last, MAX(ticket->sold_at, refunded_at));
    /* The money for these may be fetched on any later day. */
    if (ticket->ending == ENDING_EXCHANGE || ticket->ending == ENDING_CANCELLED)
        tally->last = TIME_MAX - 1;
    if (!g_hash_table_contains(tally->orders, &ticket->order_id))
        g_hash_table_add(tally->orders, pool_copy(tally->pool, &ticket->order_id, sizeof(Id)));
}

static void count_payment(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Tally *tally = context;
    const Payment *payment = row;
    const Share *share = &payment->share;
    if (tally->sales->date == BASIS_SHOW &&
        !g_hash_table_contains(tally->orders, &payment->order_id))
        return;
    bool is_sale = share->amount > 0 && payment_is_money(share->tender);
    add_line(&group_for(tally, ID_NONE, tender_names[share->tender])->line,
             is_sale ? &(SalesLine){.gross = share->amount}
                     : &(SalesLine){.refunds = -share->amount});
}

static void count_day(Txn *txn, Tally *tally, int day)
{
    const Period *period = &tally->sales->period;
    if (tally->sales->by == BY_DAY) {
        tally->day = group_for(tally, ID_NONE, period_date(txn, period, day));
        tally->day->starts_at = period->starts_at + DAYS(day);
    }
    if (tally->sales->date == BASIS_SHOW) {
        List shows = txn_list(txn, period_scan(txn, period, day, &shows_by_start));
        for (size_t i = 0; i < shows.count; i++)
            txn_scan(
                txn,
                (Scan){.index = &sketch_tickets_of_show, .key = ((const Row *)shows.items[i])->id},
                count_both, tally);
        return;
    }
    txn_scan(txn, period_scan(txn, period, day, &sketch_tickets_sold), count_sale, tally);
    txn_scan(txn, period_scan(txn, period, day, &sketch_tickets_refunded), count_refund, tally);
    if (tally->sales->by == BY_TENDER)
        txn_scan(txn, period_scan(txn, period, day, &sketch_payments_by_time), count_payment,
                 tally);
}

/* Payments are rows of their own. Should they ever differ from the tickets, a line says so. */
static void finish_tenders(Txn *txn, Tally *tally)
{
    if (tally->last)
        txn_scan(txn, period_between(&sketch_payments_by_time, tally->first, tally->last + 1),
                 count_payment, tally);
    SalesLine paid = {0};
    for (guint i = 0; i < tally->groups->len; i++)
        add_line(&paid, tally->groups->pdata[i]);
    SalesLine rest = {.gross = tally->sales->total.gross - paid.gross,
                      .refunds = tally->sales->total.refunds - paid.refunds};
    /* Value also moves between orders on its way back to a tender, so only the tickets can tell how
     * much of it bought any. */
    Group *exchange = g_hash_table_lookup(tally->by_name, tender_names[TENDER_EXCHANGE]);
    if (exchange) {
        add_line(&exchange->line, &(SalesLine){.gross = rest.gross, .refunds = rest.gross});
        rest = (SalesLine){.refunds = rest.refunds - rest.gross};
    }
    if (rest.gross || rest.refunds)
        add_line(&group_for(tally, ID_NONE, "unmatched")->line, &rest);
    for (guint i = 0; i < tally->groups->len; i++) {
        SalesLine *line = tally->groups->pdata[i];
        line->tickets = line->refunded = line->tax = line->fees = INT_NONE;
    }
}

static void merge_films(Txn *txn, Tally *tally)
{
    g_autoptr(GPtrArray) shows = tally->groups;
    tally->groups = g_ptr_array_new();
    g_hash_table_remove_all(tally->by_id);
    for (guint i = 0; i < shows->len; i++) {
        const SalesLine *line = shows->pdata[i];
        const Show *show = txn_get(txn, &show_table, line->id);
        Group *film = show ? group_for(tally, show->production, show->title)
                           : group_for(tally, ID_NONE, show_name(txn, line->id));
        add_line(&film->line, line);
    }
}

static void name_groups(Txn *txn, const Tally *tally)
{
    for (guint i = 0; i < tally->groups->len; i++) {
        Group *group = tally->groups->pdata[i];
        if (tally->sales->by == BY_CLERK) {
            group->line.name = staff_name(txn, group->line.id);
        } else if (tally->sales->by == BY_SHOW) {
            const Show *show = txn_get(txn, &show_table, group->line.id);
            group->line.name = show_name(txn, group->line.id);
            group->starts_at = show ? show->starts_at : 0;
        }
    }
}

static int compare_groups(const void *a, const void *b)
{
    const Group *first = *(const Group *const *)a, *second = *(const Group *const *)b;
    if (first->starts_at != second->starts_at)
        return first->starts_at < second->starts_at ? -1 : 1;
    if (first->line.net != second->line.net)
        return first->line.net > second->line.net ? -1 : 1;
    return g_strcmp0(first->line.name, second->line.name);
}

static const void *report(Txn *txn, const void *given)
{
    const SalesArgs *args = given;
    Sales *sales = TXN_NEW(txn, Sales);
    *sales = (Sales){.date = args->date, .by = args->by, .total.name = "Total"};
    if (!period_read(txn, &args->period, &sales->period))
        return NULL;
    g_autoptr(GHashTable) by_id = g_hash_table_new(id_hash, id_equal_at);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) orders = g_hash_table_new(id_hash, id_equal_at);
    Tally tally = {txn_pool(txn),    sales, by_id, by_name, g_ptr_array_new(), .orders = orders,
                   .first = TIME_MAX};
    for (int day = 0; day < sales->period.days; day++)
        count_day(txn, &tally, day);
    if (args->by == BY_TENDER)
        finish_tenders(txn, &tally);
    if (args->by == BY_FILM)
        merge_films(txn, &tally);
    name_groups(txn, &tally);
    g_ptr_array_sort(tally.groups, compare_groups);
    sales->lines = shape_list(tally.groups, txn_pool(txn));
    return sales;
}

static const Field args_fields[] = {FIELD(SalesArgs, date, ENUM, .names = basis_names),
                                    FIELD(SalesArgs, by, ENUM, .names = grouping_names)};
const Shape sales_args_shape = SHAPE(SalesArgs, args_fields, .base = &period_args_shape);

#define FIGURE(member, start)                                                                      \
    {                                                                                              \
        .name = #member, .kind = FIELD_INT, .offset = (start) + offsetof(SalesLine, member)        \
    }
#define FIGURES(start)                                                                             \
    FIGURE(tickets, start), FIGURE(refunded, start), FIGURE(gross, start), FIGURE(refunds, start), \
        FIGURE(net, start), FIGURE(tax, start), FIGURE(fees, start)

static const Field line_fields[] = {FIELD(SalesLine, name, TEXT), FIELD(SalesLine, id, ID),
                                    FIGURES(0)};
static const Shape line_shape = SHAPE(SalesLine, line_fields);

static const Field sales_fields[] = {
    FIELD(Sales, date, ENUM, .names = basis_names),
    FIELD(Sales, by, ENUM, .names = grouping_names),
    FIGURES(offsetof(Sales, total)),
    FIELD(Sales, lines, LIST, .shape = &line_shape),
};
static const Shape sales_shape = SHAPE(Sales, sales_fields, .base = &period_shape);

const Action sales_query = {.name = "sales",
                            .method = "GET",
                            .route = "/reports/sales",
                            .roles = ROLES_SELLERS,
                            .args = &sales_args_shape,
                            .result = &sales_shape,
                            .run = report};
