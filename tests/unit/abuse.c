/* The parts that limit guests, without a server. */
#include "model/json.h"
#include "server/front/bouncer.h"
#include "server/front/census.h"
#include "server/front/limiter.h"
#include "tests/support/prover.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static Address address(const char *text)
{
    g_autoptr(Pool) pool = pool_new();
    Networks one;
    assert_true(address_parse_networks(text, pool, &one));
    return one.at->base;
}

static void the_client_is_the_rightmost_address_that_is_no_proxy(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *peer, *forwarded, *client;
    } cases[] = {
        {"192.0.2.1", "198.51.100.1", "192.0.2.1"},
        {"10.0.0.1", NULL, "10.0.0.1"},
        {"10.0.0.1", "203.0.113.9, 198.51.100.1", "198.51.100.1"},
        {"::ffff:10.15.0.1", "203.0.113.9,198.51.100.1:4711 , 10.0.0.2", "198.51.100.1"},
        {"10.16.0.1", "198.51.100.1", "10.16.0.1"},
        {"2001:db8::1", "[2001:db8:1::7]:443", "2001:db8:1::7"},
        {"10.0.0.1", "198.51.100.1, unknown, 10.0.0.2", "10.0.0.2"},
        {"10.0.0.1", "", "10.0.0.1"},
    };
    g_autoptr(Pool) pool = pool_new();
    Networks proxies;
    assert_true(address_parse_networks("10.0.0.0/12, 2001:db8::1", pool, &proxies));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_memory_equal(
            address_of_client(address(cases[i].peer), cases[i].forwarded, proxies).bytes,
            address(cases[i].client).bytes, sizeof(Address));
    const char *const bad[] = {"proxy.test", "10.0.0.0/33", "10.0.0.0/0", "::/129", "10.0.0.1,"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(address_parse_networks(bad[i], pool, &proxies));
}

static bool are_one(const char *a, const char *b)
{
    static const Key key;
    return id_equal(address_key(address(a), key.bytes), address_key(address(b), key.bytes));
}

static void an_ipv6_subscriber_is_a_64_and_a_mapped_one_is_ipv4(void **state G_GNUC_UNUSED)
{
    assert_true(are_one("2001:db8:0:1::1", "2001:db8:0:1:ffff::2"));
    assert_false(are_one("2001:db8:0:1::1", "2001:db8:0:2::1"));
    assert_true(are_one("192.0.2.1", "::ffff:192.0.2.1"));
    assert_false(are_one("::ffff:192.0.2.1", "::ffff:192.0.2.2"));
}

static void a_bucket_says_truly_how_long_to_wait(void **state G_GNUC_UNUSED)
{
    Limiter *limiter = limiter_new();
    Rate rate = {3, SECONDS(1), SECONDS(2)};
    Bucket bucket = {{{1}}, 0};
    for (int i = 0; i < 6; i++)
        assert_int_equal(limiter_take(limiter, bucket, rate, 1, 1000), 0);
    assert_int_equal(limiter_take(limiter, bucket, rate, 1, 1000), 334);
    assert_int_equal(limiter_take(limiter, (Bucket){bucket.key, 1}, rate, 1, 1000), 0);
    assert_int_equal(limiter_take(limiter, bucket, rate, 1, 1333), 1);
    assert_int_equal(limiter_take(limiter, bucket, rate, 1, 1334), 0);
    limiter_charge(limiter, bucket, rate, 30, 1334);
    assert_int_equal(limiter_wait(limiter, bucket, rate, 1334), 10333);
    limiter_free(limiter);
}

static void a_million_visitors_pass_and_hide_no_heavy_user(void **state G_GNUC_UNUSED)
{
    Limiter *limiter = limiter_new();
    Rate rate = {1, SECONDS(1), SECONDS(2)};
    Bucket heavy = {ID_NONE, 1}, visitor = {ID_NONE, 0};
    limiter_charge(limiter, heavy, rate, 2, 1000);
    Time waits = 0;
    for (uint32_t n = 0; n < 1000000; n++) {
        memcpy(visitor.key.bytes, &n, sizeof n);
        waits += limiter_take(limiter, visitor, rate, 1, 1000);
    }
    assert_int_equal(waits, 0);
    assert_int_equal(limiter_wait(limiter, heavy, rate, 1000), 1000);
    limiter_free(limiter);
}

static void assert_fault(Toll toll, Id purpose, const char *proof, Time now, const char *words)
{
    g_autoptr(Pool) pool = pool_new();
    Verdict verdict = proof_check(toll, purpose, proof, now, pool);
    assert_int_equal(verdict.status, 403);
    assert_non_null(strstr(verdict.body, words));
}

static void a_proof_is_good_for_its_purpose_key_and_time_only(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pool) pool = pool_new();
    Toll toll = {&(Key){{1}}, 10};
    Id purpose = {{1}};
    Time now = DAYS(20000);
    g_autoptr(json_t) refusal =
        json_loads(proof_check(toll, purpose, NULL, now, pool).body, 0, NULL);
    char *proof = pool_adopt(pool, prover_solve(refusal));
    toll.bits = 24;
    assert_int_equal(proof_check(toll, purpose, proof, now + PROOF_LIFE - 1, pool).status, 0);
    assert_fault(toll, purpose, proof, now + PROOF_LIFE, "expired");
    assert_fault(toll, (Id){{2}}, proof, now, "not given for this");
    assert_fault((Toll){&(Key){{2}}, 10}, purpose, proof, now, "not given for this");
    const char *challenge = proof_challenge(proof, pool);
    const char *const malformed[] = {"", ".", pool_printf(pool, "%.39s!.1", challenge),
                                     pool_printf(pool, "%s.%030d", challenge, 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        assert_fault(toll, purpose, malformed[i], now, "a dot and a number");

    /* The solver counts up, so no smaller number does the work. */
    for (gint64 n = g_ascii_strtoll(strchr(proof, '.') + 1, NULL, 10); n-- > 0;)
        assert_fault(toll, purpose, pool_printf(pool, "%s.%ld", challenge, n), now, "not solve");
    assert_fault(toll, purpose, pool_printf(pool, "%.39sA.0", challenge), now, "not given");
}

static int bits_at(Demand *demand, int per_second, Time *now)
{
    int bits = 0;
    for (int i = 0; i < per_second * 30; i++)
        bits = proof_bits(demand, 8, 20, *now += SECONDS(1) / per_second);
    return bits;
}

static void the_work_rises_with_the_joins_and_falls_again(void **state G_GNUC_UNUSED)
{
    Demand demand = {0};
    Time now = 0;
    assert_int_equal(bits_at(&demand, 1, &now), 8);
    assert_int_equal(bits_at(&demand, 25, &now), 16);
    assert_int_equal(bits_at(&demand, 1000, &now), 20);
    assert_int_equal(proof_bits(&demand, 8, 20, now + MINUTES(1)), 8);
}

static Lodger *arrive(Census *census, Lodger *lodger, const char *peer)
{
    census_add(census, lodger, address(peer));
    census_set_idle(lodger, true);
    Lodger *surplus = census_surplus(lodger);
    if (surplus)
        census_remove(census, surplus);
    return surplus;
}

static void the_longest_idle_makes_room_and_a_neighbour_first(void **state G_GNUC_UNUSED)
{
    Census *census = census_new(5, 2, (Networks){&(Network){address("10.0.0.1"), 128}, 1});
    Lodger lodgers[8] = {0};
    for (int i = 0; i < 5; i++)
        assert_null(arrive(census, &lodgers[i], i < 3 ? "10.0.0.1" : "192.0.2.1"));
    assert_ptr_equal(arrive(census, &lodgers[5], "192.0.2.1"), &lodgers[3]);
    census_set_idle(&lodgers[0], false);
    census_set_idle(&lodgers[1], true);
    assert_ptr_equal(arrive(census, &lodgers[6], "192.0.2.2"), &lodgers[2]);
    for (int i = 0; i < 7; i++)
        census_set_idle(&lodgers[i], false);
    assert_null(arrive(census, &lodgers[7], "192.0.2.1"));
    for (int i = 0; i < 8; i++)
        census_remove(census, &lodgers[i]);
    census_free(census);
}

static const Action reading = {.method = "GET"}, joining = {.method = "POST", .needs_proof = true};

static void keep_verdict(void *status, Call *call)
{
    *(int64_t *)status = call->verdict.status;
    call_free(call);
}

static int64_t last_status;

static int64_t knock(Bouncer *bouncer, const Action *action, Actor actor, size_t open_calls)
{
    Call *call = call_new();
    call->route.action = action;
    call->client = address("192.0.2.1");
    call->actor = actor;
    call->is_known = true;
    bouncer_admit(bouncer, call, open_calls);
    return last_status;
}

static Bouncer *usual_bouncer(Config *config, Pool *pool)
{
    g_autoptr(GKeyFile) empty = g_key_file_new();
    assert_true(limits_read(empty, pool, &config->limits, NULL));
    return bouncer_new(config, NULL, keep_verdict, &last_status);
}

static void two_thousand_phones_on_one_wifi_all_join_at_once(void **state G_GNUC_UNUSED)
{
    enum { PHONES = 2000, FILES_AND_POLLS = 20, POLLS_WITH_LINK = 5 };
    g_autoptr(Pool) pool = pool_new();
    Config config = {0};
    Bouncer *bouncer = usual_bouncer(&config, pool);
    Actor diner = {.role = ROLE_DINER, .id = {{[15] = 1}}};
    for (int phone = 0; phone < PHONES; phone++) {
        memcpy(diner.id.bytes, &phone, sizeof phone);
        for (int i = 0; i < FILES_AND_POLLS + 2; i++)
            assert_int_equal(knock(bouncer, i < 2 ? &joining : &reading, ACTOR_ANYONE, 0), 0);
        for (int i = 0; i < POLLS_WITH_LINK + 2; i++)
            assert_int_equal(knock(bouncer, i < 2 ? &joining : &reading, diner, 0), 0);
    }
    assert_true(config.limits.address_connections >= PHONES);
    assert_true(config.limits.address_requests >= PHONES);

    int flood = 0;
    while (flood < 1000000 && !knock(bouncer, &joining, ACTOR_ANYONE, 0))
        flood++;
    assert_int_equal(last_status, 429);
    assert_int_equal(knock(bouncer, &reading, ACTOR_ANYONE, 0), 0);
    assert_int_equal(knock(bouncer, &joining, diner, 0), 0);
    bouncer_free(bouncer);
}

static void guests_leave_room_for_the_calls_of_staff(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pool) pool = pool_new();
    Config config = {0};
    Bouncer *bouncer = usual_bouncer(&config, pool);
    assert_int_equal(knock(bouncer, &reading, ACTOR_ANYONE, 10000), 503);
    assert_int_equal(knock(bouncer, &reading, ACTOR_OWNER, 14999), 0);
    assert_int_equal(knock(bouncer, &reading, ACTOR_OWNER, 15000), 503);
    bouncer_free(bouncer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_client_is_the_rightmost_address_that_is_no_proxy),
        cmocka_unit_test(an_ipv6_subscriber_is_a_64_and_a_mapped_one_is_ipv4),
        cmocka_unit_test(a_bucket_says_truly_how_long_to_wait),
        cmocka_unit_test(a_million_visitors_pass_and_hide_no_heavy_user),
        cmocka_unit_test(a_proof_is_good_for_its_purpose_key_and_time_only),
        cmocka_unit_test(the_work_rises_with_the_joins_and_falls_again),
        cmocka_unit_test(the_longest_idle_makes_room_and_a_neighbour_first),
        cmocka_unit_test(two_thousand_phones_on_one_wifi_all_join_at_once),
        cmocka_unit_test(guests_leave_room_for_the_calls_of_staff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
