#include "server/upkeep/metrics.h"

#include "base/command.h"
#include "server/front/gate.h"
#include "server/meter.h"
#include "server/upkeep/vitals.h"

#include <sys/resource.h>
#include <unistd.h>

struct Metrics {
    Foyer *foyer;
    const Reloader *reloader;
    const Streams *streams;
    const Waiting *waiting;
    Time started_at;
    GPtrArray *scrapes; /* not empty while a survey is out */
};

typedef struct {
    const Config *config;
    StoreVitals store;
    DiskVitals disk;
} Survey;

Metrics *metrics_new(Foyer *foyer, const Reloader *reloader, const Streams *streams,
                     const Waiting *waiting)
{
    Metrics metrics = {foyer, reloader, streams, waiting, clock_now(), g_ptr_array_new()};
    return g_memdup2(&metrics, sizeof metrics);
}

void metrics_free(Metrics *metrics)
{
    g_ptr_array_unref(metrics->scrapes);
    g_free(metrics);
}

static double seconds(Time time)
{
    return (double)time / SECONDS(1);
}

static double resident_bytes(void)
{
    g_autofree char *pages = NULL;
    const char *second =
        g_file_get_contents("/proc/self/statm", &pages, NULL, NULL) ? strchr(pages, ' ') : NULL;
    return second ? g_ascii_strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

static void write_process(GString *text, const Metrics *metrics)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    struct timeval used;
    timeradd(&usage.ru_utime, &usage.ru_stime, &used);
    meter_heading(text, "build_info", "gauge", "The version of usherd.");
    meter_sample(text, "build_info", "version=\"" USHER_VERSION "\"", 1);
    meter_gauge(text, "start_time_seconds", seconds(metrics->started_at), "When it started.");
    meter_gauge(text, "resident_memory_bytes", resident_bytes(), "Its memory.");
    meter_heading(text, "cpu_seconds_total", "counter", "Its processor time.");
    meter_sample(text, "cpu_seconds_total", "",
                 (double)used.tv_sec + (double)used.tv_usec / G_USEC_PER_SEC);
}

static void write_loop(GString *text, const Metrics *metrics)
{
    meter_gauge(text, "connections", (double)gate_connections(), "Open connections.");
    meter_gauge(text, "connections_limit", (double)gate_max_connections(), "The most it takes.");
    meter_gauge(text, "calls", (double)metrics->foyer->open_calls, "Requests not yet answered.");
    meter_gauge(text, "waiting_pulls", (double)waiting_count(metrics->waiting),
                "Pulls that wait for news: about one for each terminal that is on.");
    meter_gauge(text, "streams", (double)streams_count(metrics->streams), "Streams of events.");
    meter_heading(text, "reader_queue", "gauge", "Calls that wait for a reader.");
    for (int guests = 0; guests < 2; guests++)
        meter_sample(text, "reader_queue", guests ? "of=\"guests\"" : "of=\"staff\"",
                     (double)readers_waiting(metrics->foyer->readers, guests));
}

static void write_certificates(GString *text, const Reloader *reloader)
{
    static const char name[] = "certificate_expiry_time_seconds";
    meter_heading(text, name, "gauge", "When a certificate in use expires.");
    meter_sample(text, name, "shown_to=\"terminals\"", seconds(tls_expiry(reloader->tls->own)));
    meter_sample(text, name, "shown_to=\"public\"", seconds(tls_expiry(reloader->tls->front)));
    meter_gauge(text, "reload_failed", reloader->tokens_failed || reloader->certificates_failed,
                "1 when the last reload kept old certificates or tokens.");
}

static void write_store(GString *text, const StoreVitals *store, Pool *pool)
{
    const char *labels[CHANNEL_COUNT];
    meter_heading(text, "outbox_backlog", "gauge", "Messages that are not finished.");
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        labels[i] = pool_printf(pool, "channel=\"%s\"", channel_names[i]);
        meter_sample(text, "outbox_backlog", labels[i], (double)store->backlog[i]);
    }
    meter_heading(text, "outbox_lag_seconds", "gauge", "How long the first has been due.");
    for (int i = 0; i < CHANNEL_COUNT; i++)
        meter_sample(text, "outbox_lag_seconds", labels[i], seconds(store->outbox_lag[i]));
    meter_gauge(text, "deadline_lag_seconds", seconds(store->deadline_lag),
                "How long the oldest deadline that is not recorded has been due.");
    meter_gauge(text, "paused_sites", (double)store->paused_sites,
                "Sites that a manager has yet to reopen after a restore.");
    meter_gauge(text, "clock_doubted", store->is_clock_doubted,
                "1 while deadlines are paused because the clock has jumped.");
}

static void write_disk(GString *text, const Config *config, const DiskVitals *disk)
{
    meter_gauge(text, "disk_free_bytes", (double)disk->free_bytes, "Room for the server's folder.");
    meter_gauge(text, "disk_size_bytes", (double)disk->disk_bytes, "The size of its file system.");
    if (config->store)
        return;
    meter_gauge(text, "store_bytes", (double)disk->store_bytes, "The size of the SQLite store.");
    meter_gauge(text, "wal_bytes", (double)disk->wal_bytes, "The size of its write-ahead log.");
    if (!disk->backup.is_scheduled)
        return;
    meter_gauge(text, "last_backup_time_seconds", seconds(disk->backup.good_at),
                "When the newest backup last matched the store, or 0.");
    meter_gauge(text, "failed_backup_time_seconds", seconds(disk->backup.failed_at),
                "When the latest try failed, or 0 if it did not.");
}

static void take_survey(Txn *txn, Call *call)
{
    Survey *survey = call->errand.work;
    survey->store = vitals_of_store(txn);
    survey->disk = vitals_of_disk(survey->config, call->pool);
}

static void on_surveyed(Call *errand)
{
    Metrics *metrics = errand->sender;
    const Survey *survey = errand->errand.work;
    GString *text = g_string_new(NULL);
    meter_write(text);
    write_process(text, metrics);
    write_loop(text, metrics);
    write_certificates(text, metrics->reloader);
    write_disk(text, survey->config, &survey->disk);
    meter_gauge(text, "store_up", !errand->verdict.status, "1 when the store can be read.");
    if (!errand->verdict.status)
        write_store(text, &survey->store, errand->pool);
    Asset *asset =
        asset_new("text/plain; version=0.0.4; charset=utf-8", g_string_free_to_bytes(text));
    for (guint i = 0; i < metrics->scrapes->len; i++) {
        Call *call = metrics->scrapes->pdata[i];
        call->verdict = (Verdict){200, ""};
        call->reply.asset = asset;
        desk_answer(metrics->foyer, call);
    }
    g_ptr_array_set_size(metrics->scrapes, 0);
    asset_unref(asset);
}

void metrics_serve(Metrics *metrics, Call *call)
{
    g_ptr_array_add(metrics->scrapes, call);
    if (metrics->scrapes->len > 1)
        return;
    Call *errand = call_for_errand("", take_survey, on_surveyed, metrics);
    Survey survey = {.config = metrics->foyer->origin->config};
    errand->errand.work = pool_copy(errand->pool, &survey, sizeof survey);
    readers_post(metrics->foyer->readers, errand);
}
