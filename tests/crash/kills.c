/* Kills the real server, and real terminals, at moments that follow from a seed. */
#include "tests/crash/books.h"
#include "tests/crash/crash.h"
#include "tests/support/wires.h"

#include <stdio.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

/* A site lasts for so many rounds, so that checking all of it stays quick. */
enum { ROUNDS_A_SITE = 25, CONNECTIONS = 8, MOST_ANSWERS = 120, MOST_UNTIL_CHECKPOINT = 400 };

typedef struct {
    Deed deed;
    Request request;
    const char *id; /* once it is acknowledged */
} Ask;

static struct {
    Ordeal ordeal;
    GRand *random;
    Books *books;
    Venue *venue;
    GPtrArray *unanswered; /* of Ask */
    Ask last_acknowledged;
    int answers;
    gint64 start_takes, command_takes; /* lately, in microseconds */
    int in_checkpoint, in_start, terminals, resent;
} trial;

static int pick(int count)
{
    return g_rand_int_range(trial.random, 0, count);
}

static void send_one(Wires *wires)
{
    Ask *ask = g_new0(Ask, 1);
    ask->deed = (Deed)pick(DEEDS);
    ask->request = books_request(trial.books, ask->deed);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "POST /v1/sites/%s%s HTTP/1.1\r\nHost: localhost\r\n"
                    "Authorization: Bearer %s\r\nIdempotency-Key: %s\r\n"
                    "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                    trial.venue->site, ask->request.path, trial.venue->owner_token,
                    ask->request.key, strlen(ask->request.body), ask->request.body);
    g_ptr_array_add(trial.unanswered, ask);
    wires_send(wires, text, ask, 0);
}

static void hear(void *context G_GNUC_UNUSED, Heard heard)
{
    Ask *ask = heard.tag;
    ask->id = books_hear(trial.books, ask->deed, heard.status, heard.body);
    if (ask->id)
        trial.last_acknowledged = *ask;
    trial.answers++;
    g_ptr_array_remove(trial.unanswered, ask);
}

static bool has_ended(const Run *run)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)run->pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid;
}

static const Run *end_terminal(Run *run, bool kills)
{
    venue_finish(trial.venue, run, kills ? SIGKILL : 0);
    trial.terminals += run->status == 128 + SIGKILL;
    return run;
}

static void let_run_within(gint64 microseconds)
{
    g_usleep((gulong)(g_rand_double(trial.random) * (double)microseconds));
}

/* Only a checkpoint writes to SQLite's main file. */
static int watch_for_checkpoint(void)
{
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    const char *store = venue_text(trial.venue, "%s/usherd.db", trial.venue->data);
    assert_true(inotify_add_watch(watch, store, IN_MODIFY) >= 0);
    return watch;
}

static void kill_under_load(Deed deed)
{
    int watch = pick(4) == 0 && !trial.venue->store ? watch_for_checkpoint() : -1;
    int wanted = watch < 0 ? 1 + pick(MOST_ANSWERS) : MOST_UNTIL_CHECKPOINT;
    bool kills_terminal = pick(2), is_checkpointing = false;
    Run *terminal = books_start_terminal(trial.books, deed);
    let_run_within(trial.command_takes / 2);
    g_autoptr(Wires) wires = wires_open(trial.venue, CONNECTIONS);
    gint64 heard_at = g_get_monotonic_time();
    for (trial.answers = 0;;) {
        while (wires_idle(wires))
            send_one(wires);
        if (trial.answers >= wanted || is_checkpointing)
            break;
        wires_hear(wires, 0.001, hear, NULL);
        heard_at = wires_idle(wires) ? g_get_monotonic_time() : heard_at;
        assert_true(g_get_monotonic_time() - heard_at <
                    VENUE_PATIENCE_SECONDS * G_TIME_SPAN_SECOND);
        is_checkpointing = watch >= 0 && read(watch, (char[256]){0}, 256) > 0;
        if (has_ended(terminal)) {
            books_hear_terminal(trial.books, deed, end_terminal(terminal, false));
            terminal = books_start_terminal(trial.books, deed);
        }
    }
    let_run_within(is_checkpointing ? 0 : 2000);
    assert_int_equal(venue_stop(trial.venue, SIGKILL), 128 + SIGKILL);
    books_hear_terminal(trial.books, deed, end_terminal(terminal, kills_terminal));
    trial.in_checkpoint += is_checkpointing;
    if (watch >= 0)
        close(watch);
}

static void work_offline(Deed deed)
{
    Run *terminal = books_start_terminal(trial.books, deed);
    bool kills = pick(2);
    let_run_within(kills ? trial.command_takes : 0);
    books_hear_terminal(trial.books, deed, end_terminal(terminal, kills));
}

static void restart(void)
{
    Venue *venue = trial.venue;
    if (pick(3) == 0) {
        venue->server = VENUE_SPAWN(venue, "usherd", "serve", "--data", venue->data, "--listen",
                                    venue_text(venue, "127.0.0.1:%d", venue->port));
        let_run_within(trial.start_takes);
        assert_int_equal(venue_stop(venue, SIGKILL), 128 + SIGKILL);
        trial.in_start += !strstr(venue->server->err, "listening");
    }
    gint64 began = g_get_monotonic_time();
    venue_start(venue);
    trial.start_takes = g_get_monotonic_time() - began;
}

static void send_again(void)
{
    for (guint i = 0; i < trial.unanswered->len; i++, trial.resent++) {
        const Ask *ask = trial.unanswered->pdata[i];
        Reply reply = venue_call(trial.venue, ask->request);
        books_hear(trial.books, ask->deed, reply.status, reply.text);
    }
    g_ptr_array_set_size(trial.unanswered, 0);
    const Ask *old = &trial.last_acknowledged;
    if (old->id)
        assert_string_equal(venue_string(venue_expect(trial.venue, 201, old->request), "id"),
                            old->id);
}

static void sync_terminal(Till till)
{
    if (pick(3) == 0) {
        Run *sync = VENUE_SPAWN(trial.venue, "usher", "sync", "--data", till.folder);
        let_run_within(trial.command_takes);
        end_terminal(sync, true);
    }
    gint64 began = g_get_monotonic_time();
    scene_sync(trial.venue, till);
    trial.command_takes = g_get_monotonic_time() - began;
}

static void play_round(Deed deed)
{
    kill_under_load(deed);
    work_offline(deed);
    restart();
    send_again();
    sync_terminal(trial.books->tills[deed]);
    books_check(trial.books);
}

/* Returns how many things were acknowledged. */
static int64_t play_site(guint32 seed, int rounds)
{
    g_rand_set_seed(trial.random, seed);
    trial.books = books_open();
    trial.venue = trial.books->venue;
    trial.last_acknowledged = (Ask){0};
    for (int round = 0; round < rounds; round++)
        play_round((Deed)(round % DEEDS));
    int64_t total = trial.books->total;
    books_close(trial.books);
    return total;
}

static void kill_9_loses_nothing_acknowledged(void **state G_GNUC_UNUSED)
{
    Ordeal ordeal = trial.ordeal;
    int64_t began = g_get_monotonic_time(), total = 0;
    for (int done = 0; done < ordeal.rounds; ordeal.seed++) {
        int rounds = MIN(ordeal.rounds - done, ROUNDS_A_SITE);
        total += play_site(ordeal.seed, rounds);
        done += rounds;
        if (ordeal.is_long)
            printf("seed %u held: %d rounds and %d acknowledged in %d s\n", ordeal.seed, done,
                   (int)total, (int)((g_get_monotonic_time() - began) / G_USEC_PER_SEC));
    }
    if (ordeal.is_long)
        printf("%d kills followed a checkpoint's first write, %d more came in start-up, and %d hit "
               "terminals; %d requests were sent again\n",
               trial.in_checkpoint, trial.in_start, trial.terminals, trial.resent);
}

int kills_run(Ordeal ordeal)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(kill_9_loses_nothing_acknowledged)};
    g_autoptr(GRand) random = g_rand_new();
    g_autoptr(GPtrArray) unanswered = g_ptr_array_new_with_free_func(g_free);
    trial.ordeal = ordeal;
    trial.random = random;
    trial.unanswered = unanswered;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
