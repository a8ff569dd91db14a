#include "tests/support/fake_server.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <netinet/in.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define LOCKED(server)                                                                             \
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&(server)->lock)

const char *fake_server_header(struct evhttp_request *request, const char *name)
{
    const char *value = evhttp_find_header(evhttp_request_get_input_headers(request), name);
    return value ? value : "";
}

void fake_server_take(FakeServer *server, json_t *object)
{
    json_object_set_new(object, "came_at", json_integer(g_get_monotonic_time()));
    json_array_append_new(server->taken, object);
}

static void answer_with(struct evhttp_request *request, int status, const json_t *answer)
{
    g_autofree char *text = answer ? json_dumps(answer, 0) : NULL;
    evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s", text ? text : "{}");
    if (status == FAKE_DROP)
        shutdown(bufferevent_getfd(
                     evhttp_connection_get_bufferevent(evhttp_request_get_connection(request))),
                 SHUT_RDWR);
    evhttp_send_reply(request, status > 0 ? status : HTTP_INTERNAL, NULL, NULL);
}

static void on_request(struct evhttp_request *request, void *context)
{
    FakeServer *server = context;
    LOCKED(server);
    struct evbuffer *input = evhttp_request_get_input_buffer(request);
    evbuffer_add(input, "", 1);
    bool is_post = evhttp_request_get_command(request) == EVHTTP_REQ_POST;
    server->posts += is_post;
    g_autofree FakeFault *fault = is_post ? g_queue_pop_head(&server->faults) : NULL;
    json_t *answer = NULL;
    int status = 0;
    if (!fault || fault->carried_out)
        status = server->handle(server, request, (char *)evbuffer_pullup(input, -1), &answer);
    if ((fault ? fault->status : status) == FAKE_HANG)
        g_queue_push_tail(&server->hanging, request);
    else
        answer_with(request, fault ? fault->status : status, fault ? NULL : answer);
    json_decref(answer);
}

static void on_stop(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *base)
{
    event_base_loopbreak(base);
}

static void *serve(void *base)
{
    event_base_dispatch(base);
    return NULL;
}

FakeServer *fake_server_new(FakeHandler *handle)
{
    FakeServer *server = g_new(FakeServer, 1);
    *server = (FakeServer){.taken = json_array(),
                           .notes = json_object(),
                           .handle = handle,
                           .base = event_base_new(),
                           .stop_fd = eventfd(0, EFD_CLOEXEC),
                           .pool = pool_new()};
    server->http = evhttp_new(server->base);
    evhttp_set_gencb(server->http, on_request, server);
    struct evhttp_bound_socket *socket =
        evhttp_bind_socket_with_handle(server->http, "127.0.0.1", 0);
    struct sockaddr_in address = {0};
    if (!socket || getsockname(evhttp_bound_socket_get_fd(socket), (struct sockaddr *)&address,
                               &(socklen_t){sizeof address}) != 0)
        g_error("a fake cannot listen");
    server->url = pool_printf(server->pool, "http://127.0.0.1:%d", ntohs(address.sin_port));
    event_base_once(server->base, server->stop_fd, EV_READ, on_stop, server->base, NULL);
    server->thread = g_thread_new("fake", serve, server->base);
    return server;
}

void fake_server_free(FakeServer *server)
{
    eventfd_write(server->stop_fd, 1);
    g_thread_join(server->thread);
    for (struct evhttp_request *request; (request = g_queue_pop_head(&server->hanging));)
        answer_with(request, HTTP_INTERNAL, NULL);
    evhttp_free(server->http);
    event_base_free(server->base);
    close(server->stop_fd);
    g_queue_clear_full(&server->faults, g_free);
    json_decref(server->taken);
    json_decref(server->notes);
    pool_free(server->pool);
    g_free(server);
}

void fake_server_fail(FakeServer *server, FakeFault fault)
{
    LOCKED(server);
    g_queue_push_tail(&server->faults, g_memdup2(&fault, sizeof fault));
}

int fake_server_posts(FakeServer *server)
{
    LOCKED(server);
    return server->posts;
}

int fake_server_taken(FakeServer *server)
{
    LOCKED(server);
    return (int)json_array_size(server->taken);
}

static json_t *nth(const FakeServer *server, int n)
{
    json_t *object = json_array_get(server->taken, (size_t)n);
    g_assert_nonnull(object);
    return object;
}

const char *fake_server_text(FakeServer *server, int n, const char *name)
{
    LOCKED(server);
    const char *text = json_string_value(json_object_get(nth(server, n), name));
    return pool_text(server->pool, text ? text : "");
}

void fake_server_set(FakeServer *server, int n, const char *name, json_t *value)
{
    LOCKED(server);
    json_object_set_new(nth(server, n), name, value);
}

gint64 fake_server_time(FakeServer *server, int n)
{
    LOCKED(server);
    return json_integer_value(json_object_get(nth(server, n), "came_at"));
}
