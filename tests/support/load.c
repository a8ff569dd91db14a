#include "tests/support/load.h"

#include "model/json.h"

#include <math.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum { EVENTS_AT_ONCE = 256, RECORD_BYTES = 16 << 10 };

typedef struct {
    SSL *tls;
    GString *reply;
    double sent_at;
} Connection;

typedef struct {
    Load load;
    Venue *venue;
    int epoll;
    GString *path, *body, *request;
    GRand *random;
    GArray *latencies;
    size_t sent;
    GQueue idle; /* of Connection */
    double started_at, ends_at;
    LoadResult result;
} Generator;

static void check(bool worked, const char *what)
{
    if (!worked)
        g_error("the load generator cannot %s", what);
}

static double read_clock(clockid_t clock)
{
    struct timespec time;
    check(clock_gettime(clock, &time) == 0, "read a clock");
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double load_clock(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double load_cpu_seconds(GPid process)
{
    clockid_t clock;
    check(clock_getcpuclockid(process, &clock) == 0, "find the server");
    return read_clock(clock);
}

static int compare_values(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double load_quantile(GArray *values, double share)
{
    g_array_sort(values, compare_values);
    return g_array_index(values, double, (size_t)(share * (values->len - 1)));
}

static void open_connection(Generator *self, SSL_CTX *context, Connection *connection)
{
    struct sockaddr_in server = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)self->venue->port),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct timeval patience = {.tv_sec = VENUE_PATIENCE_SECONDS};
    struct epoll_event interest = {.events = EPOLLIN, .data.ptr = connection};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    *connection = (Connection){.tls = SSL_new(context), .reply = g_string_new(NULL)};
    check(fd >= 0 && setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) == 0 &&
              setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience) == 0 &&
              connect(fd, (struct sockaddr *)&server, sizeof server) == 0 &&
              SSL_set_fd(connection->tls, fd) && SSL_connect(connection->tls) == 1 &&
              epoll_ctl(self->epoll, EPOLL_CTL_ADD, fd, &interest) == 0,
          "connect");
}

static void close_connection(Connection *connection)
{
    close(SSL_get_fd(connection->tls));
    SSL_free(connection->tls);
    g_string_free(connection->reply, TRUE);
}

static void send_request(Generator *self, Connection *connection)
{
    self->load.write(self->load.context, self->sent++, g_string_truncate(self->path, 0),
                     g_string_truncate(self->body, 0));
    bool is_whole = g_str_has_prefix(self->path->str, "/v1");
    g_string_printf(self->request,
                    "POST %s%s%s HTTP/1.1\r\nHost: localhost\r\n"
                    "Authorization: Bearer %s\r\nIdempotency-Key: %08x%08x%08x%08x\r\n"
                    "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                    is_whole ? "" : "/v1/sites/", is_whole ? "" : self->venue->site,
                    self->path->str, self->load.token, g_rand_int(self->random),
                    g_rand_int(self->random), g_rand_int(self->random), g_rand_int(self->random),
                    self->body->len, self->body->str);
    check(SSL_write(connection->tls, self->request->str, (int)self->request->len) > 0, "send");
}

/* Sends what is due, and returns the seconds until more is: infinity if only an answer can tell. */
static double send_due(Generator *self)
{
    double rate = self->load.per_second;
    while (self->idle.length && self->sent < self->load.count) {
        double now = load_clock(),
               due = rate > 0 ? self->started_at + (double)self->sent / rate : now;
        if (due >= self->ends_at || due > now)
            return due >= self->ends_at ? INFINITY : due - now;
        Connection *connection = g_queue_pop_head(&self->idle);
        connection->sent_at = due;
        send_request(self, connection);
    }
    return INFINITY;
}

static bool is_answered(const GString *reply)
{
    static const char label[] = "Content-Length: ", gap[] = "\r\n\r\n";
    const char *length = strstr(reply->str, label), *head_end = strstr(reply->str, gap);
    return length && head_end &&
           reply->len >= (size_t)(head_end - reply->str) + strlen(gap) +
                             g_ascii_strtoull(length + strlen(label), NULL, 10);
}

static void receive(Generator *self, Connection *connection)
{
    do {
        char record[RECORD_BYTES];
        int size = SSL_read(connection->tls, record, sizeof record);
        check(size > 0 || SSL_get_error(connection->tls, size) == SSL_ERROR_WANT_READ, "receive");
        g_string_append_len(connection->reply, record, MAX(size, 0));
    } while (SSL_has_pending(connection->tls));
    if (!is_answered(connection->reply))
        return;
    double latency = load_clock() - connection->sent_at;
    g_array_append_val(self->latencies, latency);
    if (g_str_has_prefix(connection->reply->str, "HTTP/1.1 201 "))
        self->result.created++;
    g_string_truncate(connection->reply, 0);
    g_queue_push_tail(&self->idle, connection);
    send_due(self);
}

static void measure(Generator *self, Connection *connections)
{
    double cpu_before = load_cpu_seconds(self->venue->server->pid);
    self->started_at = load_clock();
    self->ends_at = self->started_at + (double)self->load.seconds;
    for (size_t i = 0; i < self->load.connections; i++)
        g_queue_push_tail(&self->idle, &connections[i]);
    for (double pause; isfinite(pause = send_due(self)) || self->latencies->len < self->sent;) {
        struct epoll_event events[EVENTS_AT_ONCE];
        int count = epoll_wait(self->epoll, events, EVENTS_AT_ONCE,
                               (int)ceil(MIN(pause, VENUE_PATIENCE_SECONDS) * 1000));
        check(count > 0 || isfinite(pause), "get an answer");
        for (int i = 0; i < count; i++)
            receive(self, events[i].data.ptr);
    }
    g_queue_clear(&self->idle);
    self->result.seconds = load_clock() - self->started_at;
    self->result.server_cpu_seconds = load_cpu_seconds(self->venue->server->pid) - cpu_before;
    self->result.others = self->sent - self->result.created;
    self->result.median_ms = load_quantile(self->latencies, 0.5) * 1000;
    self->result.p99_ms = load_quantile(self->latencies, 0.99) * 1000;
}

LoadResult load_run(Venue *venue, Load load)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) request = g_string_new(NULL);
    g_autoptr(GRand) random = g_rand_new();
    g_autoptr(GArray) latencies = g_array_new(FALSE, FALSE, sizeof(double));
    load.token = load.token ? load.token : venue->owner_token;
    Generator self = {.load = load,
                      .venue = venue,
                      .epoll = epoll_create1(EPOLL_CLOEXEC),
                      .path = path,
                      .body = body,
                      .request = request,
                      .random = random,
                      .latencies = latencies};

    /* The sockets block, so a read must come back after a record that is not an answer. */
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
    SSL_CTX_set_read_ahead(context, 1);
    g_autofree Connection *connections = g_new(Connection, load.connections);
    for (size_t i = 0; i < load.connections; i++)
        open_connection(&self, context, &connections[i]);
    measure(&self, connections);
    for (size_t i = 0; i < load.connections; i++)
        close_connection(&connections[i]);
    SSL_CTX_free(context);
    close(self.epoll);
    return self.result;
}

double load_peak_megabytes(Venue *venue)
{
    const char *line = strstr(
        venue_read(venue, venue_text(venue, "/proc/%d/status", venue->server->pid)), "VmHWM:");
    check(line, "read the server's memory");
    return g_ascii_strtod(line + strlen("VmHWM:"), NULL) * 1024 / 1e6;
}

typedef struct {
    const char *show;
    const int32_t *seats;
    size_t per_order;
} Sales;

static void write_sale(const void *context, size_t n, GString *path, GString *body)
{
    const Sales *sales = context;
    g_string_append_printf(path, "/shows/%s/sales", sales->show);
    g_string_append(body, "{\"tender\":\"cash\",\"seats\":");
    json_write_seats(body, (Seats){sales->seats + n * sales->per_order, sales->per_order});
    g_string_append_c(body, '}');
}

void load_sell(Venue *venue, const char *show, const int32_t *seats, size_t count, size_t per_order)
{
    Load load = {.connections = 64,
                 .count = count / per_order,
                 .seconds = VENUE_PATIENCE_SECONDS,
                 .write = write_sale,
                 .context = &(Sales){show, seats, per_order}};
    check(!count || load_run(venue, load).created * per_order == count, "sell the seats");
}
