#include "server/loop.h"

#include "base/error.h"
#include "files/upload.h"
#include "server/crowd/desk.h"
#include "server/front/bouncer.h"
#include "server/front/gate.h"
#include "server/front/http.h"
#include "server/front/intake.h"
#include "server/front/tls.h"
#include "server/listener.h"
#include "server/live/streams.h"
#include "server/post/courier.h"
#include "server/upkeep/metrics.h"
#include "server/upkeep/supervisor.h"
#include "server/waiting.h"
#include "server/writer.h"

#include <event2/listener.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <signal.h>

enum { CALLBACKS_A_TURN = 128 };

/* How long the last answers get to reach their clients. */
static const struct timeval flush_time = {.tv_usec = 100000};

typedef struct {
    Origin origin;
    Tls tls;
    struct event_base *base;
    struct evhttp *http;
    struct evhttp_bound_socket *socket; /* NULL once it is stopping */
    Mailbox *done;
    Writer *writer;
    Readers *readers;
    Courier *courier; /* NULL when there is no provider */
    Roster *roster;
    Bouncer *bouncer;
    Waiting *waiting;
    Streams *streams;
    Foyer foyer;
    Desks *desks;
    Reloader reloader;
    Metrics *metrics;
} Loop;

static void exit_when_drained(Loop *loop)
{
    if (!loop->socket && !loop->foyer.open_calls)
        event_base_loopexit(loop->base, &flush_time);
}

static void on_admitted(void *context, Call *call)
{
    Loop *loop = context;
    http_rank(call);
    bool quick = !call->verdict.status && call->route.kind == ROUTE_MUTATION &&
                 call->size <= CALL_QUICK_BYTES && !upload_reader(call->route.mutation);
    if (quick && call->is_known)
        call_read(call);
    if (call->verdict.status)
        desk_answer(&loop->foyer, call);
    else if (call->route.kind == ROUTE_DESK)
        desks_serve(loop->desks, call);
    else if (call->route.kind == ROUTE_METRICS)
        metrics_serve(loop->metrics, call);
    else if (quick)
        desk_pass_on(&loop->foyer, call);
    else
        waiting_dispatch(loop->waiting, call);
}

static void on_request(struct evhttp_request *request, void *context)
{
    Loop *loop = context;
    Call *call = http_read(request, loop->origin.config);
    if (!loop->socket)
        call->verdict = verdict_refuse(call->pool, &reason_unavailable, "The server is stopping.");
    bouncer_admit(loop->bouncer, call, loop->foyer.open_calls++);
}

static void note_change(Loop *loop, const char *site)
{
    waiting_site_changed(loop->waiting, site);
    streams_site_changed(loop->streams, site);
    if (loop->courier)
        courier_wake(loop->courier);
}

static void note_doubt(void *context)
{
    Loop *loop = context;
    waiting_all_changed(loop->waiting);
    streams_all_changed(loop->streams);
}

static void on_done(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Loop *loop = context;
    g_autoptr(GPtrArray) calls = mailbox_take(loop->done);
    for (guint i = 0; i < calls->len; i++) {
        Call *call = calls->pdata[i];
        if (call->errand.then) {
            if (call->mutations->len && !call->verdict.status && !call->errand.is_quiet)
                note_change(loop, call->route.site);
            call->errand.then(call);
            call_free(call);
            continue;
        }
        if (writer_is_unread(call)) {
            /* Its token did not pass, and a reader knows how to say why. */
            waiting_dispatch(loop->waiting, call);
            continue;
        }
        bouncer_review(loop->bouncer, call);
        if (!call->verdict.status)
            note_change(loop, call->route.site);
        if (!call->request) {
            call_free(call);
        } else if (streams_keep(loop->streams, call)) {
            loop->foyer.open_calls--;
        } else if (!waiting_keep(loop->waiting, call)) {
            desk_answer(&loop->foyer, call);
        }
    }
    exit_when_drained(loop);
}

static void on_flush(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Loop *loop = context;
    GPtrArray *calls = loop->foyer.for_writer;
    mailbox_post_all(writer_mailbox(loop->writer), calls->pdata, calls->len);
    g_ptr_array_set_size(calls, 0);
}

static void on_signal(evutil_socket_t number G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Loop *loop = context;
    if (!loop->socket)
        return;
    gate_close();
    evhttp_del_accept_socket(loop->http, g_steal_pointer(&loop->socket));
    waiting_end(loop->waiting);
    streams_end(loop->streams);
    exit_when_drained(loop);
}

static bool listen_on(Loop *loop, const char *address, GError **error)
{
    int port;
    g_autofree char *host = address_split_host(address, &port);
    if (!host || port < 0)
        return error_set(error, ERROR_USAGE, "cannot listen on \"%s\": it must be HOST:PORT",
                         address);
    loop->socket = evhttp_bind_socket_with_handle(loop->http, host, (uint16_t)port);
    if (!loop->socket)
        return error_set_errno(error, "cannot listen on %s", address);

    int fd = evhttp_bound_socket_get_fd(loop->socket);
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char service[NI_MAXSERV];
    if (setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0 ||
        listen(fd, SOMAXCONN) != 0 || getsockname(fd, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, NULL, 0, service, sizeof service,
                    NI_NUMERICSERV) != 0)
        return error_set_errno(error, "cannot listen on %s", address);
    loop->origin.port = (int)g_ascii_strtoll(service, NULL, 10);
    gate_guard(loop->http, loop->socket, &loop->tls, loop->origin.config, loop->roster);
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_NONE, "https", NULL, host, loop->origin.port, "", NULL, NULL);
    g_message("listening on %s", url);
    supervisor_tell_ready();
    return true;
}

static void open_http(Loop *loop)
{
    struct event_config *options = event_config_new();
    event_config_set_flag(options, EVENT_BASE_FLAG_NOLOCK | EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST);
    /* An answer leads straight to reading the next request, so clients that are quick enough would
     * keep the loop from ever looking at its other sockets. */
    event_config_set_max_dispatch_interval(options, NULL, CALLBACKS_A_TURN, 0);
    loop->base = event_base_new_with_config(options);
    event_config_free(options);
    loop->http = evhttp_new(loop->base);
    evhttp_set_allowed_methods(loop->http, UINT16_MAX);
    evhttp_set_max_headers_size(loop->http, INTAKE_MAX_HEAD_BYTES);
    evhttp_set_max_body_size(loop->http, UPLOAD_MAX_BYTES);
    evhttp_set_flags(loop->http, EVHTTP_SERVER_LINGERING_CLOSE);
    evhttp_set_gencb(loop->http, on_request, loop);
}

static bool run(Loop *loop, GError **error)
{
    loop->foyer.flush = event_new(loop->base, -1, 0, on_flush, loop);
    struct event *events[] = {
        loop->foyer.flush,
        event_new(loop->base, mailbox_fd(loop->done), EV_READ | EV_PERSIST, on_done, loop),
        evsignal_new(loop->base, SIGTERM, on_signal, loop),
        evsignal_new(loop->base, SIGINT, on_signal, loop),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        event_add(events[i], NULL);
    bool listening = listen_on(loop, loop->origin.config->listen, error);
    if (listening)
        event_base_loop(loop->base, EVLOOP_NO_EXIT_ON_EMPTY);
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        event_free(events[i]);
    return listening;
}

static bool run_with_listener(Loop *loop, GError **error)
{
    const Config *config = loop->origin.config;
    if (!config->store)
        return run(loop, error);
    Db *db = config_open_store(config, DB_OPEN_LISTENER, error);
    if (!db)
        return false;
    StoreListener *listener = listener_start(db, loop->base, loop->done, note_doubt, loop);
    bool served = run(loop, error);
    listener_stop(listener);
    return served;
}

static bool run_with_courier(Loop *loop, GError **error)
{
    const Config *config = loop->origin.config;
    if (!config->carriers.channels)
        return run_with_listener(loop, error);
    Store *store = config_new_store(config, DB_OPEN_READER, error);
    if (!store)
        return false;
    loop->courier = courier_start(config, store, writer_mailbox(loop->writer), loop->done);
    bool served = run_with_listener(loop, error);
    courier_stop(loop->courier);
    return served;
}

static bool run_with_threads(Loop *loop, GError **error)
{
    const Config *config = loop->origin.config;
    Store *store = config_new_store(config, DB_OPEN_WRITER, error);
    if (!store)
        return false;
    loop->writer = writer_start(store, loop->done);
    loop->readers = readers_start(config, writer_mailbox(loop->writer), loop->done, error);
    bool served = false;
    if (loop->readers) {
        loop->waiting = waiting_new(loop->base, loop->readers);
        loop->streams = streams_new(loop->base, loop->readers, config->heartbeat);
        loop->foyer.readers = loop->readers;
        loop->desks = desks_open(&loop->foyer);
        loop->roster = roster_new(loop->readers);
        loop->bouncer = bouncer_new(config, loop->roster, on_admitted, loop);
        loop->reloader.streams = loop->streams;
        loop->metrics = metrics_new(&loop->foyer, &loop->reloader, loop->streams, loop->waiting);
        served = run_with_courier(loop, error);
        metrics_free(loop->metrics);
        gate_stop();
        bouncer_free(loop->bouncer);
        roster_free(loop->roster);
        readers_stop(loop->readers);
        streams_free(loop->streams);
        waiting_free(loop->waiting);
    }
    writer_stop(loop->writer);
    g_clear_pointer(&loop->desks, desks_close);
    return served;
}

bool loop_serve(Config *config, GError **error)
{
    Loop loop = {.done = mailbox_new()};
    loop.origin =
        (Origin){.config = config, .key_hash = {loop.tls.key_hash, sizeof loop.tls.key_hash}};
    open_http(&loop);
    loop.foyer =
        (Foyer){.origin = &loop.origin, .base = loop.base, .for_writer = g_ptr_array_new()};
    loop.reloader = (Reloader){.config = config, .tls = &loop.tls};
    reloader_start(&loop.reloader, loop.base);
    bool served = tls_open(&loop.tls, config, error) && run_with_threads(&loop, error);
    mailbox_free(loop.done, (GDestroyNotify)call_free);
    g_ptr_array_unref(loop.foyer.for_writer);
    reloader_stop(&loop.reloader);
    evhttp_free(loop.http);
    event_base_free(loop.base);
    tls_close(&loop.tls);
    if (served)
        g_message("stopped");
    return served;
}
