#include "server/front/gate.h"

#include "server/front/census.h"
#include "server/front/intake.h"
#include "server/front/turnstile.h"
#include "server/meter.h"
#include "sync/pull.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <sys/resource.h>
#include <sys/socket.h>

enum {
    SPARE_FILES = 64,
    ARRIVALS_IN_A_TURN = 16,
    MAX_SHAKING = 1000, /* one that has begun its handshake takes twice the memory */
    LEAST_BYTES_PER_SECOND = 4 << 10,
    UNPAID_BYTES = 16 << 10, /* earn a request no more time, so that no head does */
};

static const Time staff_idle_time = SECONDS(PULL_MAX_WAIT_SECONDS + 15);
static const struct timeval sweep_interval = {.tv_usec = 500000};

typedef enum { ARRIVING, SHAKING, READING, SERVED, RESTING, CLOSED } Phase;

typedef struct {
    Lodger lodger;
    Entrant entrant;
    Intake intake;
    GList link; /* in `arrivals`, or else in `settled` until it is closed */
    Phase phase;
    Address peer;
    bool is_staff;
    Time deadline; /* on the steady clock */
    size_t unsent; /* of its answer at the last deadline, or 0 */
} Connection;

static struct {
    struct evconnlistener *listener;
    const Limits *limits;
    int slot; /* where an SSL keeps its Connection */
    size_t connections, max_connections;
    GQueue arrivals, settled;
    struct event *greeting, *sweep;
    bool is_shut;
    Turnstile *turnstile;
    Census *census;
    Intakes intakes;
} gate;

static Connection *connection_of(struct bufferevent *stream)
{
    return SSL_get_ex_data(bufferevent_openssl_get_ssl(stream), gate.slot);
}

static void shut_or_open(void)
{
    bool is_shut =
        gate.connections >= gate.max_connections || gate.arrivals.length >= ARRIVALS_IN_A_TURN;
    if (gate.listener && is_shut != gate.is_shut)
        (is_shut ? evconnlistener_disable : evconnlistener_enable)(gate.listener);
    gate.is_shut = is_shut;
}

static void dismiss(Connection *connection)
{
    if (connection->phase == CLOSED)
        return;
    g_queue_unlink(connection->phase == ARRIVING ? &gate.arrivals : &gate.settled,
                   &connection->link);
    census_remove(gate.census, &connection->lodger);
    turnstile_leave(&connection->entrant);
    intake_release(&connection->intake, 0);
    connection->phase = CLOSED;
}

/* libevent frees it when it finds the socket shut. */
static void cut(Connection *connection)
{
    if (connection->entrant.stream || connection->intake.looking_up)
        bufferevent_enable(connection->intake.stream, EV_READ);
    dismiss(connection);
    shutdown(bufferevent_getfd(connection->intake.stream), SHUT_RDWR);
}

static void forget(void *ssl G_GNUC_UNUSED, void *pointer, CRYPTO_EX_DATA *data G_GNUC_UNUSED,
                   int slot G_GNUC_UNUSED, long number G_GNUC_UNUSED, void *context G_GNUC_UNUSED)
{
    g_autofree Connection *connection = pointer;
    if (!connection)
        return;
    dismiss(connection);
    gate.connections--;
    shut_or_open();
}

static void enter(Connection *connection, Phase phase, Time patience)
{
    connection->phase = phase;
    connection->deadline = phase == SERVED ? TIME_MAX : clock_steady() + patience;
    connection->unsent = 0;
    census_set_idle(&connection->lodger, phase != SERVED);
}

/* libevent gives a connection its socket only after admit(). */
static void greet(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                  void *context G_GNUC_UNUSED)
{
    for (GList *link; (link = g_queue_pop_head_link(&gate.arrivals));) {
        Connection *connection = link->data;
        g_queue_push_tail_link(&gate.settled, link);
        connection->peer = address_of_peer(bufferevent_getfd(connection->intake.stream));
        census_add(gate.census, &connection->lodger, connection->peer);
        enter(connection, SHAKING, gate.limits->request_time);
        turnstile_hold(gate.turnstile, &connection->entrant, connection->intake.stream);
        for (Lodger *surplus; (surplus = census_surplus(&connection->lodger));) {
            meter_refusal(LIMIT_CONNECTIONS);
            cut((Connection *)surplus);
        }
    }
    shut_or_open();
}

static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context)
{
    Connection *connection = context;
    if (!change->n_added)
        return;
    if (connection->phase == SHAKING)
        connection->phase = READING;
    if (connection->phase == RESTING)
        enter(connection, READING, gate.limits->request_time);
    Intake *intake = &connection->intake;
    if (connection->phase == CLOSED)
        evbuffer_drain(input, SIZE_MAX);
    else
        intake_add(intake, change->n_added);
    if (connection->phase != READING || intake->held <= UNPAID_BYTES || intake->is_refused)
        return;
    if (intake->is_vouched)
        census_remove(gate.census, &connection->lodger);
    size_t paid = MIN(change->n_added, intake->held - UNPAID_BYTES);
    Time latest = clock_steady() + gate.limits->request_time;
    connection->deadline =
        MIN(connection->deadline + SECONDS(paid) / LEAST_BYTES_PER_SECOND, latest);
}

/* A long answer gets more time for as long as the peer takes it at the least rate. */
static bool is_taking_answer(Connection *connection)
{
    size_t unsent = evbuffer_get_length(bufferevent_get_output(connection->intake.stream));
    size_t due = (size_t)(gate.limits->request_time / SECONDS(1)) * LEAST_BYTES_PER_SECOND;
    bool is_taking = unsent && (!connection->unsent || unsent + due <= connection->unsent);
    connection->unsent = unsent;
    return is_taking;
}

static void sweep(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                  void *context G_GNUC_UNUSED)
{
    Time now = clock_steady();
    size_t shaking = 0;
    for (GList *link = gate.settled.tail, *older; link; link = older) {
        Connection *connection = link->data;
        older = link->prev;
        bool is_surplus =
            connection->phase == SHAKING && !connection->entrant.stream && ++shaking > MAX_SHAKING;
        if (now < connection->deadline && !is_surplus)
            continue;
        if (is_taking_answer(connection))
            connection->deadline = now + gate.limits->request_time;
        else
            cut(connection);
    }
}

static struct bufferevent *admit(struct event_base *base, void *tls)
{
    SSL *ssl = SSL_new(((Tls *)tls)->front);
    Connection *connection = g_new0(Connection, 1);
    struct bufferevent *stream = NULL;
    if (ssl && SSL_set_ex_data(ssl, gate.slot, connection))
        stream = bufferevent_openssl_socket_new(base, -1, ssl, BUFFEREVENT_SSL_ACCEPTING,
                                                BEV_OPT_CLOSE_ON_FREE);
    /* Given NULL, libevent would speak plain text. */
    if (!stream || !evbuffer_add_cb(bufferevent_get_input(stream), on_input, connection))
        g_error("out of memory for a connection");
    bufferevent_openssl_set_allow_dirty_shutdown(stream, 1);
    connection->intake = (Intake){.all = &gate.intakes, .stream = stream};
    connection->link.data = connection;
    g_queue_push_tail_link(&gate.arrivals, &connection->link);
    event_active(gate.greeting, 0, 0);
    gate.connections++;
    shut_or_open();
    return stream;
}

void gate_guard(struct evhttp *http, struct evhttp_bound_socket *socket, Tls *tls,
                const Config *config, Roster *roster)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MIN(files.rlim_max, LIMITS_MAX_CONNECTIONS + SPARE_FILES);
    setrlimit(RLIMIT_NOFILE, &files);
    gate.max_connections = MAX(files.rlim_cur, 2UL * SPARE_FILES) - SPARE_FILES;
    gate.listener = evhttp_bound_socket_get_listener(socket);
    gate.limits = &config->limits;
    gate.census = census_new(gate_max_guests(), (size_t)gate.limits->address_connections,
                             gate.limits->proxies);
    gate.intakes = (Intakes){.config = config, .roster = roster};
    gate.slot = SSL_get_ex_new_index(0, NULL, NULL, NULL, forget);
    struct event_base *base = evconnlistener_get_base(gate.listener);
    gate.turnstile = turnstile_new(base);
    gate.greeting = event_new(base, -1, 0, greet, NULL);
    gate.sweep = event_new(base, -1, EV_PERSIST, sweep, NULL);
    event_add(gate.sweep, &sweep_interval);
    evhttp_set_bevcb(http, admit, tls);
}

size_t gate_connections(void)
{
    return gate.connections;
}

size_t gate_max_connections(void)
{
    return gate.max_connections;
}

size_t gate_max_guests(void)
{
    return MIN((size_t)gate.limits->connections, gate.max_connections / 4 * 3);
}

void gate_close(void)
{
    gate.listener = NULL;
}

void gate_stop(void)
{
    gate_close();
    while (gate.arrivals.head || gate.settled.head)
        dismiss((gate.arrivals.head ? gate.arrivals.head : gate.settled.head)->data);
    g_clear_pointer(&gate.greeting, event_free);
    g_clear_pointer(&gate.sweep, event_free);
    g_clear_pointer(&gate.turnstile, turnstile_free);
    g_clear_pointer(&gate.census, census_free);
}

Address gate_take(struct bufferevent *stream)
{
    Connection *connection = connection_of(stream);
    intake_finish(&connection->intake);
    if (connection->phase != CLOSED)
        enter(connection, SERVED, 0);
    return connection->peer;
}

void gate_rank(struct bufferevent *stream, bool is_staff)
{
    Connection *connection = connection_of(stream);
    connection->is_staff = is_staff;
    if (is_staff)
        census_remove(gate.census, &connection->lodger);
    else if (connection->phase != CLOSED)
        census_add(gate.census, &connection->lodger, connection->peer);
}

void gate_release(struct bufferevent *stream)
{
    Connection *connection = connection_of(stream);
    if (connection->phase == CLOSED)
        return;
    intake_release(&connection->intake, evbuffer_get_length(bufferevent_get_input(stream)));
    enter(connection, RESTING, connection->is_staff ? staff_idle_time : gate.limits->idle_time);
}

void gate_hand_over(struct bufferevent *stream)
{
    intake_release(&connection_of(stream)->intake, 0);
}
