#include "site/token.h"
#include "site/terminal.h"
#include "tests/support/rig_test.h"

static Answer create_token(void)
{
    return rig_call(&token_create,
                    "{'name':'Web','role':'box-office','expires_at':'2027-03-01T13:00:00Z'}");
}

static Answer invite(void)
{
    return rig_call(&terminal_create, "{'name':'Foyer','role':'door','link_seconds':60}");
}

static Answer enrol(Answer invited, const char *token)
{
    g_autofree char *key = secret_encode((Bytes){rig.key.bytes, SECRET_PUBLIC_KEY_SIZE});
    Mutation *enrolment = rig_mutation(&terminal_enrol, "{'token_hash':'%s','public_key':'%s'}",
                                       id_text(secret_token_hash(token)).text, key);
    enrolment->actor = *rig_authenticate(rig_revealed(invited));
    return rig_run(enrolment);
}

static bool store_holds(const char *text)
{
    g_autofree char *bytes = NULL;
    gsize size;
    assert_true(g_file_get_contents(rig_backup(rig.path), &bytes, &size, NULL));
    return memmem(bytes, size, text, strlen(text));
}

static void neither_rows_nor_receipts_hold_a_secret(void **state G_GNUC_UNUSED)
{
    const char *secrets[] = {rig_revealed(create_token()), rig_revealed(invite())};
    assert_true(store_holds("Foyer"));
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++) {
        assert_non_null(rig_authenticate(secrets[i]));
        assert_false(store_holds(secrets[i] + strlen(RIG_SITE ".")));
    }
}

static void a_token_works_until_the_instant_it_expires(void **state G_GNUC_UNUSED)
{
    const char *token = rig_revealed(create_token());
    assert_null(rig_authenticate(RIG_SITE ".unknown"));
    rig.now += HOURS(1) - 1;
    assert_non_null(rig_authenticate(token));
    rig.now++;
    assert_null(rig_authenticate(token));
}

static void a_token_may_do_only_what_its_role_may(void **state G_GNUC_UNUSED)
{
    Mutation *hold = rig_mutation(&order_hold, "{'show':'%s','quantity':1}", rig_show(5));
    Mutation *change = rig_mutation(&site_change, "{'name':'Mine'}");
    hold->actor = change->actor = *rig_authenticate(rig_revealed(create_token()));
    assert_accepted(rig_run(hold));
    assert_refused(rig_run(change), "forbidden");
}

static void a_revoked_token_is_refused_and_others_go_on(void **state G_GNUC_UNUSED)
{
    Answer revoked = create_token(), kept = create_token();
    assert_accepted(rig_call(&token_revoke, "{'id':'%s'}", rig_text(revoked, "id")));
    assert_null(rig_authenticate(rig_revealed(revoked)));
    assert_non_null(rig_authenticate(rig_revealed(kept)));
}

static void
a_mutation_id_that_is_used_again_does_not_reveal_the_first_ones_token(void **state G_GNUC_UNUSED)
{
    Answer first = create_token();
    Mutation *second = rig_mutation(&token_create, "{'name':'Other','role':'manager'}");
    second->id = first.mutation;
    assert_refused(rig_run(second), "exists");
}

static void a_link_enrols_one_terminal_which_may_ask_twice(void **state G_GNUC_UNUSED)
{
    Answer invited = invite();
    assert_int_equal(rig_authenticate(rig_revealed(invited))->role, ROLE_INVITED);
    assert_field(enrol(invited, "kino.first"), "state", "enrolled");
    assert_field(enrol(invited, "kino.first"), "state", "enrolled");
    assert_refused(enrol(invited, "kino.second"), "link_used");
    assert_int_equal(rig_authenticate("kino.first")->role, ROLE_DOOR);
    assert_null(rig_authenticate("kino.second"));
}

static void a_link_expires_but_its_terminal_does_not(void **state G_GNUC_UNUSED)
{
    Answer invited = invite();
    assert_accepted(enrol(invited, "kino.first"));
    rig.now += SECONDS(60);
    assert_null(rig_authenticate(rig_revealed(invited)));
    assert_non_null(rig_authenticate("kino.first"));
}

static void revoking_a_terminal_ends_its_token_and_its_link(void **state G_GNUC_UNUSED)
{
    Answer invited = invite();
    assert_accepted(enrol(invited, "kino.first"));
    assert_accepted(rig_call(&terminal_revoke, "{'id':'%s'}", rig_text(invited, "id")));
    assert_null(rig_authenticate("kino.first"));
    assert_null(rig_authenticate(rig_revealed(invited)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(neither_rows_nor_receipts_hold_a_secret),
        RIG_TEST(a_token_works_until_the_instant_it_expires),
        RIG_TEST(a_token_may_do_only_what_its_role_may),
        RIG_TEST(a_revoked_token_is_refused_and_others_go_on),
        RIG_TEST(a_mutation_id_that_is_used_again_does_not_reveal_the_first_ones_token),
        RIG_TEST(a_link_enrols_one_terminal_which_may_ask_twice),
        RIG_TEST(a_link_expires_but_its_terminal_does_not),
        RIG_TEST(revoking_a_terminal_ends_its_token_and_its_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
