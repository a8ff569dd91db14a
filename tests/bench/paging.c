/* How long a page takes from the request that frees a table to the provider. */
#include "tests/support/diner.h"
#include "tests/support/load.h"

#include <stdio.h>

enum { PAGES = 300 };

int main(void)
{
    void *opened;
    diner_open(&opened);
    Diner *diner = opened;
    const char *table = diner_full_table(diner);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < PAGES; i++) {
        const char *party =
            diner_join(diner, "Aino", venue_text(diner->venue, "'phone':'040 1234%03d'", i));
        int page = fake_server_taken(diner->twilio);
        gint64 asked_at = g_get_monotonic_time();
        diner_free(diner, table);
        VENUE_WAIT(fake_server_taken(diner->twilio) > page);
        assert_contains(fake_server_text(diner->twilio, page, "body"), "your table is ready");
        double milliseconds = (double)(fake_server_time(diner->twilio, page) - asked_at) / 1000;
        g_array_append_val(times, milliseconds);
        diner_do(diner, party, "seat");
    }
    printf("A table is freed, and a fake Twilio has the page, %d times\n"
           "  median %.1f ms, p99 %.1f ms\n",
           PAGES, load_quantile(times, 0.5), load_quantile(times, 0.99));
    return diner_close(&opened);
}
