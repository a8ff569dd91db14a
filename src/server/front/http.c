#include "server/front/http.h"

#include "auction/bidder_page.h"
#include "model/json.h"
#include "server/front/gate.h"
#include "server/front/vigil.h"
#include "server/meter.h"
#include "server/post/callback.h"
#include "site/guest.h"
#include "sync/link.h"
#include "sync/push.h"

#include <event2/buffer.h>
#include <event2/bufferevent_ssl.h>
#include <event2/event.h>
#include <event2/keyvalq_struct.h>
#include <string.h>

static const char *method_name(const struct evhttp_request *request)
{
    switch (evhttp_request_get_command(request)) {
    case EVHTTP_REQ_GET:
        return "GET";
    case EVHTTP_REQ_HEAD:
        return "HEAD";
    case EVHTTP_REQ_POST:
        return "POST";
    case EVHTTP_REQ_PUT:
        return "PUT";
    case EVHTTP_REQ_PATCH:
        return "PATCH";
    case EVHTTP_REQ_DELETE:
        return "DELETE";
    default:
        return "this method";
    }
}

static const char *header(struct evhttp_request *request, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

/* Readers and the writer look the hash up, unless it is the owner's. */
static Verdict take_hash(Call *call, const Config *config, Id hash)
{
    call->token_hash = hash;
    call->is_known = config_is_owners(config, hash);
    if (call->is_known)
        call->actor = ACTOR_OWNER;
    else if (call->route.kind == ROUTE_DESK && !call->route.action->is_public)
        return verdict_refuse(call->pool, &reason_forbidden, "Only a guest may use %s.",
                              call->route.action->name);
    return (Verdict){0};
}

static Verdict read_guest(Call *call, const Config *config)
{
    Guest guest;
    if (!guest_read(&config->key, call->route.site, call->token, &guest))
        return verdict_refuse(call->pool, &reason_unauthorized, "The token is not known.");
    if (guest.expires_at && clock_now() >= guest.expires_at)
        return verdict_refuse(call->pool, &reason_unauthorized, "The pass has expired.");
    if (guest.role == ROLE_BIDDER)
        return take_hash(call, config, guest.id);
    call->actor = (Actor){.id = guest.id, .role = guest.role, .show = guest.show};
    route_suit(&call->route, guest.role);
    call->is_known = true;
    if (call->route.action->is_public || role_in(guest.role, call->route.action->roles))
        return (Verdict){0};
    return verdict_refuse(call->pool, &reason_forbidden, "A guest's token may not use %s.",
                          call->route.action->name);
}

static Verdict check_scraper(Call *call, const Config *config)
{
    Id hash = secret_token_hash(call->token);
    if (config_is_held_by(config, BEARER_SCRAPER, hash) || config_is_owners(config, hash))
        return (Verdict){0};
    return verdict_refuse(call->pool, &reason_unauthorized, "Send the token in metrics.token.");
}

static Verdict read_token(Call *call, const Config *config)
{
    static const char bearer[] = "Bearer ";
    const char *authorization = header(call->request, "Authorization");
    if (!authorization || g_ascii_strncasecmp(authorization, bearer, strlen(bearer)) != 0) {
        if (!call->route.action->is_public)
            return verdict_refuse(call->pool, &reason_unauthorized,
                                  "Send \"Authorization: Bearer TOKEN\".");
        call->actor = ACTOR_ANYONE;
        call->is_known = true;
        return (Verdict){0};
    }
    call->token = authorization + strlen(bearer);
    if (call->route.kind == ROUTE_METRICS)
        return check_scraper(call, config);
    if (guest_is_token(call->token))
        return read_guest(call, config);
    return take_hash(call, config, secret_token_hash(call->token));
}

static Verdict refuse_as_too_large(Call *call)
{
    size_t kib = call_max_bytes(&call->route) >> 10;
    return verdict_refuse(call->pool, &reason_too_large, "The body may have up to %zu %s here.",
                          kib >> 10 ? kib >> 10 : kib, kib >> 10 ? "MiB" : "KiB");
}

static Verdict read_request(Call *call, const Config *config)
{
    struct evhttp_request *request = call->request;
    const struct evhttp_uri *uri = evhttp_request_get_evhttp_uri(request);
    const char *path = evhttp_uri_get_path(uri) ? evhttp_uri_get_path(uri) : "";
    Verdict unrouted = route_find(method_name(request), path, call->pool, &call->route);
    call->query = evhttp_uri_get_query(uri);
    if (unrouted.status || call->route.kind == ROUTE_HEALTH)
        return unrouted;

    Verdict unknown = {0};
    if (call->route.kind == ROUTE_CALLBACK)
        call->token = header(request, callback_signature_header(call));
    else
        unknown = read_token(call, config);
    if (unknown.status)
        return unknown;

    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    call->size = evbuffer_get_length(body);
    if (call->size > call_max_bytes(&call->route))
        return refuse_as_too_large(call);
    call->body = call->size ? (const char *)evbuffer_pullup(body, -1) : "";
    call->media_type = header(request, "Content-Type");
    call->idempotency_key = header(request, "Idempotency-Key");
    if (call->route.kind == ROUTE_STREAM)
        call->last_event_id = header(request, "Last-Event-ID");
    return (Verdict){0};
}

/* NULL once the client has gone. */
static struct bufferevent *stream_of(const Call *call)
{
    struct evhttp_connection *connection = evhttp_request_get_connection(call->request);
    return connection ? evhttp_connection_get_bufferevent(connection) : NULL;
}

/* A proxy may add a line of its own, where another adds to the last. */
static const char *forwarded_for(Call *call)
{
    const char *all = NULL;
    for (const struct evkeyval *line = evhttp_request_get_input_headers(call->request)->tqh_first;
         line; line = line->next.tqe_next)
        if (g_ascii_strcasecmp(line->key, "X-Forwarded-For") == 0)
            all = all ? pool_printf(call->pool, "%s,%s", all, line->value) : line->value;
    return all;
}

/* A proxy passes terminals' TLS through unread, so there the header is the client's own word. Such
 * clients are counted apart from the proxy too, or they could use up its health checks. */
static Address client_of(Call *call, Address peer, Networks proxies)
{
    if (!address_is_in(peer, proxies))
        return peer;
    if (tls_is_for_terminal(bufferevent_openssl_get_ssl(stream_of(call))))
        return ADDRESS_UNTOLD;
    return address_of_client(peer, forwarded_for(call), proxies);
}

void http_rank(const Call *call)
{
    if (stream_of(call))
        gate_rank(stream_of(call), call->is_staff);
}

Call *http_read(struct evhttp_request *request, const Config *config)
{
    Call *call = call_new();
    call->request = request;
    call->read_at = g_get_monotonic_time();
    call->client = client_of(call, gate_take(stream_of(call)), config->limits.proxies);
    call->verdict = read_request(call, config);
    return call;
}

/* The configured names, or else the one by which this client found us. */
static const char *address_for_links(const Call *call, const Origin *origin)
{
    const char *host = origin->config->host, *asked = header(call->request, "Host");
    if (!host && asked && link_is_address(asked))
        return asked;
    g_auto(GStrv) names = link_split_addresses(host ? host : "localhost");
    GString *list = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_string_append_printf(list, "%s%s", list->len ? "," : "", *name);
        if (!link_has_port(*name))
            g_string_append_printf(list, ":%d", origin->port);
    }
    return pool_adopt(call->pool, g_string_free(list, FALSE));
}

static const char *secret_of(const Call *call, const Mutation *mutation, const Origin *origin)
{
    Reveals reveals = mutation->type->reveals;
    const Key *key = &origin->config->key;
    if (mutation->type == &bidder_link)
        return bidder_page_reveal(key, mutation->site, mutation->verdict.body, call->pool);
    if (reveals == REVEALS_ORDER || reveals == REVEALS_PARTY) {
        if (!role_in(call->actor.role, ROLES_GUESTS))
            return NULL;
        const ById *made =
            json_read_text(&shape_by_id, mutation->verdict.body, JSON_LENIENT, call->pool, NULL);
        Guest guest = {.role = reveals == REVEALS_ORDER ? ROLE_BUYER : ROLE_DINER, .id = made->id};
        return guest_token(key, mutation->site, guest, call->pool);
    }
    const char *token =
        pool_adopt(call->pool, secret_token(key, mutation->site, mutation->first_id));
    if (reveals == REVEALS_TOKEN)
        return token;
    return link_text(&(Link){address_for_links(call, origin), token, origin->key_hash}, call->pool);
}

static void reveal(const Call *call, Mutation *mutation, const Origin *origin)
{
    if (!verdict_is_accepted(mutation->verdict) || mutation->type->reveals == REVEALS_NOTHING)
        return;
    const char *secret = secret_of(call, mutation, origin);
    if (!secret)
        return;
    GString *body = g_string_new(mutation->verdict.body);
    json_add_text(body, mutation->type->reveals == REVEALS_LINK ? "link" : "token", secret);
    mutation->verdict.body = pool_adopt(call->pool, g_string_free(body, FALSE));
}

static Verdict verdict_of(Call *call, const Origin *origin)
{
    if (call->verdict.status)
        return call->verdict;
    if (call->route.kind == ROUTE_CALLBACK)
        return callback_verdict(call);
    for (guint i = 0; i < call->mutations->len; i++)
        reveal(call, call->mutations->pdata[i], origin);
    if (call->route.kind == ROUTE_PUSH)
        return push_write_reply(call->mutations, call->pool);
    return call_verdict(call);
}

static const char *media_type(const Call *call, Verdict verdict)
{
    if (!verdict_is_accepted(verdict))
        return "application/problem+json";
    if (call->route.kind == ROUTE_CALLBACK)
        return callback_media_type(call);
    return call->route.action && call->route.action->is_csv ? "text/csv; charset=utf-8"
                                                            : "application/json";
}

/* Head and body in one piece go out as one TLS record. The socket nearly always has room, so the
 * write is tried in this turn of the loop, without asking epoll first. */
static void send_now(struct bufferevent *stream)
{
    struct evbuffer *output = bufferevent_get_output(stream);
    vigil_renew(stream);
    evbuffer_pullup(output, (ev_ssize_t)MIN(evbuffer_get_length(output), SSL3_RT_MAX_PLAIN_LENGTH));
    event_base_active_by_fd(bufferevent_get_base(stream), bufferevent_getfd(stream), EV_WRITE);
}

HttpDate http_date_now(void)
{
    static time_t written_at;
    static HttpDate date;
    time_t now = time(NULL);
    if (now != written_at)
        evutil_date_rfc1123(date.text, sizeof date.text, gmtime_r(&now, &(struct tm){0}));
    written_at = now;
    return date;
}

static void add_text(Call *call, Verdict verdict)
{
    struct evhttp_request *request = call->request;
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      media_type(call, verdict));
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD &&
        verdict.status != HTTP_NOCONTENT) {
        evbuffer_add(evhttp_request_get_output_buffer(request), verdict.body, strlen(verdict.body));
        evbuffer_add(evhttp_request_get_output_buffer(request), "\n", 1);
    }
}

void http_answer(Call *call, const Origin *origin)
{
    struct evhttp_request *request = call->request;
    Verdict verdict = verdict_of(call, origin);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    Extras reply =
        verdict_is_accepted(verdict) ? call->reply : (Extras){.headers = call->reply.headers};
    evhttp_add_header(headers, "Cache-Control",
                      reply.cache_control ? reply.cache_control : "no-store");
    evhttp_add_header(headers, "Date", reply.date ? reply.date : http_date_now().text);
    for (const Header *own = reply.headers; own && own->name; own++)
        evhttp_add_header(headers, own->name, own->value);
    if (call->route.action && call->route.action->is_public)
        evhttp_add_header(headers, "Access-Control-Allow-Origin", "*");
    int retry_seconds = call_retry_seconds(call, verdict.status);
    if (retry_seconds)
        evhttp_add_header(headers, "Retry-After", pool_printf(call->pool, "%d", retry_seconds));
    if (verdict.status == reason_unauthorized.status)
        evhttp_add_header(headers, "WWW-Authenticate", "Bearer");
    if (call->route.allowed)
        evhttp_add_header(headers, "Allow", call->route.allowed);
    if (reply.asset)
        verdict.status = asset_answer(reply.asset, request);
    else
        add_text(call, verdict);

    meter_answer(call, verdict.status);
    struct bufferevent *stream = stream_of(call);
    if (stream)
        gate_release(stream);
    evhttp_send_reply(request, (int)verdict.status, NULL, NULL);
    if (stream)
        send_now(stream);
    call_free(call);
}
