#include "tests/support/big_site.h"

#include "server/config.h"
#include "sync/txn.h"
#include "terminal/identity.h"
#include "tests/support/halls.h"
#include "tickets/hall.h"
#include "tickets/order.h"

#include <sodium.h>

enum { SHOWS_A_DAY = 10, DAYS_A_COMMIT = 10, ROW_SEATS = 40, CLERKS = 6, ORDERS_A_REFUND = 50 };
enum { CONTACT_DAYS = 29 };

static const char *const titles[] = {"Metropolis", "Nosferatu",   "The General", "Sunrise",
                                     "The Kid",    "Safety Last", "Faust"};
static const char *const syllables[] = {"ka", "lo", "mi", "ne", "su", "ta", "ri", "bo",
                                        "an", "el", "or", "ul", "ve", "da", "ji", "ho"};
static const Charge charges[] = {{"adult", NULL, 1250, 114, 50},
                                 {"adult", NULL, 1250, 114, 50},
                                 {"child", NULL, 850, 77, 50},
                                 {"senior", NULL, 999, 91, 50}};

typedef struct {
    Txn *txn;
    GRand *random;
    BigSite size;
    Id hall, clerks[CLERKS];
    int64_t capacity, orders;
} Writer;

static int below(Writer *writer, size_t bound)
{
    return g_rand_int_range(writer->random, 0, (gint32)bound);
}

static Id new_id(Writer *writer, Time time)
{
    Id id;
    for (size_t i = 0; i < sizeof id.bytes; i++)
        id.bytes[i] = (uint8_t)g_rand_int(writer->random);
    return id_stamp(id, time);
}

static void put_hall(Writer *writer, Time time)
{
    int rows = writer->size.tickets_a_show * 6 / 5 / ROW_SEATS + 1;
    g_autoptr(Plan) plan = halls_plan(1, rows, ROW_SEATS);
    g_autofree char *packed = plan_pack(plan);
    Pool *pool = txn_pool(writer->txn);
    char *args = pool_alloc(pool, 1, hall_create.action.args->size);
    writer->hall = new_id(writer, time);
    writer->capacity = (int64_t)plan->seat_count;
    FIELD_AT(Id, args, shape_field(hall_create.action.args, "id")) = writer->hall;
    FIELD_AT(const char *, args, shape_field(hall_create.action.args, "name")) = "Palace";
    FIELD_AT(char *, args, shape_field(hall_create.action.args, "plan")) = pool_text(pool, packed);
    g_assert_nonnull(hall_create.action.run(writer->txn, args));
}

static const char *new_word(Writer *writer, int length)
{
    GString *word = g_string_new(NULL);
    while (length--)
        g_string_append(word, syllables[below(writer, G_N_ELEMENTS(syllables))]);
    word->str[0] = g_ascii_toupper(word->str[0]);
    return pool_adopt(txn_pool(writer->txn), g_string_free(word, FALSE));
}

static void put_ticket(Writer *writer, const Order *order, Ticket model)
{
    Ticket *ticket = txn_edit(writer->txn, &ticket_table, &model);
    ticket->row.id = new_id(writer, order->sold_at);
    ticket->order_id = order->row.id;
    ticket->show = order->show;
    ticket->issue = 1;
    ticket->sold_at = order->sold_at;
    ticket_set_code(writer->txn, ticket, NULL);
    txn_put(writer->txn, &ticket_table, ticket);
}

static void put_payment(Writer *writer, const Order *order, Share share, Time at)
{
    Payment payment = {
        .row.id = new_id(writer, at), .order_id = order->row.id, .share = share, .at = at};
    txn_put(writer->txn, &payment_table, txn_edit(writer->txn, &payment_table, &payment));
}

static void put_order(Writer *writer, Show *show, int first_seat, int count, Time at)
{
    Pool *pool = txn_pool(writer->txn);
    bool refunded = ++writer->orders % ORDERS_A_REFUND == 0;
    Tender tender = below(writer, 3) ? TENDER_CARD : TENDER_CASH;
    int32_t *seats = POOL_NEW(pool, int32_t, (size_t)count);
    OrderLine line = {charges[below(writer, G_N_ELEMENTS(charges))], count};
    Order *order = TXN_NEW(writer->txn, Order);
    *order = (Order){.row.id = new_id(writer, at),
                     .show = show->row.id,
                     .state = refunded ? ORDER_REFUNDED : ORDER_SOLD,
                     .seats = {seats, (size_t)count},
                     .quantity = count,
                     .total = line.charge.price * count,
                     .tender = tender_names[tender],
                     .sold_at = at,
                     .lines = {POOL_NEW(pool, const void *, 1), 1}};
    order->lines.items[0] = pool_copy(pool, &line, sizeof line);
    const char *first_word = new_word(writer, 2);
    Buyer buyer = {pool_printf(pool, "%s %s", first_word, new_word(writer, 4)), NULL};
    if (!writer->size.has_lived || show->starts_at > writer->size.now - DAYS(CONTACT_DAYS))
        buyer.contact = pool_printf(pool, "guest%ld@example.com", (long)writer->orders);
    order_set_buyer(writer->txn, order, buyer);
    Ticket model = {.charge = line.charge, .sold_by = writer->clerks[below(writer, CLERKS)]};
    if (refunded) {
        model.state = TICKET_REFUNDED;
        model.ending = ENDING_REFUND;
        model.refunded_at = MIN(at + HOURS(5), writer->size.now);
        model.refunded_by = writer->clerks[0];
        put_payment(writer, order, (Share){tender, -order->total, NULL}, model.refunded_at);
    }
    for (int i = 0; i < count; i++) {
        model.seat = seats[i] = first_seat + i;
        put_ticket(writer, order, model);
    }
    put_payment(writer, order, (Share){tender, order->total, NULL}, at);
    txn_put(writer->txn, &order_table, order);
    show->sold += refunded ? 0 : count;
}

static void put_day(Writer *writer, int show_count, Time start)
{
    Show *shows = POOL_NEW(txn_pool(writer->txn), Show, (size_t)show_count);
    for (int i = 0; i < show_count; i++)
        shows[i] = (Show){.row.id = new_id(writer, start),
                          .title = titles[below(writer, G_N_ELEMENTS(titles))],
                          .starts_at = start + DAYS(2) + DAYS(1) * i / SHOWS_A_DAY,
                          .price = charges[0].price,
                          .hall = writer->hall,
                          .capacity = writer->capacity,
                          .hold_seconds = 480};
    for (int seat = 0, all = writer->size.tickets_a_show; seat < all;) {
        int count = 1 + below(writer, 4);
        count = MIN(count, all - seat);
        for (int i = 0; i < show_count; i++)
            put_order(writer, &shows[i], seat, count, start + DAYS(1) * (seat + count) / all - i);
        seat += count;
    }
    for (int i = 0; i < show_count; i++)
        txn_put(writer->txn, &show_table, &shows[i]);
}

/* The site must exist. Ticket codes follow from the store's key. */
static void fill(Store *store, const char *site, BigSite size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Writer writer = {.random = random, .size = size};
    int days = (size.shows + SHOWS_A_DAY - 1) / SHOWS_A_DAY;
    Time start = size.now - DAYS(days);
    for (int i = 0; i < CLERKS; i++)
        writer.clerks[i] = new_id(&writer, start);
    for (int day = 0; day < days && !error; store_commit(store, &error)) {
        store_begin(store, DB_WRITE);
        writer.txn = store_txn(store, site);
        if (!day)
            put_hall(&writer, start);
        for (int end = MIN(days, day + DAYS_A_COMMIT); day < end; day++)
            put_day(&writer, MIN(SHOWS_A_DAY, size.shows - day * SHOWS_A_DAY), start + DAYS(day));
    }
    g_assert_no_error(error);
    if (size.has_lived)
        big_site_days(store, site, days, size.now);
}

void big_site_fill_server(Venue *venue, BigSite size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Pool) pool = pool_new();
    Config config;
    g_assert_true(sodium_init() >= 0 && config_load(venue->data, pool, &config, &error));
    g_autoptr(Store) store = config_new_store(&config, DB_OPEN_WRITER, &error);
    g_assert_no_error(error);
    fill(store, venue->site, size);
}

void big_site_fill_till(Till till, BigSite size)
{
    g_autoptr(GError) error = NULL;
    g_assert_cmpint(sodium_init(), >=, 0);
    g_autoptr(Identity) identity = identity_load(till.folder, &error);
    Replica replica;
    g_assert_true(identity && identity_open_replica(identity, DB_OPEN_WRITER, &replica, &error));
    g_autoptr(Store) store = replica.store;
    fill(store, replica.site, size);
}
