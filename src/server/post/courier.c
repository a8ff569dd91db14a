#include "server/post/courier.h"

#include "server/post/mailing.h"
#include "server/post/transfer.h"
#include "server/post/trip.h"

#include <stdatomic.h>

/* For each lane of each channel, so that a provider that hangs holds up only its own, and messages
 * that can wait hold up none that cannot. */
enum { MAX_FLIGHTS = 32 };

typedef enum { LANE_NOW, LANE_LATER, LANE_COUNT } Lane;

/* However busy the writer is, and also when no commit is heard of, it looks this often. */
static const Time shortest_rest = 10, longest_rest = SECONDS(1);

typedef struct {
    Id message; /* first, as the key */
    Channel channel;
    Lane lane;
    Trip trip;
    TripStep step; /* TRIP_OVER until it is claimed */
    Transfer transfer;
    Courier *courier;
} Flight;

struct Courier {
    const Config *config;
    Store *store;
    Mailbox *writer, *done, *back;
    CURLM *multi;
    GThread *thread;
    GThreadPool *mailers;
    GHashTable *flights;  /* by message */
    GHashTable *claiming; /* flights by address, until their claims can be counted */
    size_t flying[CHANNEL_COUNT][LANE_COUNT];
    Time looked_at, looks_at, free_at[CHANNEL_COUNT][LANE_COUNT]; /* on the steady clock */
    atomic_bool woken, stopping;
};

static void end_claiming(Courier *courier, Flight *flight)
{
    if (g_hash_table_lookup(courier->claiming, &flight->trip.address) == flight)
        g_hash_table_remove(courier->claiming, &flight->trip.address);
}

static void land(Courier *courier, Flight *flight)
{
    end_claiming(courier, flight);
    courier->flying[flight->channel][flight->lane]--;
    g_hash_table_remove(courier->flights, &flight->message);
    call_free(flight->trip.call);
    g_free(flight);
}

/* NULL while another to its recipient is being claimed, since the caps would miss that one. */
static Flight *launch(Courier *courier, const Message *due, Lane lane)
{
    const Carriers *carriers = &courier->config->carriers;
    Trip trip = trip_plan(courier->store, due, carriers->providers[due->channel], &carriers->caps,
                          carriers->timeout);
    if (g_hash_table_contains(courier->claiming, &trip.address)) {
        call_free(trip.call);
        return NULL;
    }
    Flight *flight = g_new(Flight, 1);
    *flight = (Flight){.message = due->row.id,
                       .channel = due->channel,
                       .lane = lane,
                       .trip = trip,
                       .courier = courier};
    if (!id_is_none(trip.address))
        g_hash_table_insert(courier->claiming, &flight->trip.address, flight);
    flight->trip.call->returns_to = courier->back;
    flight->trip.call->sender = flight;
    courier->flying[due->channel][lane]++;
    g_hash_table_add(courier->flights, flight);
    return flight;
}

/* Returns how long it is until the lane's next message is due. */
static Time launch_due(Courier *courier, Channel channel, Lane lane, GPtrArray *launched)
{
    Txn *txn = store_txn(courier->store, "");
    List pending = lane == LANE_NOW ? delivery_pending(txn, channel, MAX_FLIGHTS + 1)
                                    : delivery_pending_later(txn, channel, MAX_FLIGHTS + 1);
    const Provider *provider = courier->config->carriers.providers[channel];
    size_t most = provider->most_flights ? provider->most_flights : MAX_FLIGHTS;
    for (size_t i = 0; i < pending.count && courier->flying[channel][lane] < most; i++) {
        const Message *message = pending.items[i];
        if (g_hash_table_contains(courier->flights, &message->row.id))
            continue;
        if (message->due_at > txn_now(txn))
            return message->due_at - txn_now(txn);
        Time now = clock_steady(), *free_at = &courier->free_at[channel][lane];
        if (*free_at > now)
            return *free_at - now;
        *free_at = now + provider->gap;
        Flight *flight = launch(courier, message, lane);
        if (flight)
            g_ptr_array_add(launched, flight);
    }
    return longest_rest;
}

static void look(Courier *courier)
{
    g_autoptr(GPtrArray) launched = g_ptr_array_new();
    Time rest = longest_rest;
    courier->woken = false;
    store_begin(courier->store, DB_READ);
    for (Channel channel = 0; (int)channel < CHANNEL_COUNT; channel++)
        for (Lane lane = 0; lane < LANE_COUNT && courier->config->carriers.providers[channel];
             lane++) {
            Time its_rest = launch_due(courier, channel, lane, launched);
            rest = MIN(rest, its_rest);
        }
    /* A read that failed may have missed an opt-out. */
    bool sound = store_end(courier->store, NULL);
    for (guint i = 0; i < launched->len; i++) {
        Flight *flight = launched->pdata[i];
        if (sound)
            mailbox_post(courier->writer, flight->trip.call);
        else
            land(courier, flight);
    }
    courier->looked_at = clock_steady();
    courier->looks_at = courier->looked_at + rest;
}

/* The flight is the calling thread's alone until this. */
static void report(void *context, Response response)
{
    Flight *flight = context;
    trip_answered(&flight->trip, response);
    flight->step = TRIP_REPORTS;
    mailbox_post(flight->courier->writer, flight->trip.call);
}

/* A request ends well within its lease, after which another node may take the message up. */
static void send_post(Courier *courier, Flight *flight, Post post)
{
    const Job *job = &flight->trip.job;
    Time timeout = job->message->due_at - job->timeout / 2 - job->now;
    if (timeout <= 0) {
        report(flight, (Response){.body = ""});
        return;
    }
    if (post.smtp) {
        mailing_start(courier->mailers, (Mailing){post, clock_steady() + timeout, report, flight});
        return;
    }
    transfer_open(&flight->transfer, post, timeout);
    curl_easy_setopt(flight->transfer.curl, CURLOPT_PRIVATE, flight);
    curl_multi_add_handle(courier->multi, flight->transfer.curl);
}

static void take_verdict(Courier *courier, Flight *flight)
{
    Verdict verdict = call_verdict(flight->trip.call);
    if (verdict_is_accepted(verdict)) {
        call_post_notice(flight->trip.job.site, courier->done);
        courier->woken = true;
    }
    end_claiming(courier, flight);
    Post post;
    flight->step = flight->step == TRIP_REPORTS
                       ? TRIP_OVER
                       : trip_claimed(&flight->trip, store_now(courier->store), &post);
    if (flight->step == TRIP_POSTS) {
        send_post(courier, flight, post);
    } else if (flight->step == TRIP_REPORTS) {
        mailbox_post(courier->writer, flight->trip.call);
    } else {
        if (verdict.status != reason_unavailable.status)
            courier->woken = true;
        land(courier, flight);
    }
}

static void move_transfers(Courier *courier)
{
    int count;
    curl_multi_perform(courier->multi, &count);
    for (CURLMsg *ended; (ended = curl_multi_info_read(courier->multi, &count));) {
        char *private;
        curl_easy_getinfo(ended->easy_handle, CURLINFO_PRIVATE, &private);
        Flight *flight = (Flight *)private;
        curl_multi_remove_handle(courier->multi, flight->transfer.curl);
        report(flight, transfer_close(&flight->transfer, flight->trip.call->pool));
    }
}

static Time until_next_look(const Courier *courier)
{
    if (courier->stopping)
        return longest_rest;
    Time soonest = courier->looked_at + shortest_rest;
    Time wait = (courier->woken ? soonest : MAX(soonest, courier->looks_at)) - clock_steady();
    return MAX(wait, 0);
}

static void *work(void *context)
{
    Courier *courier = context;
    while (!courier->stopping || g_hash_table_size(courier->flights)) {
        struct curl_waitfd back = {.fd = mailbox_fd(courier->back), .events = CURL_WAIT_POLLIN};
        curl_multi_poll(courier->multi, &back, 1, (int)until_next_look(courier), NULL);
        g_autoptr(GPtrArray) calls = mailbox_take(courier->back);
        for (guint i = 0; i < calls->len; i++)
            take_verdict(courier, ((Call *)calls->pdata[i])->sender);
        move_transfers(courier);
        if (!until_next_look(courier))
            look(courier);
    }
    return NULL;
}

Courier *courier_start(const Config *config, Store *store, Mailbox *writer, Mailbox *done)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Courier *courier = g_new(Courier, 1);
    *courier = (Courier){.config = config,
                         .store = store,
                         .writer = writer,
                         .done = done,
                         .back = mailbox_new(),
                         .multi = curl_multi_init(),
                         .mailers = mailing_threads(),
                         .flights = g_hash_table_new(id_hash, id_equal_at),
                         .claiming = g_hash_table_new(id_hash, id_equal_at)};
    courier->thread = g_thread_new("courier", work, courier);
    return courier;
}

void courier_wake(Courier *courier)
{
    if (!atomic_exchange(&courier->woken, true))
        curl_multi_wakeup(courier->multi);
}

void courier_stop(Courier *courier)
{
    courier->stopping = true;
    curl_multi_wakeup(courier->multi);
    g_thread_join(courier->thread);
    g_thread_pool_free(courier->mailers, FALSE, TRUE);
    g_hash_table_unref(courier->claiming);
    g_hash_table_unref(courier->flights);
    curl_multi_cleanup(courier->multi);
    curl_global_cleanup();
    mailbox_free(courier->back, NULL);
    store_free(courier->store);
    g_free(courier);
}
