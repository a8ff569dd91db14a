#include "ui/till/books.h"

#include "base/text.h"
#include "sync/replica.h"
#include "takings/cashup.h"
#include "takings/occupancy.h"
#include "takings/sheets.h"
#include "takings/unreported.h"

#include <inttypes.h>

typedef struct {
    Txn *txn;
    Pool *pool;
    Book *book;
    GPtrArray *lines;
} Maker;

#define TEXT(maker, ...) pool_printf((maker)->pool, __VA_ARGS__)

const char *books_name(int kind)
{
    return kind == BOOK_SHIFTS      ? "shifts"
           : kind == BOOK_OCCUPANCY ? "occupancy"
                                    : grouping_names[kind];
}

const Action *books_sheet(int kind)
{
    return kind == BOOK_SHIFTS      ? &sheets_shifts_query
           : kind == BOOK_OCCUPANCY ? &sheets_occupancy_query
                                    : &sheets_sales_query;
}

SalesArgs books_query_args(BookArgs args)
{
    return (SalesArgs){args.period, args.date,
                       args.kind < GROUPINGS ? (Grouping)args.kind : BY_FILM};
}

const char *books_refusal(Txn *txn)
{
    const char *detail = txn->refusal.detail;
    txn_start_step(txn, txn->actor, ID_NONE, txn->now);
    return detail;
}

static const char *number(const Maker *maker, int64_t count)
{
    return count == INT_NONE ? "" : TEXT(maker, "%" PRId64, count);
}

static const char *amount(const Maker *maker, Money money)
{
    return money == INT_NONE
               ? ""
               : pool_text(maker->pool, money_plain(money, site_currency(maker->txn)).text);
}

static const char *when(const Maker *maker, Time time)
{
    return pool_adopt(maker->pool, clock_local(time, site_zone(maker->txn), "%-d %b %H:%M"));
}

static void add(const Maker *maker, BookLine line)
{
    if (id_is_none(line.row.id))
        line.row.id = id_of_text(ID_NONE, line.cells[0]);
    g_ptr_array_add(maker->lines, pool_copy(maker->pool, &line, sizeof line));
}

static BookLine sales_line(const Maker *maker, const SalesLine *line)
{
    return (BookLine){.row.id = line->id,
                      .cells = {pool_text(maker->pool, line->name), number(maker, line->tickets),
                                number(maker, line->refunded), amount(maker, line->gross),
                                amount(maker, line->refunds), amount(maker, line->net),
                                amount(maker, line->tax), amount(maker, line->fees)},
                      .detail = pool_text(maker->pool, line->name)};
}

static const char *make_sales(const Maker *maker, const Sales *sales)
{
    maker->book->heading =
        (BookLine){.cells = {TEXT(maker, "By %s", grouping_names[sales->by]), "Sold", "Back",
                             "Gross", "Refunds", "Net", "Tax", "Fees"}};
    maker->book->text_columns = 1;
    maker->book->total = sales_line(maker, &sales->total);
    for (size_t i = 0; i < sales->lines.count; i++)
        add(maker, sales_line(maker, sales->lines.items[i]));
    return TEXT(maker, "Sales in %s by %s date", site_currency(maker->txn),
                basis_names[sales->date]);
}

static BookLine filling_line(const Maker *maker, const Filling *show)
{
    return (BookLine){
        .row.id = show->show,
        .cells = {pool_text(maker->pool, show->title),
                  show->starts_at ? when(maker, show->starts_at) : "", number(maker, show->sold),
                  number(maker, show->capacity), TEXT(maker, "%" PRId64 "%%", show->percent)},
        .detail = show->hall ? TEXT(maker, "%s, in %s", show->title, show->hall) : NULL,
        .percent = (int)show->percent};
}

static const char *make_occupancy(const Maker *maker, const Occupancy *all)
{
    maker->book->heading = (BookLine){.cells = {"Show", "Starts", "Sold", "Places", "Full"}};
    maker->book->text_columns = 2;
    maker->book->has_bars = true;
    maker->book->total = filling_line(maker, &(Filling){.title = "Total",
                                                        .sold = all->sold,
                                                        .capacity = all->capacity,
                                                        .percent = all->percent});
    for (size_t i = 0; i < all->shows.count; i++)
        add(maker, filling_line(maker, all->shows.items[i]));
    return "Occupancy";
}

static const char *shift_detail(const Maker *maker, const CashUp *up)
{
    const char *taken =
        TEXT(maker, "cash sales %s, refunds %s, cards %s", amount(maker, up->cash_sales),
             amount(maker, up->cash_refunds), amount(maker, up->card + up->stripe));
    if (up->state == CASHUP_NO_SHIFT)
        return TEXT(maker, "Taken with no shift open: %s.", taken);
    return TEXT(
        maker, "Float %s, paid in %s, paid out %s, %s.%s", amount(maker, up->shift.opening_float),
        amount(maker, up->paid_in), amount(maker, up->paid_out), taken,
        up->shift.closed_at
            ? TEXT(maker, " Closed %s%s.", when(maker, up->shift.closed_at),
                   up->shift.forced ? " from elsewhere; the till may have more to send" : "")
            : "");
}

static const char *make_shifts(const Maker *maker, const CashUps *all)
{
    static const char *const uncounted[] = {"open", "not counted", "not counted", "no shift"};
    maker->book->heading = (BookLine){
        .cells = {"Till", "Clerk", "Opened", "Expected", "Counted", "Variance", "Cards"}};
    maker->book->text_columns = 3;
    Money expected = 0, cash = 0, variance = 0, cards = 0;
    bool are_counted = true;
    for (size_t i = 0; i < all->shifts.count; i++) {
        const CashUp *up = all->shifts.items[i];
        bool counted = up->variance != INT_NONE;
        expected = money_add(expected, up->expected);
        cash = money_add(cash, counted ? up->shift.counted : 0);
        variance = money_add(variance, counted ? up->variance : 0);
        cards = money_add(cards, money_add(up->card, up->stripe));
        are_counted &= counted || (up->state == CASHUP_NO_SHIFT && !up->expected);
        add(maker,
            (BookLine){.row.id = up->shift.row.id,
                       .cells = {pool_text(maker->pool, up->till),
                                 pool_text(maker->pool, up->clerk ? up->clerk : ""),
                                 when(maker, up->shift.opened_at), amount(maker, up->expected),
                                 amount(maker, up->shift.counted),
                                 counted ? pool_text(maker->pool,
                                                     cashup_variance(maker->txn, up->variance))
                                         : uncounted[up->state],
                                 amount(maker, up->card + up->stripe)},
                       .detail = shift_detail(maker, up),
                       .is_amiss = counted && up->variance,
                       .is_open_shift = up->state == CASHUP_OPEN});
    }
    /* A sum of some counts would look like a shortfall. */
    maker->book->total = (BookLine){
        .cells = {"Total", "", "", amount(maker, expected), are_counted ? amount(maker, cash) : "",
                  are_counted ? pool_text(maker->pool, cashup_variance(maker->txn, variance)) : "",
                  amount(maker, cards)}};
    return TEXT(maker, "Shifts in %s", site_currency(maker->txn));
}

/* `sales` is NULL for the other reports. */
static List warnings(const Maker *maker, const Period *period, const Sales *sales)
{
    GPtrArray *texts = g_ptr_array_new();
    int64_t queued = replica_status(maker->txn).queued;
    if (queued)
        g_ptr_array_add(texts, TEXT(maker, "This terminal has %" PRId64 " change%s still to send.",
                                    queued, text_plural(queued)));
    for (size_t i = 0; i < period->unreported.count; i++) {
        Unreported till = *(const Unreported *)period->unreported.items[i];
        till.silent = till.silent && !id_equal(till.terminal, txn_actor(maker->txn)->id);
        if (till.silent || till.shift_open)
            g_ptr_array_insert(texts, till.silent ? 0 : -1,
                               pool_text(maker->pool, unreported_text(maker->txn, &till)));
    }
    if (sales && sales->exchanged)
        g_ptr_array_add(texts, TEXT(maker,
                                    "Back and Refunds include %" PRId64
                                    " exchanged ticket%s (%s); new ones count as sold.",
                                    sales->exchanged, text_plural(sales->exchanged),
                                    amount(maker, sales->exchanges)));
    return shape_list(texts, maker->pool);
}

static void measure(Book *book, const BookLine *line)
{
    for (int i = 0; i < BOOK_COLUMNS && line->cells[i]; i++)
        book->widths[i] = MAX(book->widths[i], canvas_text_width(line->cells[i]));
}

const Book *books_make(Txn *txn, BookArgs args, Pool *pool)
{
    SalesArgs given = books_query_args(args);
    const Action *query = args.kind == BOOK_SHIFTS      ? &cashups_query
                          : args.kind == BOOK_OCCUPANCY ? &occupancy_query
                                                        : &sales_query;
    const void *report = txn_may(txn, query) ? query->run(txn, &given) : NULL;
    if (!report)
        return NULL;
    const Period *period = report;
    Book *book = POOL_NEW(pool, Book, 1);
    Maker maker = {txn, pool, book, g_ptr_array_new()};
    const char *title = args.kind == BOOK_SHIFTS      ? make_shifts(&maker, report)
                        : args.kind == BOOK_OCCUPANCY ? make_occupancy(&maker, report)
                                                      : make_sales(&maker, report);
    book->title = period->days > 1 ? TEXT(&maker, "%s, %s to %s", title, period->from, period->to)
                                   : TEXT(&maker, "%s, %s", title, period->from);
    book->lines = shape_list(maker.lines, pool);
    book->warnings = warnings(&maker, period, query == &sales_query ? report : NULL);
    measure(book, &book->heading);
    measure(book, &book->total);
    for (size_t i = 0; i < book->lines.count; i++)
        measure(book, book->lines.items[i]);
    return book;
}
