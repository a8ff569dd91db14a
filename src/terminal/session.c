#include "terminal/session.h"

#include "base/error.h"
#include "terminal/https.h"

#include <malloc.h>

/* The step is also how soon work is noticed that another process put in the queue. */
static const Time longest_step = 250, retry_pause = SECONDS(1);

enum { TRIM_AFTER_BYTES = 1 << 20 };

struct Session {
    const char *folder;
    const char *address; /* that answered last; it belongs to a lane */
    Replica replica;
    Client *client;
    CURLM *multi;
    Https *lanes[LANES];
    bool busy[LANES];
    Time retry_at;
    size_t untrimmed; /* bytes of replies since memory was last given back */
};

static void ignore(void *context G_GNUC_UNUSED, Answer answer G_GNUC_UNUSED)
{
}

Session *session_open(const Identity *identity, int wait_seconds, Listener *listener, void *context,
                      GError **error)
{
    Replica replica;
    if (!identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return NULL;
    Session *session = g_new(Session, 1);
    *session = (Session){.folder = identity->folder,
                         .replica = replica,
                         .multi = curl_multi_init(),
                         .lanes = {https_new(&identity->link), https_new(&identity->link)}};
    g_autofree char *address = identity_last_address(identity->folder);
    for (Lane lane = 0; lane < LANES; lane++)
        https_turn_to(session->lanes[lane], address);
    session->address = https_address(session->lanes[LANE_PULL]);
    session->client =
        client_new(&session->replica, wait_seconds, listener ? listener : ignore, context);
    return session;
}

static void run_lane(Session *session, Lane lane)
{
    curl_multi_add_handle(session->multi, session->lanes[lane]->curl);
    session->busy[lane] = true;
}

static void stop_lane(Session *session, Lane lane)
{
    curl_multi_remove_handle(session->multi, session->lanes[lane]->curl);
    session->busy[lane] = false;
}

void session_close(Session *session)
{
    for (Lane lane = 0; lane < LANES; lane++) {
        stop_lane(session, lane);
        https_free(session->lanes[lane]);
    }
    curl_multi_cleanup(session->multi);
    client_free(session->client);
    store_free(session->replica.store);
    g_free(session);
}

Client *session_client(const Session *session)
{
    return session->client;
}

const Replica *session_replica(const Session *session)
{
    return &session->replica;
}

/* A new multi handle has no kept connections, which may be as dead as the one that failed. */
static void hang_up(Session *session)
{
    for (Lane lane = 0; lane < LANES; lane++)
        stop_lane(session, lane);
    curl_multi_cleanup(session->multi);
    session->multi = curl_multi_init();
    session->retry_at = clock_steady() + retry_pause;
}

/* False when the replica failed, which takes the link down without a request having been made. */
static bool start_lane(Session *session, Lane lane)
{
    if (lane == LANE_PUSH && client_link(session->client) == LINK_OFFLINE)
        return true;
    ClientRequest request = client_request(session->client, lane);
    if (!request.body)
        return client_link(session->client) != LINK_OFFLINE;
    g_autofree char *path = g_strconcat("/v1/sites/", session->replica.site,
                                        lane == LANE_PUSH ? "/push" : "/pull", NULL);
    https_prepare(
        session->lanes[lane],
        (HttpsPost){.path = path, .body = request.body, .wait_seconds = request.wait_seconds});
    run_lane(session, lane);
    return true;
}

/* The other lane comes along at once, or it would wait out its patience at a node that hangs. */
static void stay_at(Session *session, const char *address)
{
    if (g_str_equal(address, session->address))
        return;
    session->address = address;
    identity_keep_address(session->folder, address);
    for (Lane lane = 0; lane < LANES; lane++) {
        if (g_str_equal(address, https_address(session->lanes[lane])))
            continue;
        bool was_busy = session->busy[lane];
        stop_lane(session, lane);
        https_turn_to(session->lanes[lane], address);
        if (was_busy)
            run_lane(session, lane);
    }
}

/* False when the request goes on at another address, of which the client need not know. */
static bool finish_lane(Session *session, Lane lane, CURLcode code)
{
    g_autoptr(GError) error = NULL;
    Verdict reply;
    stop_lane(session, lane);
    session->untrimmed += session->lanes[lane]->reply->len;
    if (https_fail_over(session->lanes[lane], code)) {
        run_lane(session, lane);
        return false;
    }
    if (https_result(session->lanes[lane], code, &reply, &error))
        client_reply(session->client, lane, reply);
    else
        client_no_reply(session->client, error->message);
    if (client_link(session->client) == LINK_OFFLINE)
        hang_up(session);
    else
        stay_at(session, https_address(session->lanes[lane]));
    return true;
}

static bool take_replies(Session *session)
{
    int running, left;
    bool took = false;
    curl_multi_perform(session->multi, &running);
    for (CURLMsg *message; (message = curl_multi_info_read(session->multi, &left));)
        took |= finish_lane(session,
                            message->easy_handle == session->lanes[LANE_PUSH]->curl ? LANE_PUSH
                                                                                    : LANE_PULL,
                            message->data.result);
    return took;
}

/* A large pull leaves much free memory between what is kept, which malloc() would hold on to. */
static void wait_idly(Session *session, struct curl_waitfd wake)
{
    if (session->untrimmed > TRIM_AFTER_BYTES && client_is_level(session->client)) {
        malloc_trim(0);
        session->untrimmed = 0;
    }
    curl_multi_poll(session->multi, &wake, wake.fd >= 0, (int)longest_step, NULL);
}

bool session_step(Session *session, int wake_fd)
{
    for (Lane lane = 0; lane < LANES; lane++)
        if (!session->busy[lane] && clock_steady() >= session->retry_at &&
            !start_lane(session, lane)) {
            hang_up(session);
            return true;
        }
    if (take_replies(session))
        return true;
    /* Not before all that can be has been sent. */
    struct curl_waitfd wake = {.fd = wake_fd, .events = CURL_WAIT_POLLIN};
    int ready = 0;
    curl_multi_poll(session->multi, &wake, wake_fd >= 0, 0, &ready);
    if (!ready && !client_work_ahead(session->client)) {
        wait_idly(session, wake);
    } else if (!ready && client_link(session->client) == LINK_OFFLINE) {
        hang_up(session);
        return true;
    }
    return take_replies(session);
}

static ErrorCode code_of(const Refusal *trouble)
{
    if (trouble->status == TROUBLE_REPLICA || trouble->status == TROUBLE_DISK_FULL)
        return ERROR_STORE;
    return trouble->status / 100 == 4 ? ERROR_INPUT : ERROR_UNREACHABLE;
}

bool session_sync(Session *session, GError **error)
{
    session->retry_at = 0;
    for (bool may_retry = true;;) {
        if (!session_step(session, -1))
            continue;
        const Refusal *trouble = client_trouble(session->client);
        /* A replica that was found damaged has been rebuilt since. */
        if (trouble && trouble->status == TROUBLE_REPLICA && may_retry) {
            may_retry = false;
            session->retry_at = 0;
            continue;
        }
        if (trouble)
            return error_set(error, code_of(trouble), "%s", trouble->detail);
        if (client_is_level(session->client))
            return true;
    }
}
