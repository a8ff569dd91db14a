/* How old a price is when it reaches 15,000 TLS watchers of one lot, during 1,000 bids a second.
 *
 * A sample is a bid and a watcher: the time from when the bid was sent, which is before it was
 * acknowledged, until the watcher has its price or a higher one. */
#include "tests/support/cluster.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"

#include <fcntl.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCHERS = 15000, RATE = 1000, RUN_SECONDS = 10, BIDS = RATE * RUN_SECONDS };
enum { SAMPLED_EVERY = 10, MOST_MS = 10000, EVENTS_AT_ONCE = 256 };

/* Between the two processes. */
typedef struct {
    Raising raising;
    _Atomic bool is_watched;
    _Atomic double sent_at[BIDS + 1]; /* by amount */
    uint64_t samples[MOST_MS + 1];    /* by milliseconds */
    uint64_t events;
} Shared;

typedef struct {
    SSL *tls;
    int64_t price;
} Peer;

static void check(bool worked, const char *what)
{
    if (!worked)
        g_error("a watcher cannot %s", what);
}

/* Watchers resume one TLS session, since full handshakes would take longer than all the rest. */
typedef struct {
    int port;
    const char *request;
    SSL_SESSION *session;
} Way;

static SSL_SESSION *new_session(Venue *venue)
{
    g_autoptr(Onlooker) onlooker = onlooker_new(venue, "/auctions", NULL, NULL);
    SSL *tls;
    BIO_get_ssl(onlooker->connection, &tls);
    return SSL_SESSION_dup(SSL_get_session(tls));
}

static void connect_peer(Peer *peer, SSL_CTX *context, Way way, int epoll)
{
    int fd = relay_connect(way.port);
    struct epoll_event interest = {.events = EPOLLIN, .data.ptr = peer};
    *peer = (Peer){.tls = SSL_new(context)};
    check(fd >= 0 && SSL_set_fd(peer->tls, fd) && SSL_set_session(peer->tls, way.session) &&
              SSL_connect(peer->tls) == 1 &&
              SSL_write(peer->tls, way.request, (int)strlen(way.request)) > 0 &&
              fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
              epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &interest) == 0,
          "connect");
}

/* A lot's event is one TLS record. */
static void receive(Shared *shared, Peer *peer)
{
    static const char label[] = "\"price\":";
    do {
        char record[4096];
        int size = SSL_read(peer->tls, record, sizeof record - 1);
        check(size > 0 || SSL_get_error(peer->tls, size) == SSL_ERROR_WANT_READ, "read");
        record[MAX(size, 0)] = '\0';
        const char *found = strstr(record, label);
        if (!found)
            continue;
        int64_t price = g_ascii_strtoll(found + strlen(label), NULL, 10);
        check(price >= peer->price && price <= BIDS, "follow the price");
        double now = load_clock();
        for (int64_t amount = (peer->price / SAMPLED_EVERY + 1) * SAMPLED_EVERY; amount <= price;
             amount += SAMPLED_EVERY) {
            size_t age = (size_t)((now - shared->sent_at[amount]) * 1000);
            shared->samples[MIN(age, MOST_MS)]++;
        }
        peer->price = price;
        shared->events++;
    } while (SSL_has_pending(peer->tls));
}

static void await_price(Shared *shared, int epoll, int64_t price)
{
    for (size_t level = 0; level < WATCHERS;) {
        struct epoll_event events[EVENTS_AT_ONCE];
        int count = epoll_wait(epoll, events, EVENTS_AT_ONCE, VENUE_PATIENCE_SECONDS * 1000);
        check(count > 0, "get the newest price");
        for (int i = 0; i < count; i++) {
            Peer *peer = events[i].data.ptr;
            bool was_behind = peer->price < price;
            receive(shared, peer);
            level += was_behind && peer->price >= price;
        }
    }
}

static void watch(Shared *shared, Way way)
{
    static Peer peers[WATCHERS];
    struct rlimit files;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set1_groups_list(context, "X25519");
    SSL_CTX_set_read_ahead(context, 1);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    int epoll = epoll_create1(0);
    for (size_t i = 0; i < WATCHERS; i++)
        connect_peer(&peers[i], context, way, epoll);
    await_price(shared, epoll, 1);
    shared->events = 0;
    shared->is_watched = true;
    await_price(shared, epoll, BIDS);
}

static void write_bid(const void *context, size_t n, GString *path, GString *body)
{
    Shared *shared = (Shared *)context;
    shared->sent_at[n + 1] = load_clock();
    rostrum_write_raise(&shared->raising, n, path, body);
}

/* Rounded up to a millisecond. */
static size_t quantile(const Shared *shared, double share)
{
    const double all = (double)WATCHERS * BIDS / SAMPLED_EVERY;
    size_t age = 0;
    for (uint64_t within = 0; (double)within < share * all && age <= MOST_MS; age++)
        within += shared->samples[age];
    return age;
}

int main(int argc, char **argv)
{
    bool on_postgres = argc > 1 && g_str_equal(argv[1], "postgresql");
    g_autoptr(Cluster) cluster = on_postgres ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    venue_site(venue, "gala");
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_assert_true(shared != MAP_FAILED);
    shared->raising =
        (Raising){rostrum_lot(venue, clock_now() + DAYS(1), ""), rostrum_bidder(venue, "")};
    const char *request =
        venue_text(venue,
                   "GET /v1/sites/gala/auctions/%s/events HTTP/1.1\r\n"
                   "Host: localhost\r\nAuthorization: Bearer %s\r\n\r\n",
                   shared->raising.lot, venue_string(scene_token(venue, "kiosk"), "token"));
    Way way = {venue->port, request, new_session(venue)};
    pid_t child = fork();
    if (!child) {
        watch(shared, way);
        _exit(0);
    }
    SSL_SESSION_free(way.session);
    int status;
    while (!shared->is_watched) {
        g_assert_cmpint(waitpid(child, &status, WNOHANG), ==, 0);
        g_usleep(10000);
    }
    LoadResult bids = load_run(venue, (Load){.connections = 64,
                                             .count = BIDS,
                                             .seconds = VENUE_PATIENCE_SECONDS,
                                             .per_second = RATE,
                                             .write = write_bid,
                                             .context = shared});
    g_assert_true(waitpid(child, &status, 0) == child && status == 0);
    printf("%d TLS watchers of one lot, %.0f bids a second (%zu led), on %s\n"
           "  from a bid's sending to a watcher: median %zu ms, p99 %zu ms, longest %zu ms\n"
           "  the bids: median %.1f ms, p99 %.1f ms\n"
           "  the server: %.0f events a second, %.0f%% of a core, %.0f MB at most\n",
           WATCHERS, BIDS / bids.seconds, bids.created, on_postgres ? "PostgreSQL" : "SQLite",
           quantile(shared, 0.5), quantile(shared, 0.99), quantile(shared, 1), bids.median_ms,
           bids.p99_ms, (double)shared->events / bids.seconds,
           bids.server_cpu_seconds * 100 / bids.seconds, load_peak_megabytes(venue));
    return 0;
}
