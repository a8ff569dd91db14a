/* usherd as a process: its folder, TLS, and how it stops. */
#include "tests/support/crowd.h"
#include "tests/support/scene.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static Run *serve(Venue *venue, const char *folder, const char *address)
{
    return VENUE_RUN(venue, "usherd", "serve", "--data", folder, "--listen", address);
}

static void init_keeps_its_files_private_and_never_overwrites_them(void **state)
{
    Venue *venue = *state;
    assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", venue->data), 1,
                "nothing was changed");
    const char *const names[] = {".",       "owner.token", "server.key",
                                 "key.pem", "usherd.conf", venue->store ? "." : "usherd.db"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        struct stat status;
        assert_int_equal(stat(venue_text(venue, "%s/%s", venue->data, names[i]), &status), 0);
        assert_int_equal(status.st_mode & 077, 0);
    }
    VENUE_EXPECT(venue, 200, .path = "/v1/sites");
}

static void what_cannot_be_served_is_named_with_its_exit_status(void **state)
{
    Venue *venue = *state;
    const char *empty = venue_text(venue, "%s/empty", venue->folder);
    assert_exit(VENUE_RUN(venue, "usherd"), 2, "Usage");
    const char *const hosts[] = {
        "a b", "::1", "localhost:99999", "localhost:", ":8443", "localhost,", "localhost,::1"};
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++)
        assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", empty, "--host", hosts[i]), 2,
                    "--host");
    assert_exit(serve(venue, empty, "127.0.0.1:0"), 1, "usherd init");
    assert_false(g_file_test(empty, G_FILE_TEST_EXISTS));

    g_autoptr(Relay) occupant = relay_new(venue->port);
    venue_stop(venue, SIGTERM);
    assert_exit(serve(venue, venue->data, venue_text(venue, "127.0.0.1:%d", relay_port(occupant))),
                1, "in use");
    assert_exit(serve(venue, venue->data, "127.0.0.1"), 2, "HOST:PORT");
    scene_set(venue, venue->data, "usherd.conf", "certificate", "gone.pem");
    assert_exit(serve(venue, venue->data, "127.0.0.1:0"), 1, "go together");
    scene_set(venue, venue->data, "usherd.conf", "private_key", "key.pem");
    assert_exit(serve(venue, venue->data, "127.0.0.1:0"), 1, "gone.pem: No such file");
    scene_set(venue, venue->data, "usherd.conf", "colour", "red");
    assert_exit(serve(venue, venue->data, "127.0.0.1:0"), 1, "no setting \"colour\"");
}

static void settings_under_a_wrong_heading_are_not_passed_over(void **state)
{
    Venue *venue = *state;
    venue_stop(venue, SIGTERM);
    const char *settings = venue_read(venue, venue_text(venue, "%s/usherd.conf", venue->data));
    venue_write(venue, "server/usherd.conf",
                venue_text(venue, "%s[tls]\ncertificate=chain.pem\n", settings));
    assert_exit(serve(venue, venue->data, "127.0.0.1:0"), 1, "[tls]");
}

static void links_carry_the_configured_host(void **state)
{
    Venue *venue = *state;
    venue_stop(venue, SIGTERM);
    scene_set(venue, venue->data, "usherd.conf", "host", "localhost");
    venue_start(venue);
    assert_contains(venue_enrol(venue, "Till", "box-office", 0).link,
                    venue_text(venue, "usher://localhost:%d/", venue->port));
}

static void each_of_several_hosts_goes_into_the_certificate_and_links(void **state)
{
    Venue *venue = *state;
    const char *other = venue_text(venue, "%s/other", venue->folder);
    assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", other, "--host", "a.test:443,b.test"),
                0, "");
    BIO *file = BIO_new_file(venue_text(venue, "%s/cert.pem", other), "r");
    X509 *certificate = PEM_read_bio_X509(file, NULL, NULL, NULL);
    assert_int_equal(X509_check_host(certificate, "a.test", 0, 0, NULL), 1);
    assert_int_equal(X509_check_host(certificate, "b.test", 0, 0, NULL), 1);
    X509_free(certificate);
    BIO_free(file);

    venue_stop(venue, SIGTERM);
    scene_set(venue, venue->data, "usherd.conf", "host", "a.test:443, b.test,[::1]");
    venue_start(venue);
    assert_contains(
        venue_invite(venue, "Till", "box-office", 0).link,
        venue_text(venue, "usher://a.test:443,b.test:%d,[::1]:%d/", venue->port, venue->port));
}

static void plain_http_gets_no_answer(void **state)
{
    static const char request[] = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n";
    Venue *venue = *state;
    int fd = relay_connect(venue->port);
    char answer[256] = "";
    assert_int_equal(send(fd, request, strlen(request), 0), strlen(request));
    recv(fd, answer, sizeof answer, MSG_WAITALL);
    close(fd);
    assert_null(memmem(answer, sizeof answer, "HTTP", 4));
    VENUE_EXPECT(venue, 200, .path = "/healthz");
}

static void the_operators_certificate_is_served_and_terminals_keep_working(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    Till till = venue_enrol(venue, "Till", "box-office", 0);
    Till invited = venue_invite(venue, "New till", "box-office", 0);
    const char *other = venue_text(venue, "%s/other", venue->folder);
    const char *certificate = venue_text(venue, "%s/cert.pem", other);
    assert_exit(VENUE_RUN(venue, "usherd", "init", "--data", other), 0, "");
    venue_stop(venue, SIGTERM);
    scene_set(venue, venue->data, "usherd.conf", "certificate", certificate);
    scene_set(venue, venue->data, "usherd.conf", "private_key", "key.pem");
    assert_exit(serve(venue, venue->data, "127.0.0.1:0"), 1, "key.pem");
    scene_set(venue, venue->data, "usherd.conf", "private_key", "../other/key.pem");
    venue_start(venue);

    VENUE_EXPECT(venue, 200, .path = "/healthz", .certificate = certificate);
    assert_int_equal(VENUE_CALL(venue, .path = "/healthz").status, 0);
    json_t *order = assert_exit(scene_sell(venue, till, show, "'quantity':1"), 0, "");
    assert_string_equal(venue_string(order, "sync"), "confirmed");
    assert_exit(VENUE_USHER(venue, invited, "enrol", invited.link), 0, "");
}

static void a_waiting_pull_wakes_on_a_sale(void **state)
{
    Venue *venue = *state;
    const char *show = venue_show(venue, "\"capacity\":10");
    BIO *pull = scene_waiting_pull(venue, venue_enrol(venue, "Office", "manager", 0));
    Request sale = scene_sale(venue, show, "'quantity':1");
    const char *order = venue_string(venue_expect(venue, 201, sale), "id");
    assert_contains(scene_hear(venue, pull), order);
}

static void a_waiting_pull_whose_client_has_gone_harms_nothing(void **state)
{
    Venue *venue = *state;
    Till till = venue_enrol(venue, "Office", "manager", 0);
    BIO_free_all(scene_waiting_pull(venue, till));
    venue_show(venue, "\"capacity\":10");
    BIO_free_all(scene_waiting_pull(venue, till));
    scene_sync(venue, till);
}

static void sigterm_answers_a_waiting_pull_and_stops_cleanly(void **state)
{
    Venue *venue = *state;
    BIO *stalled = scene_dial(venue, scene_head(venue, "/shows", venue->owner_token, 100));
    BIO *pull = scene_waiting_pull(venue, venue_enrol(venue, "Office", "manager", 0));
    assert_exit(venue_finish(venue, venue->server, SIGTERM), 0, "stopped");
    assert_contains(scene_hear(venue, pull), "200 OK");
    BIO_free_all(stalled);
}

static void stop_under_load(Venue *venue, int signal, int status)
{
    Crowd *crowd = crowd_start(venue, NULL);
    crowd_await_sales(crowd, 100);
    int ended = venue_stop(venue, signal);
    crowd_stop(crowd);
    assert_int_equal(ended, status);
    venue_start(venue);
    crowd_check(crowd, venue);
}

static void kill_9_under_load_loses_nothing_acknowledged_and_repeats_nothing(void **state)
{
    stop_under_load(*state, SIGKILL, 128 + SIGKILL);
}

static void sigterm_under_load_stops_cleanly_and_loses_nothing(void **state)
{
    stop_under_load(*state, SIGTERM, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(init_keeps_its_files_private_and_never_overwrites_them),
        SCENE(what_cannot_be_served_is_named_with_its_exit_status),
        SCENE(settings_under_a_wrong_heading_are_not_passed_over),
        SCENE(links_carry_the_configured_host),
        SCENE(each_of_several_hosts_goes_into_the_certificate_and_links),
        SCENE(plain_http_gets_no_answer),
        SCENE(the_operators_certificate_is_served_and_terminals_keep_working),
        SCENE(a_waiting_pull_wakes_on_a_sale),
        SCENE(a_waiting_pull_whose_client_has_gone_harms_nothing),
        SCENE(sigterm_answers_a_waiting_pull_and_stops_cleanly),
        SCENE(kill_9_under_load_loses_nothing_acknowledged_and_repeats_nothing),
        SCENE(sigterm_under_load_stops_cleanly_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
