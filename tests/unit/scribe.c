/* The thread that writes a replica's long runs of rows. */
#include "terminal/scribe.h"

#include "base/error.h"
#include "tests/support/rig_test.h"

enum { ROWS = 3000, SECOND_TABLE_FROM = 1300 };

static const Table tables[2];
static Row rows[ROWS];

/* Takes the rows only in order and for their own tables. It is full at `room`. */
typedef struct {
    Db db;
    size_t room, written, misplaced, failures;
} Ledger;

static const Table *table_of(size_t row)
{
    return &tables[row >= SECOND_TABLE_FROM];
}

static bool replace_many(Db *db, const Table *table, const Row *const *given, size_t count,
                         GError **error)
{
    Ledger *ledger = (Ledger *)db;
    for (size_t i = 0; i < count; i++, ledger->written++) {
        if (ledger->written == ledger->room) {
            ledger->failures++;
            return error_set(error, ERROR_FULL, "the disk is full");
        }
        ledger->misplaced +=
            given[i] != &rows[ledger->written] || table != table_of(ledger->written);
    }
    return true;
}

static const DbDriver driver = {.replace_many = replace_many};

static bool write_rows(Scribe *scribe, Ledger *ledger, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++)
        scribe_replace(scribe, &ledger->db, table_of(i), &rows[i]);
    assert_int_equal(scribe_is_idle(scribe), count == 0);
    bool written = scribe_finish(scribe, error);
    assert_true(scribe_is_idle(scribe));
    return written;
}

static void a_run_of_any_length_is_written_whole_and_in_order(void **state G_GNUC_UNUSED)
{
    static const size_t counts[] = {0, 1, 511, 512, 513, 1024, SECOND_TABLE_FROM + 1, ROWS};
    Scribe *scribe = scribe_new();
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        Ledger ledger = {.db = {&driver}, .room = ROWS};
        assert_true(write_rows(scribe, &ledger, counts[i], NULL));
        assert_int_equal(ledger.written, counts[i]);
        assert_int_equal(ledger.misplaced, 0);
    }
    scribe_free(scribe);
}

/* SQLite may have ended the transaction, and would commit each later row by itself. */
static void a_failure_ends_its_run_and_spares_the_next(void **state G_GNUC_UNUSED)
{
    Scribe *scribe = scribe_new();
    g_autoptr(GError) error = NULL;
    Ledger full = {.db = {&driver}, .room = 600}, roomy = {.db = {&driver}, .room = ROWS};
    assert_false(write_rows(scribe, &full, ROWS, &error));
    assert_true(g_error_matches(error, USHER_ERROR, ERROR_FULL));
    assert_int_equal(full.failures, 1);
    assert_true(write_rows(scribe, &roomy, ROWS, NULL));
    assert_int_equal(roomy.written, ROWS);
    scribe_free(scribe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_any_length_is_written_whole_and_in_order),
        cmocka_unit_test(a_failure_ends_its_run_and_spares_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
