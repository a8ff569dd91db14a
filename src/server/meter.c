#include "server/meter.h"

#include <stdatomic.h>

enum { BOUNDS = 10, STATUSES = 600, UNROUTED = ROUTE_METRICS + 1, KINDS };

typedef atomic_uint_fast64_t Count;

typedef struct {
    Count buckets[BOUNDS + 1], sum;
} Histogram;

typedef struct {
    int64_t bounds[BOUNDS];
    double per_unit;
} Scale;

static const Scale durations = {
    {500, 1000, 2500, 10000, 25000, 100000, 250000, 1000000, 2500000, 10000000}, G_USEC_PER_SEC};
static const Scale sizes = {{1, 2, 4, 8, 16, 48, 128, 512, 1024, 2000}, 1};

static const char *const kind_names[KINDS] = {
    [ROUTE_QUERY] = "query",   [ROUTE_MUTATION] = "mutation", [ROUTE_PUSH] = "push",
    [ROUTE_PULL] = "pull",     [ROUTE_STREAM] = "stream",     [ROUTE_DESK] = "page",
    [ROUTE_HEALTH] = "health", [ROUTE_CALLBACK] = "callback", [ROUTE_METRICS] = "metrics",
    [UNROUTED] = "unknown",
};

static const char *const limit_names[LIMIT_COUNT] = {
    [LIMIT_TOKEN_RATE] = "token_rate",
    [LIMIT_ADDRESS_RATE] = "address_rate",
    [LIMIT_BAD_TOKENS] = "bad_tokens",
    [LIMIT_WRONG_CODES] = "wrong_codes",
    [LIMIT_CALLS] = "calls",
    [LIMIT_WRITER] = "writer",
    [LIMIT_READERS] = "readers",
    [LIMIT_STREAMS] = "streams",
    [LIMIT_CONNECTIONS] = "connections",
    [LIMIT_UNVOUCHED_BODY] = "unvouched_body",
    [LIMIT_STAFF_BODIES] = "staff_bodies",
};

static struct {
    Count answers[KINDS][STATUSES], refusals[LIMIT_COUNT], provider_calls[CHANNEL_COUNT][2];
    Histogram latencies[KINDS], batch_times, batch_sizes;
    atomic_size_t waiting;
    _Atomic Time turned_at;
} meter;

static void add(Count *count, uint64_t amount)
{
    atomic_fetch_add_explicit(count, amount, memory_order_relaxed);
}

static void observe(Histogram *histogram, const Scale *scale, int64_t value)
{
    size_t i = 0;
    while (i < BOUNDS && value > scale->bounds[i])
        i++;
    add(&histogram->buckets[i], 1);
    add(&histogram->sum, (uint64_t)value);
}

void meter_answer(const Call *call, int64_t status)
{
    size_t kind = call->route.action ? call->route.kind : UNROUTED;
    add(&meter.answers[kind][CLAMP(status, 0, STATUSES - 1)], 1);
    /* A pull that has waited for news was slow on purpose. */
    if (!call->timer)
        observe(&meter.latencies[kind], &durations, g_get_monotonic_time() - call->read_at);
}

void meter_refusal(Limit limit)
{
    add(&meter.refusals[limit], 1);
}

void meter_turn(size_t mutations, int64_t microseconds, size_t waiting)
{
    meter.waiting = waiting;
    meter.turned_at = clock_steady();
    if (!mutations)
        return;
    observe(&meter.batch_times, &durations, microseconds);
    observe(&meter.batch_sizes, &sizes, (int64_t)mutations);
}

void meter_provider_call(Channel channel, bool had_trouble)
{
    add(&meter.provider_calls[channel][had_trouble], 1);
}

void meter_heading(GString *text, const char *name, const char *type, const char *help)
{
    g_string_append_printf(text, "# HELP usher_%s %s\n# TYPE usher_%s %s\n", name, help, name,
                           type);
}

void meter_sample(GString *text, const char *name, const char *labels, double value)
{
    g_string_append_printf(text, "usher_%s%s%s%s %.15g\n", name, *labels ? "{" : "", labels,
                           *labels ? "}" : "", value);
}

void meter_gauge(GString *text, const char *name, double value, const char *help)
{
    meter_heading(text, name, "gauge", help);
    meter_sample(text, name, "", value);
}

static void write_histogram(GString *text, const char *name, const char *labels,
                            Histogram *histogram, const Scale *scale, Pool *pool)
{
    double count = 0;
    for (size_t i = 0; i <= BOUNDS; i++) {
        count += (double)histogram->buckets[i];
        const char *bound =
            i < BOUNDS ? pool_printf(pool, "%g", (double)scale->bounds[i] / scale->per_unit)
                       : "+Inf";
        meter_sample(text, pool_printf(pool, "%s_bucket", name),
                     pool_printf(pool, "%s%sle=\"%s\"", labels, *labels ? "," : "", bound), count);
    }
    meter_sample(text, pool_printf(pool, "%s_sum", name), labels,
                 (double)histogram->sum / scale->per_unit);
    meter_sample(text, pool_printf(pool, "%s_count", name), labels, count);
}

static void write_requests(GString *text, Pool *pool)
{
    meter_heading(text, "requests_total", "counter", "Answers, by kind of route and status.");
    /* A series that starts at zero shows its first rise. */
    for (int kind = 0; kind < KINDS; kind++)
        for (int status = 0; status < STATUSES; status++)
            if (meter.answers[kind][status] || status == reason_unavailable.status)
                meter_sample(
                    text, "requests_total",
                    pool_printf(pool, "kind=\"%s\",status=\"%d\"", kind_names[kind], status),
                    (double)meter.answers[kind][status]);
    meter_heading(text, "request_duration_seconds", "histogram",
                  "From a whole request to the start of its answer.");
    for (int kind = 0; kind < KINDS; kind++)
        write_histogram(text, "request_duration_seconds",
                        pool_printf(pool, "kind=\"%s\"", kind_names[kind]), &meter.latencies[kind],
                        &durations, pool);
    meter_heading(text, "refusals_total", "counter", "What a limit has refused or closed.");
    for (int limit = 0; limit < LIMIT_COUNT; limit++)
        meter_sample(text, "refusals_total", pool_printf(pool, "limit=\"%s\"", limit_names[limit]),
                     (double)meter.refusals[limit]);
}

static void write_writer(GString *text, Pool *pool)
{
    meter_heading(text, "commit_duration_seconds", "histogram", "To run and commit a batch.");
    write_histogram(text, "commit_duration_seconds", "", &meter.batch_times, &durations, pool);
    meter_heading(text, "commit_mutations", "histogram", "Mutations in a batch.");
    write_histogram(text, "commit_mutations", "", &meter.batch_sizes, &sizes, pool);
    meter_gauge(text, "writer_queue", (double)meter.waiting, "Calls left after the last batch.");
    Time turned_at = meter.turned_at;
    meter_gauge(text, "writer_silence_seconds",
                turned_at ? (double)(clock_steady() - turned_at) / SECONDS(1) : 0,
                "Since the writer last ended a turn, as it does twice a second when idle.");
}

void meter_write(GString *text)
{
    g_autoptr(Pool) pool = pool_new();
    write_requests(text, pool);
    write_writer(text, pool);
    meter_heading(text, "provider_calls_total", "counter", "Turns of the outbox's messages.");
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        for (int troubled = 0; troubled < 2; troubled++)
            meter_sample(text, "provider_calls_total",
                         pool_printf(pool, "channel=\"%s\",result=\"%s\"", channel_names[channel],
                                     troubled ? "trouble" : "ok"),
                         (double)meter.provider_calls[channel][troubled]);
}
