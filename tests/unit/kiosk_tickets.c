#include "base/letters.h"
#include "catalogue/catalogue.h"
#include "door/scan.h"
#include "files/plan_file.h"
#include "print/printout.h"
#include "room/room.h"
#include "site/terminal.h"
#include "sync/queue.h"
#include "sync/registry.h"
#include "takings/shift.h"
#include "tests/support/rig_kiosk.h"
#include "tests/support/rig_prices.h"
#include "tests/support/rig_takings.h"
#include "tests/support/rig_waitlist.h"
#include "tickets/cancel.h"
#include "tickets/exchange.h"
#include "tickets/handover.h"
#include "tickets/qr.h"

#define KIOSK_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_teardown)
#define assert_opens(code, expected) assert_int_equal(rig_kiosk_open(kiosk, code)->state, expected)
#define assert_quiet() assert_field(rig_inbox(), "items", "[]")

static RigTill *kiosk, *till;
static const char *show;
static Key guest;

static int set_up(void **state)
{
    rig_setup(state);
    rig_call(&site_change, "{'allotment_seats':0}");
    show = rig_show(0);
    till = rig_enrol(ROLE_BOX_OFFICE);
    kiosk = rig_enrol(ROLE_KIOSK);
    rig_call(&kiosk_set_till, "{'id':'%s','till':'%s'}", kiosk->id, till->id);
    rig_sync(kiosk);
    rig_sync(till);
    guest = rig_new_key();
    return 0;
}

static Answer synced(RigTill *terminal, Answer answer)
{
    rig_sync(terminal);
    return rig_heard(terminal, answer);
}

static Answer hold(const char *what)
{
    return synced(kiosk, rig_do(kiosk, &kiosk_hold, "{'show':'%s',%s,%s}", show, what,
                                rig_kiosk_lock(&guest)));
}

static Answer on_hold(const MutationType *type, Answer held)
{
    return synced(kiosk, rig_do(kiosk, type, "{'id':'%s'}", rig_text(held, "id")));
}

static void make_free(void)
{
    assert_accepted(rig_call(&show_change, "{'id':'%s','price':0}", show));
}

static const char *code_of(Answer order)
{
    return rig_code(rig_text(order, "id"));
}

static Answer sell(const char *what)
{
    Answer sale = rig_sell(show, what);
    assert_accepted(sale);
    rig_sync(kiosk);
    return sale;
}

static const Pickup *collect(RigTill *at, const char *code)
{
    const Pickup *pickup = rig_kiosk_open(at, code);
    assert_int_equal(pickup->state, PICKUP_READY);
    assert_accepted(rig_do(at, &pickup_collect, "%s", rig_kiosk_collect_args(pickup)));
    return pickup;
}

static const LabelledTicket *ticket_of(const Pickup *pickup, size_t place)
{
    assert_true(place < pickup->sale.tickets.count);
    return pickup->sale.tickets.items[place];
}

static Answer scan(const char *qr)
{
    return rig_call(&ticket_scan, "{'code':'%s','shows':['%s']}", qr, show);
}

static void a_kiosk_has_one_hold_at_a_time_and_no_favours(void **state G_GNUC_UNUSED)
{
    rig_mark_seats(rig.hall, "'house':[44]");
    Answer first = hold("'seats':[1,2]");
    assert_field(first, "seats", "[1,2]");
    assert_refused(hold("'seats':[44]"), "forbidden");
    assert_refused(hold("'quantity':1,'types':['comp']"), "forbidden");
    assert_refused(hold("'quantity':11"), "invalid");
    assert_counts(show, "97 2 0 0");
    Answer second = hold("'seats':[2,3,4]");
    assert_counts(show, "96 3 0 0");
    assert_sound(rig_check_replica(kiosk));
    assert_refused(on_hold(&kiosk_pay, first), "not_found");
    assert_refused(on_hold(&kiosk_release, rig_hold(show, "'seats':[9]")), "not_found");
    assert_accepted(on_hold(&kiosk_release, second));
    assert_counts(show, "98 1 0 0");
    assert_refused(rig_do(kiosk, &order_sell, "{'show':'%s','quantity':1,'tender':'cash'}", show),
                   "forbidden");
    rig.now += DAYS(2);
    assert_says(hold("'quantity':1"), "detail", "has begun");
}

static void a_kiosk_waits_for_a_shows_sale_time(void **state G_GNUC_UNUSED)
{
    char opens[TIME_TEXT_SIZE];
    clock_format(rig.now + HOURS(1), opens);
    assert_accepted(
        rig_call(&room_set, "{'id':'%s','opens_at':'%s','admit_per_second':1}", show, opens));
    assert_refused(hold("'quantity':1"), "not_on_sale");
    assert_refused(rig_do(kiosk, &slip_reserve, "{'show':'%s','quantity':1}", show), "not_on_sale");
    rig.now += HOURS(1);
    assert_accepted(hold("'quantity':1"));
}

static void free_tickets_need_no_card_and_others_do(void **state G_GNUC_UNUSED)
{
    assert_refused(on_hold(&kiosk_pay, hold("'quantity':1")), "no_cards");
    make_free();
    Answer held = hold("'seats':[7]");
    const char *code = rig_kiosk_code(&guest, held);
    assert_null(rig_kiosk_code(&kiosk->key, held));
    assert_opens(code, PICKUP_UNPAID);
    assert_field(on_hold(&kiosk_pay, held), "id", "null");
    assert_field(scan(ticket_of(collect(kiosk, code), 0)->qr), "verdict", "valid");
}

static void an_offline_kiosk_hands_over_an_order_once(void **state G_GNUC_UNUSED)
{
    Answer sale = sell("'seats':[11,10]");
    rig_cut(kiosk);
    const char *code = code_of(sale);
    g_autofree char *sloppy = g_ascii_strdown(code, -1);
    g_strdelimit(g_strdelimit(g_strdelimit(sloppy, "-", ' '), "0", 'o'), "1", 'l');
    assert_opens("00000-00000-00000", PICKUP_UNKNOWN);
    const Pickup *pickup = collect(kiosk, sloppy);
    assert_string_equal(ticket_of(pickup, 1)->ticket.code, rig_text(sale, "tickets.1.code"));
    assert_string_equal(ticket_of(pickup, 1)->label, rig_text(sale, "tickets.1.label"));
    assert_int_equal(pickup->sale.order.total, rig_number(sale, "total"));
    rig_restart(kiosk, kiosk->path);
    assert_opens(code, PICKUP_COLLECTED);
    assert_refused(rig_do(kiosk, &pickup_collect, "%s", rig_kiosk_collect_args(pickup)),
                   "already_collected");
    rig_sync(kiosk);
    assert_refused(rig_call(&order_collect, "{'order':'%s'}", rig_text(sale, "id")),
                   "already_collected");
    assert_field(scan(ticket_of(pickup, 0)->qr), "verdict", "valid");
    assert_quiet();
}

static void a_till_knows_the_code_of_an_order_offline(void **state G_GNUC_UNUSED)
{
    RigTill *other = rig_till_with(show, "'seats':[5]", NULL);
    rig_cut(other);
    Answer sale = rig_till_sell(other, show, "'seats':[5]");
    const char *code = rig_text(
        rig_ask(other, &pickup_code_query, "{'order':'%s'}", rig_text(sale, "id")), "code");
    const Order *found = code_find(replica_begin(&other->replica, DB_READ), code);
    assert_non_null(found);
    assert_string_equal(id_text(found->row.id).text, rig_text(sale, "id"));
    rig_end(other->replica.store);
    rig_sync(other);
    rig_sync(kiosk);
    assert_opens(code, PICKUP_READY);
}

static void a_code_follows_what_becomes_of_its_order(void **state G_GNUC_UNUSED)
{
    Answer sale = sell("'seats':[20,21,22]");
    const char *id = rig_text(sale, "id"), *code = code_of(sale);
    assert_accepted(rig_call(&order_refund, "{'order':'%s','tickets':['%s']}", id,
                             rig_text(sale, "tickets.0.id")));
    Answer reprinted = rig_call(&order_reprint, "{'order':'%s'}", id);
    const char csv[] = "section,row,start,end\nBlock 1,3,1,10\n";
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *plan = plan_file_read(PLAN_FILE_CSV, csv, strlen(csv), warnings, NULL);
    g_autoptr(GString) quoted = g_string_new(NULL);
    json_write_text(quoted, plan);
    assert_accepted(rig_call(&hall_replan, "{'id':'%s','plan':%s}", rig.hall, quoted->str));
    rig_sync(kiosk);
    const Pickup *pickup = rig_kiosk_open(kiosk, code);
    assert_int_equal(pickup->sale.tickets.count, 2);
    assert_int_equal(ticket_of(pickup, 0)->ticket.seat, 1);
    assert_string_equal(ticket_of(pickup, 0)->label, rig_text(sale, "tickets.1.label"));
    assert_string_equal(ticket_of(pickup, 0)->ticket.code, rig_text(reprinted, "tickets.1.code"));

    Answer exchanged = rig_call(&order_exchange, "{'order':'%s','show':'%s'}", id, show);
    rig_sync(kiosk);
    assert_opens(code, PICKUP_REFUNDED);
    assert_opens(code_of(exchanged), PICKUP_READY);
    assert_accepted(scan(rig_text(exchanged, "tickets.0.qr")));
    rig_sync(kiosk);
    assert_opens(code_of(exchanged), PICKUP_ASK);
    rig_call(&show_cancel, "{'show':'%s'}", show);
    rig_sync(kiosk);
    assert_opens(code_of(exchanged), PICKUP_CANCELLED);
}

static void
a_collection_that_crosses_another_or_a_refund_reaches_the_inbox(void **state G_GNUC_UNUSED)
{
    Answer twice = sell("'quantity':1"), refunded = sell("'quantity':1");
    rig_cut(kiosk);
    collect(kiosk, code_of(twice));
    const Pickup *stale = collect(kiosk, code_of(refunded));
    rig_call(&order_collect, "{'order':'%s'}", rig_text(twice, "id"));
    rig_call(&order_refund, "{'order':'%s'}", rig_text(refunded, "id"));
    rig_sync(kiosk);
    assert_int_equal(rig_count(rig_inbox(), "items"), 2);
    assert_says(rig_inbox(), "items", "also collected");
    assert_says(rig_inbox(), "items", "had been refunded");
    assert_int_equal(rig_status(kiosk).inbox, 0);
    assert_refused(scan(ticket_of(stale, 0)->qr), "refunded");
}

static void a_void_that_a_collection_crossed_reaches_the_inbox(void **state G_GNUC_UNUSED)
{
    RigTill *seller = rig_till_with(show, "'seats':[5]", NULL);
    Answer sale = synced(seller, rig_till_sell(seller, show, "'seats':[5]"));
    rig_cut(seller);
    assert_accepted(rig_do(seller, &order_void, "{'order':'%s'}", rig_text(sale, "id")));
    rig.now += MINUTES(1);
    rig_sync(kiosk);
    collect(kiosk, code_of(sale));
    rig_sync(kiosk);
    rig_sync(seller);
    assert_says(rig_inbox(), "items", "were then collected");
}

static void nobody_collects_without_the_code(void **state G_GNUC_UNUSED)
{
    Answer sale = sell("'quantity':1");
    Pickup guessed = *rig_kiosk_open(kiosk, code_of(sale));
    id_parse(rig_text(sale, "id"), &guessed.args.veiled);
    assert_refused(
        synced(kiosk, rig_do(kiosk, &pickup_collect, "%s", rig_kiosk_collect_args(&guessed))),
        "not_found");
    assert_opens(code_of(sale), PICKUP_READY);
}

static void the_door_takes_nothing_that_a_kiosk_signed(void **state G_GNUC_UNUSED)
{
    Answer sale = sell("'quantity':1");
    Ticket ticket = {.issue = 1};
    id_parse(rig_text(sale, "tickets.0.id"), &ticket.row.id);
    id_parse(show, &ticket.show);
    const char *qr = pool_text(rig.pool, qr_sign(replica_begin(&kiosk->replica, DB_READ), &ticket));
    rig_end(kiosk->replica.store);
    assert_refused(scan(qr), "not_a_ticket");
}

static Answer allot(const char *what)
{
    Answer allotment =
        rig_call(&allotment_create, "{'show':'%s','terminal':'%s',%s}", show, kiosk->id, what);
    assert_accepted(allotment);
    rig_sync(kiosk);
    rig_cut(kiosk);
    return allotment;
}

static const char *reserve(const char *what, bool is_qr)
{
    Answer slip = rig_do(kiosk, &slip_reserve, "{'show':'%s',%s}", show, what);
    assert_accepted(slip);
    return rig_slip_text(kiosk, slip.verdict.body, is_qr);
}

static Answer pay_slip(RigTill *at, const char *text)
{
    return rig_do(at, &slip_sell, "{'slip':'%s','tender':'cash'}", text);
}

static void a_slip_is_sold_once_whoever_syncs_first(void **state G_GNUC_UNUSED)
{
    for (int turn = 0; turn < 12; turn++) {
        bool is_seated = turn % 2, till_knows_stock = turn / 2 % 2;
        enum { KIOSK_BEFORE_SALE, KIOSK_FIRST, TILL_FIRST } order = (unsigned)turn / 4;
        show = rig_show(is_seated ? 0 : RIG_SEATS);
        rig_sync(till);
        allot("'quantity':5");
        if (till_knows_stock)
            rig_sync(till);
        const char *text = reserve("'quantity':3", turn % 3);
        assert_refused(rig_do(kiosk, &slip_reserve, "{'show':'%s','quantity':3}", show), "offline");
        if (order == KIOSK_BEFORE_SALE) {
            rig_sync(kiosk);
            rig_sync(till);
        }
        rig_cut(till);
        assert_refused(rig_till_sell(till, show, "'quantity':1"), "offline");
        Answer sale = pay_slip(till, text);
        assert_field(sale, "tickets.2.state", "valid");
        assert_says(pay_slip(till, text), "detail", "paid already");
        rig_sync(order == TILL_FIRST ? till : kiosk);
        rig_sync(order == TILL_FIRST ? kiosk : till);
        rig_sync(kiosk);
        assert_counts(show, "95 0 3 2");
        assert_stored(sale);
        assert_says(pay_slip(till, text), "detail", "paid already");
        assert_quiet();
    }
    assert_sound(rig_check_replica(kiosk));
    assert_sound(rig_check_takings());
}

static void only_its_till_takes_a_slip_and_only_unchanged(void **state G_GNUC_UNUSED)
{
    allot("'seats':[30,31]");
    RigTill *other = rig_enrol(ROLE_BOX_OFFICE);
    rig_sync(till);
    for (int is_qr = 0; is_qr < 2; is_qr++) {
        char *text = pool_text(rig.pool, reserve("'quantity':1", is_qr));
        assert_refused(pay_slip(other, text), "bad_slip");
        for (char *at = text; *at; at += is_qr ? MIN(7, strlen(at)) : 1) {
            char letter = *at;
            *at = letter == 'C' ? 'B' : 'C';
            assert_refused(pay_slip(till, text), "bad_slip");
            *at = letter;
        }
        assert_accepted(pay_slip(till, pool_adopt(rig.pool, g_ascii_strdown(text, -1))));
    }
}

static void a_kiosk_cannot_sign_away_seats_that_are_not_its_own(void **state G_GNUC_UNUSED)
{
    allot("'seats':[30]");
    Answer slip = rig_do(kiosk, &slip_reserve, "{'show':'%s','quantity':1}", show);
    KioskSlip *other =
        json_read_text(&kiosk_slip_shape, slip.verdict.body, JSON_LENIENT, rig.pool, NULL);
    other->serial ^= 1;
    other->seats.at = (int32_t[]){50};
    const char *body = json_text(&kiosk_slip_shape, other, ROLE_OWNER, rig.pool);
    rig_sync(till);
    assert_says(pay_slip(till, rig_slip_text(kiosk, body, true)), "detail", "no longer kept");
    synced(kiosk, rig_do(kiosk, &slip_issue, "%s", body));
    assert_counts(show, "99 0 0 1");
}

static void only_the_till_gives_an_unpaid_slip_back(void **state G_GNUC_UNUSED)
{
    allot("'seats':[30,31]");
    const char *paid = reserve("'seats':[30]", false), *unpaid = reserve("'seats':[31]", false);
    rig_cut(till);
    rig_sync(kiosk);
    rig_do(till, &shift_open, "{'opening_float':0}");
    assert_accepted(rig_do(till, &shift_close, "{'counted':0}"));
    assert_accepted(pay_slip(till, paid));
    rig.now += HOURS(2);
    rig_fire_deadlines(100);
    rig_sync(kiosk);
    assert_counts(show, "98 0 0 2");
    rig_sync(till);
    assert_counts(show, "99 0 1 0");
    assert_says(pay_slip(till, unpaid), "detail", "not paid in time");
    assert_quiet();
}

static void a_cash_up_leaves_slips_alone(void **state G_GNUC_UNUSED)
{
    allot("'seats':[30]");
    const char *text = reserve("'quantity':1", false);
    rig_sync(kiosk);
    rig_do(till, &shift_open, "{'opening_float':0}");
    assert_accepted(synced(till, rig_do(till, &shift_close, "{'counted':0}")));
    assert_counts(show, "99 0 0 1");
    assert_accepted(pay_slip(till, text));
}

static void a_kiosk_is_stocked_while_it_has_a_till(void **state G_GNUC_UNUSED)
{
    rig_call(&site_change, "{'allotment_seats':6}");
    rig_sync(kiosk);
    assert_counts(show, "94 0 0 6");
    assert_refused(rig_call(&kiosk_set_till, "{'id':'%s','till':'%s'}", kiosk->id, kiosk->id),
                   "invalid");
    assert_accepted(rig_call(&kiosk_set_till, "{'id':'%s'}", kiosk->id));
    rig_sync(kiosk);
    assert_counts(show, "100 0 0 0");
    assert_refused(rig_do(kiosk, &slip_reserve, "{'show':'%s','quantity':1}", show), "no_slips");
}

static void a_printed_slip_names_its_till_and_has_both_texts(void **state G_GNUC_UNUSED)
{
    allot("'seats':[30]");
    Answer answer = rig_do(kiosk, &slip_reserve, "{'show':'%s','quantity':1}", show);
    const KioskSlip *slip =
        json_read_text(&kiosk_slip_shape, answer.verdict.body, JSON_LENIENT, rig.pool, NULL);
    Txn *txn = replica_begin(&kiosk->replica, DB_READ);
    g_autoptr(GPtrArray) slips = printout_slip(txn, slip);
    const char *lines = ((Printout *)slips->pdata[0])->lines->str,
               *letters = slip_letters(txn, slip);
    assert_non_null(strstr(lines, terminal_name(txn, slip->till)));
    assert_non_null(strstr(lines, "row 4 seat 1\tadult"));
    assert_non_null(strstr(lines, slip_qr(txn, slip)));
    assert_non_null(strstr(lines, pool_printf(rig.pool, "C%.24s\nC%s\n", letters, letters + 25)));
    rig_end(kiosk->replica.store);
}

static void what_a_guest_typed_serves_only_the_mutation_that_it_was_for(void **state G_GNUC_UNUSED)
{
    Answer joined = rig_do(kiosk, &party_join, "{'name':'Ann','size':2}");
    const char *request = pool_text(rig.pool, client_request(kiosk->client, LANE_PUSH).body);
    g_autoptr(GString) again = g_string_new(request);
    g_string_replace(again, id_text(joined.mutation).text, id_text(store_new_id(rig.server)).text,
                     0);
    assert_non_null(strstr(rig_reply_to(kiosk, LANE_PUSH, again->str).body, "not sealed for"));
    rig_reply_to(kiosk, LANE_PUSH, request);
    assert_queue("Ann");
}

static void add_secret(GPtrArray *secrets, const char *text)
{
    g_ptr_array_add(secrets, g_bytes_new(text, strlen(text)));
    Id id;
    if (id_parse(text, &id))
        g_ptr_array_add(secrets, g_bytes_new(&id, sizeof id));
}

static void add_orders(GPtrArray *secrets, GPtrArray *ids)
{
    Txn *txn = rig_begin(ACTOR_OWNER);
    List orders = txn_list(txn, (Scan){.index = &order_table.changes});
    for (size_t i = 0; i < orders.count; i++) {
        const Sale *sale = ticket_stored_sale(txn, orders.items[i]);
        const char *code = code_of_order(txn, sale->order.row.id);
        g_autofree char *plain = letters_read(code);
        g_ptr_array_add(ids, pool_text(rig.pool, id_text(sale->order.row.id).text));
        add_secret(secrets, id_text(sale->order.row.id).text);
        add_secret(secrets, code);
        add_secret(secrets, plain);
        for (size_t at = 0; at < sale->tickets.count; at++) {
            const LabelledTicket *ticket = sale->tickets.items[at];
            add_secret(secrets, id_text(ticket->ticket.row.id).text);
            add_secret(secrets, ticket->ticket.code);
            add_secret(secrets, ticket->qr ? ticket->qr : code);
        }
    }
    Bytes key = site_get(txn)->code_key;
    g_ptr_array_add(secrets, g_bytes_new(key.at, key.size));
    add_secret(secrets, pool_adopt(rig.pool, secret_encode(key)));
    rig_end(rig.server);
}

static void add_files(GString *seen)
{
    const char *endings[] = {"", "-wal"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *bytes = NULL;
        gsize size;
        assert_true(g_file_get_contents(pool_printf(rig.pool, "%s%s", kiosk->path, endings[i]),
                                        &bytes, &size, NULL));
        g_string_append_len(seen, bytes, (gssize)size);
    }
}

static void add_replays(GString *seen)
{
    static const Index all_entries = {.table = &queue_table};
    List entries = txn_list(replica_begin(&kiosk->replica, DB_READ), (Scan){.index = &all_entries});
    GPtrArray *pushed = g_ptr_array_new();
    for (size_t i = 0; i < entries.count; i++) {
        const Entry *entry = entries.items[i];
        Pushed again = {.id = entry->row.id, .name = entry->name, .args = entry->args};
        g_ptr_array_add(pushed, pool_copy(rig.pool, &again, sizeof again));
    }
    const char *request =
        push_write_request(kiosk->replica.actor.id, NULL, shape_list(pushed, rig.pool), rig.pool);
    rig_end(kiosk->replica.store);
    g_string_append(seen, rig_reply_to(kiosk, LANE_PUSH, request).body);
}

/* Every query and mutation that takes no arguments, or only one of these ids. An answer may repeat
 * the id that it was asked about. */
static void add_answers(GString *seen, const GPtrArray *ids)
{
    const char *names[] = {NULL, "id", "order", "show", "party"};
    Actor actor = kiosk->replica.actor;
    for (guint i = 0; i < ids->len * G_N_ELEMENTS(names); i++) {
        const char *id = ids->pdata[i / G_N_ELEMENTS(names)],
                   *name = names[i % G_N_ELEMENTS(names)];
        const char *args = name ? pool_printf(rig.pool, "{\"%s\":\"%s\"}", name, id) : "{}";
        g_autoptr(GString) said = g_string_new(NULL);
        for (const Action *const *query = registry_queries(); *query; query++)
            if (json_read_text((*query)->args, args, JSON_CHECKED, rig.pool, NULL))
                g_string_append(said, rig_query_as(actor, *query, "%s", args).verdict.body);
        for (const MutationType *const *type = registry_mutations(); *type; type++)
            if (role_in(ROLE_KIOSK, (*type)->action.roles) &&
                json_read_text((*type)->action.args, args, JSON_CHECKED, rig.pool, NULL))
                g_string_append(said, rig_call_as(actor, *type, "%s", args).verdict.body);
        g_string_replace(said, id, "", 0);
        g_string_append(seen, said->str);
    }
}

static void a_stolen_kiosk_tells_nothing_of_any_guest(void **state G_GNUC_UNUSED)
{
    const char *words[] = {"Wilhelmina", "mina@example.org", "Bartholomew", "555 0177",
                           "Philippa",   "555 0188",         "Evangeline"};
    Answer prepaid = sell("'quantity':2,'name':'Wilhelmina','contact':'mina@example.org'");
    Answer refunded = sell("'quantity':1,'name':'Wilhelmina'");
    sell("'quantity':3");
    assert_accepted(rig_hold(show, "'quantity':1,'name':'Bartholomew','contact':'040 555 0177'"));
    make_free();
    Answer held = hold("'quantity':2");
    on_hold(&kiosk_pay, held);
    collect(kiosk, rig_kiosk_code(&guest, held));
    allot("'seats':[0,1]");
    collect(kiosk, code_of(prepaid));
    collect(kiosk, code_of(refunded));
    rig_call(&order_refund, "{'order':'%s'}", rig_text(refunded, "id"));
    rig_sync(till);
    const char *slip = reserve("'quantity':2", true);
    assert_accepted(
        synced(till, rig_do(till, &slip_sell, "{'slip':'%s','name':'Bartholomew'}", slip)));
    assert_accepted(
        rig_do(kiosk, &party_join, "{'name':'Philippa','size':2,'phone':'040 555 0188'}"));
    g_autoptr(GString) seen = g_string_new(NULL);
    add_files(seen);
    rig_sync(kiosk);
    assert_queue("Philippa");
    rig_cut(kiosk);
    assert_accepted(rig_do(kiosk, &party_join, "{'name':'Evangeline','size':2}"));
    rig_set("'self_service':'paused'");
    rig_sync(kiosk);
    assert_says(rig_inbox(), "items", "Evangeline");

    g_autoptr(GPtrArray) secrets = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        add_secret(secrets, words[i]);
    add_orders(secrets, ids);
    g_ptr_array_add(ids, (void *)show);
    g_ptr_array_add(ids, (void *)rig_text(rig_inbox(), "items.0.id"));
    g_ptr_array_add(ids, (void *)rig_text(rig_query(&parties_query, "{}"), "items.0.id"));
    add_replays(seen);
    assert_non_null(memmem(seen->str, seen->len, "locked_code", strlen("locked_code")));
    add_answers(seen, ids);
    g_string_append(seen, rig_reply_to(kiosk, LANE_PULL, "{}").body);
    add_files(seen);
    for (guint i = 0; i < secrets->len; i++) {
        gsize size;
        const char *secret = g_bytes_get_data(secrets->pdata[i], &size);
        const char *found = memmem(seen->str, seen->len, secret, size);
        if (found)
            fail_msg("the kiosk gives away %.200s", found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        KIOSK_TEST(a_kiosk_has_one_hold_at_a_time_and_no_favours),
        KIOSK_TEST(a_kiosk_waits_for_a_shows_sale_time),
        KIOSK_TEST(free_tickets_need_no_card_and_others_do),
        KIOSK_TEST(an_offline_kiosk_hands_over_an_order_once),
        KIOSK_TEST(a_till_knows_the_code_of_an_order_offline),
        KIOSK_TEST(a_code_follows_what_becomes_of_its_order),
        KIOSK_TEST(a_collection_that_crosses_another_or_a_refund_reaches_the_inbox),
        KIOSK_TEST(a_void_that_a_collection_crossed_reaches_the_inbox),
        KIOSK_TEST(nobody_collects_without_the_code),
        KIOSK_TEST(the_door_takes_nothing_that_a_kiosk_signed),
        KIOSK_TEST(a_slip_is_sold_once_whoever_syncs_first),
        KIOSK_TEST(only_its_till_takes_a_slip_and_only_unchanged),
        KIOSK_TEST(a_kiosk_cannot_sign_away_seats_that_are_not_its_own),
        KIOSK_TEST(only_the_till_gives_an_unpaid_slip_back),
        KIOSK_TEST(a_cash_up_leaves_slips_alone),
        KIOSK_TEST(a_kiosk_is_stocked_while_it_has_a_till),
        KIOSK_TEST(a_printed_slip_names_its_till_and_has_both_texts),
        KIOSK_TEST(what_a_guest_typed_serves_only_the_mutation_that_it_was_for),
        KIOSK_TEST(a_stolen_kiosk_tells_nothing_of_any_guest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
