/* What the server checks for a kiosk: PINs, bidders' codes and joins. */
#include "auction/bid_code.h"
#include "site/sign_in.h"
#include "tests/support/rig_auction.h"
#include "waitlist/kiosk_join.h"
#include "waitlist/settings.h"

#define PIN "73915406"
#define PARTY "{'id':'00000000-0000-4000-8000-000000000001','name':'Philippa','size':2}"

static Answer synced(RigTill *kiosk, Answer answer)
{
    rig_sync(kiosk);
    return rig_heard(kiosk, answer);
}

static const char *code_of(RigBidder bidder)
{
    return rig_text(rig_query(&bidder_query, "{'id':'%s'}", bidder.id), "code");
}

static Answer bid(RigTill *kiosk, const char *lot, const char *code, int amount)
{
    return synced(kiosk, rig_do(kiosk, &bid_by_code, "{'lot':'%s','code':'%s','amount':%d}", lot,
                                code, amount));
}

static Answer give_pin(RigTill *kiosk, const char *staff, const char *pin)
{
    return synced(kiosk, rig_do(kiosk, &sign_in_at_kiosk, "{'staff':'%s','pin':'%s'}", staff, pin));
}

static void assert_not_in_file(const char *path, const char *secret)
{
    static const char *const endings[] = {"", "-wal"};
    size_t read = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *name = g_strconcat(path, endings[i], NULL), *bytes = NULL;
        gsize size = 0;
        if (g_file_get_contents(name, &bytes, &size, NULL))
            assert_null(memmem(bytes, size, secret, strlen(secret)));
        read += size;
    }
    assert_true(read > 0);
}

static void a_code_bids_as_its_bidder_until_it_is_renewed_or_retired(void **state G_GNUC_UNUSED)
{
    RigTill *kiosk = rig_enrol(ROLE_KIOSK);
    const char *lot = rig_lot(1000, PROXY), *old = code_of(ann);
    g_autofree char *sloppy = g_strdelimit(g_ascii_strdown(old, -1), "-", ' ');
    Answer lead = bid(kiosk, lot, sloppy, 777700);
    assert_accepted(lead);
    assert_standing(lot, "Ann 1000");
    assert_null(strstr(lead.verdict.body, "7777"));
    Answer lower = bid(kiosk, lot, old, 5000);
    assert_refused(lower, "bid_too_low");
    assert_null(strstr(lower.verdict.body, "7777"));
    assert_refused(bid(kiosk, lot, code_of(bob), 2000), "outbid");
    assert_not_in_file(kiosk->path, old);

    Answer renewed = rig_call(&bid_code_renew, "{'id':'%s'}", ann.id);
    assert_null(strstr(renewed.verdict.body, code_of(ann)));
    assert_refused(bid(kiosk, lot, old, 900000), "wrong_secret");
    assert_accepted(bid(kiosk, lot, code_of(ann), 900000));

    RigBidder dee = rig_bidder("Dee");
    const char *retired = code_of(dee);
    assert_accepted(rig_call(&bidder_retire, "{'id':'%s'}", dee.id));
    assert_refused(bid(kiosk, lot, retired, 1000000), "wrong_secret");
}

static void wrong_codes_pause_one_kiosk_even_between_right_ones(void **state G_GNUC_UNUSED)
{
    RigTill *kiosk = rig_enrol(ROLE_KIOSK), *other = rig_enrol(ROLE_KIOSK);
    const char *lot = rig_lot(1000, "");
    for (int i = 0; i < 9; i++)
        assert_refused(bid(kiosk, lot, "AAAA-AAAA", 2000), "wrong_secret");
    assert_accepted(bid(kiosk, lot, code_of(bob), 2000));
    assert_refused(bid(kiosk, lot, "AAAA-AAAA", 3000), "tries_paused");
    assert_refused(bid(kiosk, lot, code_of(cy), 3000), "tries_paused");
    assert_accepted(bid(other, lot, code_of(cy), 3000));
    rig.now += MINUTES(1);
    assert_accepted(bid(kiosk, lot, code_of(bob), 4000));
}

static void a_join_whose_answer_was_lost_happens_once(void **state G_GNUC_UNUSED)
{
    RigTill *kiosk = rig_enrol(ROLE_KIOSK);
    assert_refused(synced(kiosk, rig_do(kiosk, &kiosk_join, PARTY)), "invalid");
    rig_enrol(ROLE_HOST);
    rig_sync(kiosk);
    rig_do(kiosk, &kiosk_join, PARTY);
    assert_true(rig_send(kiosk, LANE_PUSH));
    rig_serve(kiosk, LANE_PUSH);
    rig_cut(kiosk);
    assert_accepted(rig_do(kiosk, &kiosk_join_later, PARTY));
    rig_sync(kiosk);
    Answer list = rig_query(&parties_query, "{}");
    assert_field(list, "items.0.name", "Philippa");
    assert_null(strstr(list.verdict.body, "\"position\":2"));
    assert_field(rig_inbox(), "items", "[]");
    assert_not_in_file(kiosk->path, "Philippa");

    assert_accepted(rig_call(&settings_change, "{'self_service':'paused'}"));
    rig_sync(kiosk);
    assert_refused(rig_do(kiosk, &kiosk_join_later, PARTY), "list_closed");
}

static void wrong_pins_lock_the_kiosk_and_no_till(void **state G_GNUC_UNUSED)
{
    const char *staff =
        rig_text(rig_call(&staff_create, "{'name':'Sam','pin':'" PIN "','supervisor':true}"), "id");
    RigTill *kiosk = rig_enrol(ROLE_KIOSK);
    assert_accepted(give_pin(kiosk, staff, PIN));
    for (int lock_out = 1; lock_out <= 2; lock_out++) {
        for (int i = 0; i < 4; i++)
            assert_refused(give_pin(kiosk, staff, "0000"), "wrong_secret");
        assert_refused(give_pin(kiosk, staff, "0000"), "tries_paused");
        rig.now += lock_out * MINUTES(15) - 1;
        assert_refused(give_pin(kiosk, staff, PIN), "tries_paused");
        assert_field(rig_query(&staff_query, "{}"), "items.0.wrong_tries", "0");
        rig.now++;
    }
    assert_accepted(give_pin(kiosk, staff, PIN));
    assert_not_in_file(kiosk->path, PIN);
    assert_not_in_file(kiosk->path, "argon2id");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SALE_TEST(a_code_bids_as_its_bidder_until_it_is_renewed_or_retired),
        SALE_TEST(wrong_codes_pause_one_kiosk_even_between_right_ones),
        SALE_TEST(a_join_whose_answer_was_lost_happens_once),
        SALE_TEST(wrong_pins_lock_the_kiosk_and_no_till),
    };
    return RIG_SALE(tests);
}
