#include "tests/support/load.h"

#include "model/json.h"
#include "tests/support/wires.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

typedef struct {
    Load load;
    Venue *venue;
    Wires *wires;
    GString *path, *body, *request;
    GRand *random;
    GArray *latencies;
    size_t sent;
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

static void send_request(Generator *self, double due)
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
    wires_send(self->wires, self->request, NULL, due);
}

static bool is_stopped(const Load *load)
{
    return load->stop && *load->stop;
}

/* Sends what is due, and returns the seconds until more is: infinity if only an answer can tell. */
static double send_due(Generator *self)
{
    double rate = self->load.per_second;
    while (wires_idle(self->wires) && !is_stopped(&self->load) && self->sent < self->load.count) {
        double now = load_clock(),
               due = rate > 0 ? self->started_at + (double)self->sent / rate : now;
        if (due >= self->ends_at || due > now)
            return due >= self->ends_at ? INFINITY : due - now;
        send_request(self, due);
    }
    return INFINITY;
}

static void hear(void *context, Heard heard)
{
    Generator *self = context;
    double latency = load_clock() - heard.sent_at;
    g_array_append_val(self->latencies, latency);
    self->result.created += heard.status == 201;
    send_due(self);
}

static void measure(Generator *self)
{
    double cpu_before = load_cpu_seconds(self->venue->server->pid);
    self->started_at = load_clock();
    self->ends_at = self->started_at + (double)self->load.seconds;
    for (double pause; isfinite(pause = send_due(self)) || self->latencies->len < self->sent;)
        wires_hear(self->wires, pause, hear, self);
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
    g_autoptr(Wires) wires = wires_open(venue, load.connections);
    load.token = load.token ? load.token : venue->owner_token;
    Generator self = {.load = load,
                      .venue = venue,
                      .wires = wires,
                      .path = path,
                      .body = body,
                      .request = request,
                      .random = random,
                      .latencies = latencies};
    measure(&self);
    return self.result;
}

double load_megabytes(GPid process, const char *label)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process), *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, label) : NULL;
    check(line, "read a process's memory");
    return g_ascii_strtod(line + strlen(label), NULL) * 1024 / 1e6;
}

double load_peak_megabytes(Venue *venue)
{
    return load_megabytes(venue->server->pid, "VmHWM:");
}

double load_file_megabytes(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size / 1e6 : 0;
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
