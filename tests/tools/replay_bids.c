/* Replays bid histories through the rules, with proxy bidding and the standard ladder, and says how
 * many end at their price. It takes a CSV file without quotes, whose lines are in time order:
 *
 *     auction,starting_price,bidder,maximum,closing_price */
#include "tests/support/rig_auction.h"

#include <stdio.h>

enum { AUCTION, STARTING_PRICE, BIDDER, MAXIMUM, CLOSING_PRICE, COLUMNS };

static Money money_in(const char *text)
{
    return g_ascii_strtoll(text, NULL, 10);
}

static RigBidder bidder_named(GHashTable *bidders, const char *name)
{
    if (!g_hash_table_contains(bidders, name)) {
        RigBidder bidder = rig_bidder(name);
        g_hash_table_insert(bidders, (char *)name, pool_copy(rig.pool, &bidder, sizeof bidder));
    }
    return *(RigBidder *)g_hash_table_lookup(bidders, name);
}

static void count(json_t *verdicts, Answer answer)
{
    const char *code = verdict_is_accepted(answer.verdict) ? "led" : rig_text(answer, "code");
    if (!verdict_is_accepted(answer.verdict) && !rig_json(answer, "recorded"))
        printf("refused: %s\n", rig_text(answer, "detail"));
    json_object_set_new(verdicts, code,
                        json_integer(json_integer_value(json_object_get(verdicts, code)) + 1));
}

static bool closes_at_its_price(const char *lot, char **cells)
{
    rig_run_out(lot);
    Answer closed = rig_get_lot(lot);
    if (g_str_equal(rig_text(closed, "outcome"), "sold") &&
        rig_number(closed, "price") == money_in(cells[CLOSING_PRICE]))
        return true;
    printf("auction %s is %s at %s, not %s\n", cells[AUCTION], rig_text(closed, "outcome"),
           rig_text(closed, "price"), cells[CLOSING_PRICE]);
    return false;
}

static bool replay(const GPtrArray *records)
{
    g_autoptr(GHashTable) bidders = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_t) verdicts = json_object();
    const char *lot = NULL;
    int lots = 0, right = 0;
    for (guint i = 0; i < records->len; i++) {
        char **cells = records->pdata[i];
        lot = lot ? lot : rig_lot(money_in(cells[STARTING_PRICE]), PROXY);
        count(verdicts,
              rig_bid(lot, bidder_named(bidders, cells[BIDDER]), money_in(cells[MAXIMUM])));
        if (i + 1 < records->len &&
            g_str_equal(((char **)records->pdata[i + 1])[AUCTION], cells[AUCTION]))
            continue;
        lots++;
        right += closes_at_its_price(lot, cells);
        lot = NULL;
    }
    const char *tally = pool_adopt(rig.pool, json_dumps(verdicts, JSON_SORT_KEYS));
    printf("%d of %d auctions ended at their price\n%u bids: %s\n", right, lots, records->len,
           tally);
    return lots && right == lots;
}

int main(int argc, char **argv)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &text, NULL, &error)) {
        fprintf(stderr, "%s\n", error ? error->message : "usage: replay_bids FILE.csv");
        return 2;
    }
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 1; lines[0] && lines[i]; i++) {
        char **cells = g_strsplit(g_strchomp(lines[i]), ",", -1);
        g_ptr_array_add(records, cells);
        if (g_strv_length(cells) != COLUMNS) {
            fprintf(stderr, "Line %u must have %d columns.\n", i + 1, COLUMNS);
            return 2;
        }
    }
    rig_setup(NULL);
    bool all_right = replay(records);
    return rig_teardown(NULL) || !all_right;
}
