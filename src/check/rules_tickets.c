#include "check/rules_tickets.h"

#include "tickets/payment.h"
#include "tickets/plan.h"

#include <inttypes.h>

/* Damaged numbers may overflow, which must not end a server that is checking its backup. */
static int64_t add(int64_t a, int64_t b)
{
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

typedef enum { TICKETED = 1, ALLOTTED = 2 } SeatMark;

typedef struct {
    const Subject *subject;
    const Show *show;
    uint8_t *marks; /* for each seat; NULL for general admission */
    Claimed claimed;
} Promised;

static uint8_t *mark_of(const Promised *promised, int64_t seat, const Table *table, const Row *row)
{
    if (promised->marks && seat >= 0 && seat < promised->show->capacity)
        return &promised->marks[seat];
    rules_expect(promised->subject, false, "%s %s has a seat that the show lacks", table->noun,
                 id_text(row->id).text);
    return NULL;
}

static void count_ticket(const Table *table, const void *row, void *context)
{
    Promised *promised = context;
    const Ticket *ticket = row;
    if (ticket->state != TICKET_VALID)
        return;
    promised->claimed.sold++;
    uint8_t *mark = ticket->seat == INT_NONE && !promised->marks
                        ? NULL
                        : mark_of(promised, ticket->seat, table, row);
    if (mark && *mark)
        rules_expect(promised->subject, false, "seat %" PRId64 " has two valid tickets; one is %s",
                     ticket->seat, id_text(ticket->row.id).text);
    if (mark)
        *mark = TICKETED;
}

static void count_hold(const Table *table G_GNUC_UNUSED, const void *order, void *context)
{
    Promised *promised = context;
    promised->claimed.held = add(promised->claimed.held, ((const Order *)order)->quantity);
}

static void count_allotment(const Table *table, const void *row, void *context)
{
    Promised *promised = context;
    const Allotment *allotment = row;
    if (allotment->state != ALLOTMENT_OPEN)
        return;
    promised->claimed.allotted = add(promised->claimed.allotted, allotment->quantity);
    for (size_t i = 0; i < allotment->seats.count; i++) {
        uint8_t *mark = mark_of(promised, allotment->seats.at[i], table, row);
        if (mark && *mark == TICKETED)
            promised->claimed.allotted--;
        else if (mark && *mark == ALLOTTED)
            rules_expect(promised->subject, false, "seat %d is in two open allotments; one is %s",
                         allotment->seats.at[i], id_text(allotment->row.id).text);
        else if (mark)
            *mark = ALLOTTED;
    }
}

static const Index tickets_of_show = {
    .table = &ticket_table, .name = "tickets_by_show", .match = "show"};

Claimed rules_claimed(const Subject *subject, const Show *show)
{
    g_autofree uint8_t *marks =
        id_is_none(show->hall) ? NULL : g_malloc0((size_t)show->capacity + 1);
    Promised promised = {.subject = subject, .show = show, .marks = marks};
    Id id = show->row.id;
    Place unexpired = table_place_after(txn_now(subject->txn));
    rules_scan(subject, (Scan){.index = &tickets_of_show, .key = id}, count_ticket, &promised);
    rules_scan(subject, (Scan){.index = &allotments_of_show, .key = id}, count_allotment,
               &promised);
    rules_scan(subject, (Scan){.index = &orders_held_of_show, .key = id, .after = unexpired},
               count_hold, &promised);
    return promised.claimed;
}

static void judge_show(const Subject *subject, const void *row)
{
    const Show *show = row;
    bool is_seated = !id_is_none(show->hall);
    if (!rules_expect(subject,
                      show->capacity >= 0 && (!is_seated || show->capacity <= 2L * PLAN_MAX_SEATS),
                      "its capacity is impossible"))
        return;
    Claimed claimed = rules_claimed(subject, show);
    rules_expect(subject, claimed.sold == show->sold,
                 "it counts %" PRId64 " sold, but has %" PRId64 " valid tickets", show->sold,
                 claimed.sold);
    rules_expect(subject, add(claimed.held, claimed.allotted) <= show->capacity - claimed.sold,
                 "%" PRId64 " sold, %" PRId64 " held and %" PRId64
                 " allotted are more than its capacity of %" PRId64,
                 claimed.sold, claimed.held, claimed.allotted, show->capacity);
}

typedef struct {
    const Order *order;
    int64_t tickets, standing, elsewhere;
    Money total, due, paid;
} Account;

static void add_ticket(const Table *table G_GNUC_UNUSED, const void *row, void *context)
{
    Account *account = context;
    const Ticket *ticket = row;
    account->tickets++;
    account->elsewhere += !id_equal(ticket->show, account->order->show);
    account->total = add(account->total, ticket->charge.price);
    if (ticket->state == TICKET_REFUNDED)
        return;
    account->standing++;
    account->due = add(account->due, ticket->charge.price);
}

static void judge_order(const Subject *subject, const void *row)
{
    const Order *order = row;
    Account account = {.order = order};
    rules_scan(subject, (Scan){.index = &tickets_of_order, .key = order->row.id}, add_ticket,
               &account);
    List payments = payment_list(subject->txn, order->row.id);
    for (size_t i = 0; i < payments.count; i++)
        account.paid = add(account.paid, ((const Payment *)payments.items[i])->share.amount);

    bool was_sold = order->state == ORDER_SOLD || order->state == ORDER_REFUNDED;
    const char *state = order_state_names[order->state];
    if (rules_expect(subject, account.tickets == (was_sold ? order->quantity : 0),
                     "it is %s with a quantity of %" PRId64 ", but has %" PRId64 " tickets", state,
                     order->quantity, account.tickets)) {
        rules_expect(subject, (order->state == ORDER_SOLD) == (account.standing > 0),
                     "it is %s, but has %" PRId64 " tickets that are not refunded", state,
                     account.standing);
        rules_expect(subject, !was_sold || account.total == order->total,
                     "its total is %" PRId64 ", but its tickets cost %" PRId64, order->total,
                     account.total);
    }
    rules_expect(subject, !account.elsewhere, "it has a ticket for another show");
    rules_expect(subject, account.paid == account.due,
                 "its payments come to %" PRId64
                 ", but its tickets that are not refunded cost %" PRId64,
                 account.paid, account.due);
}

static const Index all_shows = {.table = &show_table}, all_orders = {.table = &order_table};

const Rule ticket_rules[] = {{&all_shows, judge_show}, {&all_orders, judge_order}, {0}};
