/* From a key press to the last byte of its redraw, on the screens of every role at the large arena:
 * online, and then offline with a long queue. Roles that are given as arguments limit it to those.
 */
#include "tests/screens/tours.h"
#include "tests/screens/typist.h"
#include "tests/support/cashier.h"
#include "tests/support/load.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { TARGET_MS = 5, TARGET_BYTES = 2000, STREAM_BIDS = 4000, BIDS_A_SECOND = 1000 };

static double quantile(const GArray *strokes, size_t offset, double share)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < strokes->len; i++)
        g_array_append_vals(values, G_STRUCT_MEMBER_P(&g_array_index(strokes, Stroke, i), offset),
                            1);
    return load_quantile(values, share);
}

#define QUANTILE(strokes, member, share) quantile(strokes, offsetof(Stroke, member), share)

static void report(const char *name, const GArray *strokes, bool moves)
{
    printf("  %-32s %5u %6.1f %6.1f %6.1f %7.1f %7.1f", name, strokes->len,
           QUANTILE(strokes, redraw_ms, 0.5), QUANTILE(strokes, redraw_ms, 0.99),
           QUANTILE(strokes, redraw_ms, 1), QUANTILE(strokes, cpu_ms, 0.99),
           QUANTILE(strokes, done_ms, 1));
    if (moves)
        printf(" %6.0f %6.0f", QUANTILE(strokes, bytes, 0.5), QUANTILE(strokes, bytes, 1));
    bool is_over = QUANTILE(strokes, redraw_ms, 0.99) > TARGET_MS ||
                   (moves && QUANTILE(strokes, bytes, 1) > TARGET_BYTES);
    puts(is_over ? "  over" : "");
}

static void walk_leg(Typist *typist, const Leg *leg, GArray *all)
{
    g_autoptr(GArray) strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
    g_auto(GStrv) keys = g_strsplit(leg->keys, " ", -1);
    for (guint i = 0, count = g_strv_length(keys); i < count * (guint)leg->times; i++) {
        g_auto(GStrv) parts = g_strsplit(keys[i % count], "=", 2);
        const char *cue = parts[1] ? g_strdelimit(parts[1], "_", ' ') : NULL;
        if (parts[0][0] == '~')
            typist_send(typist, parts[0] + 1);
        else
            g_array_append_vals(strokes, (Stroke[]){typist_press(typist, parts[0], cue)}, 1);
    }
    g_array_append_vals(all, strokes->data, strokes->len);
    if (strokes->len)
        report(leg->name, strokes, leg->flags & LEG_MOVES);
}

static void walk(Typist *typist, const char *title, const Leg *tour, unsigned left_out)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Stroke));
    printf("%-34s  keys median    p99  worst CPU p99 outcome  bytes   most\n", title);
    for (const Leg *leg = tour; leg->name; leg++)
        if (!(leg->flags & left_out))
            walk_leg(typist, leg, all);
    report("all", all, false);
}

static Typist *sit_down(Arena *arena, Duty duty, bool is_online)
{
    Typist *typist = typist_start(arena->venue, arena->terminals[duty]);
    if (duty == KIOSK)
        typist_await(typist, is_online ? "Touch" : "Offline");
    else
        typist_await(typist, is_online ? "ONLINE" : "OFFLINE");
    typist_watch(typist, 1000);
    return typist;
}

static void tour(Arena *arena, Duty duty, const Leg *legs, bool is_online)
{
    Typist *typist = sit_down(arena, duty, is_online);
    walk(typist,
         venue_text(arena->venue, "%s, %s", arena_roles[duty],
                    is_online ? "online" : "10,000 queued"),
         legs, is_online ? LEG_OFFLINE : LEG_ONLINE);
    typist_stop(typist);
}

static void *stream_bids(void *arena)
{
    arena_bid(arena, STREAM_BIDS, BIDS_A_SECOND);
    return NULL;
}

/* A redraw may be a bid's, so here the time that counts is the outcome's. */
static void type_during_bids(Arena *arena)
{
    static const Leg legs[] = {{"board: type a lot", "0=no_such BSpace=!no_such", 100, 0}, {0}};
    Typist *typist = sit_down(arena, DESK, true);
    GThread *stream = g_thread_new("bids", stream_bids, arena);
    walk(typist, "auction, 1,000 bids a second", legs, 0);
    g_thread_join(stream);
    typist_stop(typist);
}

/* On a site of its own, since staff lock every terminal. */
static void tour_with_staff(void)
{
    Arena arena = arena_new(false);
    VENUE_EXPECT(arena.venue, 201, .path = "/staff",
                 .body = "{\"name\":\"Kim\",\"pin\":\"2468\",\"supervisor\":true}");
    arena_enrol(&arena, TILL);
    tour(&arena, TILL, tour_of_pin_pad, true);
    arena_enrol(&arena, KIOSK);
    tour(&arena, KIOSK, tour_of_kiosk_staff, true);
    venue_free(arena.venue);
}

static void tour_with_cards(void)
{
    void *state;
    cashier_open(&state);
    Cashier *cashier = state;
    Arena arena = {.venue = cashier->venue, .terminals[TILL] = cashier_till(cashier, "tmr_1")};
    tour(&arena, TILL, tour_of_card_reader, true);
    cashier_close(&state);
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    Arena arena = arena_new(true);
    bool wanted[DUTIES];
    printf("Key press to redraw at %dx%d, in ms. The outcome is the longest wait for what a key "
           "asked for.\n",
           PTY_WIDTH, PTY_HEIGHT);
    for (Duty duty = 0; duty < DUTIES; duty++) {
        wanted[duty] = argc == 1 || g_strv_contains((const char *const *)argv, arena_roles[duty]);
        if (!wanted[duty])
            continue;
        arena_enrol(&arena, duty);
        tour(&arena, duty, tours[duty], true);
        if (duty == DESK)
            type_during_bids(&arena);
    }
    venue_stop(arena.venue, SIGTERM);
    for (Duty duty = 0; duty < DUTIES; duty++)
        if (wanted[duty]) {
            arena_queue(&arena, duty);
            tour(&arena, duty, tours[duty], false);
        }
    venue_free(arena.venue);
    tour_with_staff();
    tour_with_cards();
    return 0;
}
