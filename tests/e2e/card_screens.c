/* The reader's dialog in a real terminal, against the real server and the fake Stripe. */
#include "tests/support/cashier.h"
#include "tests/support/fake_printer.h"
#include "tests/support/window.h"

#define READER "tmr_1"

static Window *open_window(Cashier *cashier, Till till)
{
    return window_open(cashier->venue, 80, 24, "",
                       venue_text(cashier->venue, "--data %s", till.folder));
}

static Window *open_seats(Cashier *cashier, Till till)
{
    Window *window = open_window(cashier, till);
    window_expect(window, "ONLINE");
    window_press(window, "Enter", "Basket");
    return window;
}

static void a_split_with_a_decline_and_a_second_card_is_one_charge(void **state)
{
    Cashier *cashier = *state;
    g_autoptr(Window) window = open_seats(cashier, cashier_till(cashier, READER));
    window_press(window, "2 c 4 s", "Still to pay");
    window_click(window, "r  Reader", 0);
    window_press(window, "Enter", "Present card");
    window_expect(window, "20.00 EUR");
    VENUE_WAIT(fake_stripe_present(cashier->stripe, READER, GUEST_IS_DECLINED));
    window_expect(window, "The card was declined");
    window_tap(window, "Enter  Try again", "Present card");
    VENUE_WAIT(fake_stripe_present(cashier->stripe, READER, GUEST_PAYS));
    window_expect(window, "Sold 2 tickets");
    VENUE_WAIT(CASHIER_BOOKS(cashier).captured == 2000);
}

static void a_cancelled_card_leaves_the_basket_for_cash(void **state)
{
    Cashier *cashier = *state;
    g_autoptr(Window) window = open_seats(cashier, cashier_till(cashier, READER));
    window_press(window, "1 c r Enter", "Present card");
    window_tap(window, "Esc  Cancel", "Not paid");
    window_click(window, "Esc  Back", 0);
    window_press(window, "c Enter", "Sold 1 ticket");
    VENUE_WAIT(!CASHIER_BOOKS(cashier).open);
    assert_int_equal(CASHIER_BOOKS(cashier).captured, 0);
}

static void kills_webhooks_and_polls_make_one_sale_and_one_print(void **state)
{
    Cashier *cashier = *state;
    Till till = cashier_till(cashier, READER);
    g_autoptr(Window) first = open_seats(cashier, till);
    g_autoptr(FakePrinter) printer = fake_printer_new();
    window_press(first, "F4 Enter", "Where is the printer?");
    window_type(first, fake_printer_address(printer));
    window_press(first, "Enter", "Nothing is waiting");
    window_press(first, "Escape", "Basket");
    window_press(first, "1 c r Enter", "Present card");
    kill(window_pid(first), SIGKILL);
    window_expect(first, "ended with");

    g_autoptr(Window) second = open_window(cashier, till);
    window_expect(second, "Present card");
    venue_stop(cashier->venue, SIGKILL);
    window_expect(second, "The outcome is not known yet");
    VENUE_WAIT(fake_stripe_present(cashier->stripe, READER, GUEST_PAYS));
    const char *card = fake_stripe_card(cashier->stripe, "pi_0");
    venue_start(cashier->venue);
    for (int i = 0; i < 3; i++)
        assert_contains(cashier_send_event(cashier->venue, card, FAKE_STRIPE_SECRET, 0), " 200 ");
    window_expect(second, "Sold 1 ticket");
    window_expect(second, "Printed");
    VENUE_WAIT(!scene_stored(cashier->venue, "SELECT count(*) FROM cards WHERE unseen = 1"));
    window_keys(second, "Enter");
    window_expect_gone(second, "Sold 1 ticket");
    kill(window_pid(second), SIGKILL);
    window_expect(second, "ended with");

    g_autoptr(Window) third = open_window(cashier, till);
    window_expect(third, "ONLINE");
    assert_null(strstr(window_text(third), "Sold 1 ticket"));
    const char *codes = fake_printer_read(printer, cashier->venue).codes;
    assert_non_null(strchr(codes, '\n'));
    assert_ptr_equal(strchr(codes, '\n'), strrchr(codes, '\n'));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASHIER(a_split_with_a_decline_and_a_second_card_is_one_charge),
        CASHIER(a_cancelled_card_leaves_the_basket_for_cash),
        CASHIER(kills_webhooks_and_polls_make_one_sale_and_one_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
