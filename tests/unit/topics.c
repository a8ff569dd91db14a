/* Finding what a manager sets up by its name. */
#include "setup/topic.h"
#include "tests/support/rig_waitlist.h"

static void each_name_that_a_picker_offers_finds_its_own_row(void **state G_GNUC_UNUSED)
{
    static const char *const given[] = {"Rose", "rosé", "A", "A+", "Bar", "Bar", "★", "♥", "12"};
    for (size_t i = 0; i < G_N_ELEMENTS(given); i++)
        rig_table(given[i], 2, "");
    Txn *txn = rig_begin(ACTOR_OWNER);
    List rows = topic_rows(txn, &table_topic, false);
    const char **names = topic_names(txn, &table_topic);
    size_t found = 0;
    for (size_t i = 0; i < rows.count; i++)
        found += topic_find(txn, &table_topic, names[i], NULL) == rows.items[i];
    bool is_plain = g_strv_contains(names, "12") && g_strv_contains(names, "★");
    rig_end(rig.server);
    assert_int_equal(found, G_N_ELEMENTS(given));
    assert_true(is_plain);
}

static void a_name_without_words_is_found_only_by_itself(void **state G_GNUC_UNUSED)
{
    rig_table("★", 2, "");
    Txn *txn = rig_begin(ACTOR_OWNER);
    const void *star = topic_find(txn, &table_topic, "★", NULL);
    const void *heart = topic_find(txn, &table_topic, "♥", NULL);
    const void *blank = topic_find(txn, &table_topic, "", NULL);
    rig_end(rig.server);
    assert_non_null(star);
    assert_null(heart);
    assert_null(blank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_name_that_a_picker_offers_finds_its_own_row),
        RIG_TEST(a_name_without_words_is_found_only_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
