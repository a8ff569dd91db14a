/* 15,000 TLS watchers of one lot.
 *
 * First, how old a price is when it reaches them during 1,000 bids a second. A sample is a bid and
 * a watcher: the time from when the bid was sent, which is before it was acknowledged, until the
 * watcher has its price or a higher one.
 *
 * Then single prices, in turns with nginx and Nchan, which is handed each event's data for 15,000
 * watchers of its own. The time runs from the request until the last watcher has the price. */
#include "tests/support/cluster.h"
#include "tests/support/nginx.h"
#include "tests/support/onlooker.h"
#include "tests/support/rostrum.h"
#include "tests/support/wires.h"

#include <fcntl.h>
#include <math.h>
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
enum { SINGLES = 15, PAUSE_MS = 250 };

/* Between the two processes. */
typedef struct {
    Raising raising;
    pid_t child;
    _Atomic int64_t level;            /* the price that all have, */
    double level_at;                  /* and since when */
    _Atomic double sent_at[BIDS + 1]; /* by amount */
    uint64_t samples[MOST_MS + 1];    /* by milliseconds */
    _Atomic uint64_t events;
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
        check(price >= peer->price && price <= BIDS + SINGLES, "follow the price");
        double now = load_clock();
        for (int64_t amount = (peer->price / SAMPLED_EVERY + 1) * SAMPLED_EVERY;
             amount <= MIN(price, BIDS); amount += SAMPLED_EVERY) {
            size_t age = (size_t)((now - shared->sent_at[amount]) * 1000);
            shared->samples[MIN(age, MOST_MS)]++;
        }
        peer->price = price;
        shared->events++;
    } while (SSL_has_pending(peer->tls));
}

static void await_price(Shared *shared, const Peer *peers, int epoll, int64_t price)
{
    size_t level = 0;
    for (size_t i = 0; i < WATCHERS; i++)
        level += peers[i].price >= price;
    while (level < WATCHERS) {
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
    shared->level_at = load_clock();
    shared->level = price;
}

static void watch(Shared *shared, Way way)
{
    static Peer peers[WATCHERS];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set1_groups_list(context, "X25519");
    SSL_CTX_set_read_ahead(context, 1);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
    int epoll = epoll_create1(0);
    for (size_t i = 0; i < WATCHERS; i++)
        connect_peer(&peers[i], context, way, epoll);
    await_price(shared, peers, epoll, 1);
    for (int64_t price = BIDS; price <= BIDS + SINGLES; price++)
        await_price(shared, peers, epoll, price);
    /* To close them now would take time from the other server's last turn. */
    pause();
}

static void await_level(Shared *shared, int64_t price)
{
    for (; shared->level < price; g_usleep(10000))
        g_assert_cmpint(waitpid(shared->child, NULL, WNOHANG), ==, 0);
}

static Shared *gather(Venue *venue, const char *path, const char *token)
{
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_assert_true(shared != MAP_FAILED);
    Way way = {venue->port,
               venue_text(venue,
                          "GET /v1/sites/gala%s HTTP/1.1\r\nHost: localhost\r\n"
                          "Accept: text/event-stream\r\nAuthorization: Bearer %s\r\n\r\n",
                          path, token),
               new_session(venue)};
    pid_t child = fork();
    if (!child) {
        watch(shared, way);
        _exit(0);
    }
    shared->child = child;
    SSL_SESSION_free(way.session);
    await_level(shared, 1);
    return shared;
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

static void stream_bids(Venue *venue, Shared *shared)
{
    shared->events = 0;
    LoadResult bids = load_run(venue, (Load){.connections = 64,
                                             .count = BIDS,
                                             .seconds = VENUE_PATIENCE_SECONDS,
                                             .per_second = RATE,
                                             .write = write_bid,
                                             .context = shared});
    await_level(shared, BIDS);
    printf("%d TLS watchers of one lot, %.0f bids a second (%zu led), on %s\n"
           "  from a bid's sending to a watcher: median %zu ms, p99 %zu ms, longest %zu ms\n"
           "  the bids: median %.1f ms, p99 %.1f ms\n"
           "  the server: %.0f events a second, %.0f%% of a core, %.0f MB at most\n",
           WATCHERS, BIDS / bids.seconds, bids.created, venue->store ? "PostgreSQL" : "SQLite",
           quantile(shared, 0.5), quantile(shared, 0.99), quantile(shared, 1), bids.median_ms,
           bids.p99_ms, (double)shared->events / bids.seconds,
           bids.server_cpu_seconds * 100 / bids.seconds, load_peak_megabytes(venue));
}

typedef struct {
    Venue *venue;
    Shared *shared;
    Wires *wires;
    GArray *times, *cpu; /* in ms */
} Side;

static Side side_of(Venue *venue, Shared *shared)
{
    return (Side){venue, shared, wires_open(venue, 1), g_array_new(FALSE, FALSE, sizeof(double)),
                  g_array_new(FALSE, FALSE, sizeof(double))};
}

static void hear(void *context G_GNUC_UNUSED, Heard heard)
{
    g_assert_cmpint(heard.status / 100, ==, 2);
}

static void post(const Side *side, const char *path, const char *body)
{
    g_autofree char *key = g_uuid_string_random();
    g_autoptr(GString) request = g_string_new(NULL);
    g_string_printf(request,
                    "POST /v1/sites/gala%s HTTP/1.1\r\nHost: localhost\r\n"
                    "Authorization: Bearer %s\r\nIdempotency-Key: %s\r\n"
                    "Content-Length: %zu\r\n\r\n%s",
                    path, side->venue->owner_token, key, strlen(body), body);
    wires_send(side->wires, request, NULL, 0);
    while (!wires_idle(side->wires))
        wires_hear(side->wires, INFINITY, hear, NULL);
}

static void time_price(const Side *side, const char *path, const char *body, int64_t price)
{
    g_usleep(PAUSE_MS * 1000UL);
    double cpu = load_cpu_seconds(side->venue->server->pid), sent_at = load_clock();
    post(side, path, body);
    await_level(side->shared, price);
    g_array_append_vals(side->times, &(double){(side->shared->level_at - sent_at) * 1000}, 1);
    g_array_append_vals(side->cpu,
                        &(double){(load_cpu_seconds(side->venue->server->pid) - cpu) * 1000}, 1);
}

static double finish(const char *name, Side side)
{
    double median = load_quantile(side.times, 0.5);
    printf("  %-16s %7.0f %7.0f %7.0f %7.0f %7.0f\n", name, median, load_quantile(side.times, 0),
           load_quantile(side.times, 1), load_quantile(side.cpu, 0.5),
           load_peak_megabytes(side.venue));
    kill(side.shared->child, SIGKILL);
    waitpid(side.shared->child, NULL, 0);
    wires_close(side.wires);
    g_array_unref(side.times);
    g_array_unref(side.cpu);
    return median;
}

static const char *next_data(Venue *venue, Onlooker *onlooker)
{
    return venue_keep(venue, json_dumps(onlooker_next(onlooker).data, JSON_COMPACT));
}

static void compare(Venue *venue, Shared *shared, const char *path, const char *token)
{
    Venue nginx = nginx_start(venue, "load_module /usr/lib/nginx/modules/ngx_nchan_module.so;",
                              "location ~ /events$ { nchan_subscriber; nchan_channel_id lot; }"
                              "location ~ /bids$ { nchan_publisher; nchan_channel_id lot; }");
    g_autoptr(Onlooker) onlooker = onlooker_new(venue, path, token, NULL);
    Side ours = side_of(venue, shared), theirs = side_of(&nginx, NULL);
    post(&theirs, "/bids", next_data(venue, onlooker));
    theirs.shared = gather(&nginx, path, token);
    for (int64_t price = BIDS + 1; price <= BIDS + SINGLES; price++) {
        Request bid = rostrum_bid(venue, shared->raising.lot, shared->raising.bidder, price);
        time_price(&ours, bid.path, bid.body, price);
        time_price(&theirs, bid.path, next_data(venue, onlooker), price);
    }
    printf("One price until all have it, %d times, in ms\n  %-16s %7s %7s %7s %7s %7s\n", SINGLES,
           "", "median", "least", "most", "CPU", "MB");
    double our_median = finish("usherd", ours), their_median = finish("nginx with Nchan", theirs);
    printf("  Usher is %.2f times as fast.\n", their_median / our_median);
}

int main(int argc, char **argv)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    bool on_postgres = argc > 1 && g_str_equal(argv[1], "postgresql");
    g_autoptr(Cluster) cluster = on_postgres ? cluster_new(CLUSTER_BASELINE) : NULL;
    g_autoptr(Venue) venue = venue_new_on(cluster ? cluster->uri : NULL);
    venue_site(venue, "gala");
    Raising raising = {rostrum_lot(venue, clock_now() + DAYS(1), ""), rostrum_bidder(venue, "")};
    const char *path = venue_text(venue, "/auctions/%s/events", raising.lot),
               *token = venue_string(scene_token(venue, "kiosk"), "token");
    Shared *shared = gather(venue, path, token);
    shared->raising = raising;
    stream_bids(venue, shared);
    compare(venue, shared, path, token);
    return 0;
}
