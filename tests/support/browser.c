#include "tests/support/browser.h"

#include "base/pool.h"

#include <curl/curl.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

/* WebDriver's name for an element's id. */
#define ELEMENT "element-6066-11e4-a52e-4f735466cecf"
#define VISIBLE(selector)                                                                          \
    "[...(document.querySelector('dialog[open]') || document).querySelectorAll('" selector "')]"   \
    ".filter(e => e.getClientRects().length)"
#define HAS_TEXT "e.innerText.replace(/\\s+/g, ' ').includes(arguments[0])"
#define BUTTONS VISIBLE("button:enabled:not([aria-busy]), a, summary")
#define WATCH_FOR_TAP                                                                              \
    "(e.addEventListener('click', () => awaitsTap = false), window.awaitsTap = true)"

static struct {
    Pool *pool;
    const char *folder, *url;
    GPid driver;
    json_t *answer;
} browser;

static size_t collect(char *bytes, size_t size, size_t count, void *text)
{
    g_string_append_len(text, bytes, (gssize)(size * count));
    return size * count;
}

/* Takes the body over; without one it is a DELETE. The value lasts until the next command. */
static json_t *try_command(const char *path, json_t *body)
{
    g_autofree char *sent = body ? json_dumps(body, 0) : NULL;
    g_autofree char *url = g_strconcat(browser.url, path, NULL);
    g_autoptr(GString) heard = g_string_new(NULL);
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 2L * VENUE_PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, heard);
    curl_easy_setopt(curl, body ? CURLOPT_POSTFIELDS : CURLOPT_CUSTOMREQUEST,
                     body ? sent : "DELETE");
    CURLcode code = curl_easy_perform(curl);
    curl_easy_cleanup(curl);
    json_decref(body);
    if (code != CURLE_OK)
        fail_msg("chromedriver: %s: %s", path, curl_easy_strerror(code));
    json_decref(browser.answer);
    browser.answer = json_loads(heard->str, 0, NULL);
    return json_object_get(browser.answer, "value");
}

static bool has_failed(const json_t *value)
{
    return json_object_get(value, "error");
}

static json_t *command(const char *path, json_t *body)
{
    json_t *value = try_command(path, body);
    if (has_failed(value))
        fail_msg("chromedriver: %s: %s", path, venue_string(value, "message"));
    return value;
}

static json_t *script_of(const char *expression, const char *argument)
{
    return json_pack("{s:s+,s:[s?]}", "script", "return ", expression, "args", argument);
}

json_t *browser_devtools(const char *name, json_t *parameters)
{
    return command("/goog/cdp/execute", json_pack("{s:s,s:o}", "cmd", name, "params", parameters));
}

/* The browser logs each refusal by the API and each lost connection as an error of the network. */
static void check_log(void)
{
    size_t i;
    json_t *entries = command("/se/log", json_pack("{s:s}", "type", "browser")), *entry;
    json_array_foreach(entries, i, entry)
        if (!g_str_equal(venue_string(entry, "source"), "network"))
            fail_msg("the page logged: %s", venue_string(entry, "message"));
}

static void die_with_parent(void *context G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static int port_in(const char *log)
{
    static const char notice[] = "started successfully on port ";
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(log, &text, NULL, NULL) ? strstr(text, notice) : NULL;
    return found ? (int)g_ascii_strtoll(found + strlen(notice), NULL, 10) : 0;
}

static void start_driver(void)
{
    const char *log = pool_printf(browser.pool, "%s/driver.log", browser.folder);
    int out = creat(log, 0600), port;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", browser.folder, TRUE);
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_fds(NULL, (char *[]){"chromedriver", "--port=0", NULL}, environment,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent,
                                NULL, &browser.driver, -1, out, out, &error))
        fail_msg("%s", error->message);
    close(out);
    VENUE_WAIT((port = port_in(log)));
    browser.url = pool_printf(browser.pool, "http://127.0.0.1:%d/session", port);
}

/* Driven over a pipe, Chromium ends when its driver does. Each venue signs its own certificate. */
static json_t *flags(void)
{
    static const char *const always[] = {
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--remote-debugging-pipe",
        "--ignore-certificate-errors",
        "--accept-lang=en-GB",
    };
    json_t *list = json_pack("[s++]", "--user-data-dir=", browser.folder, "/profile");
    for (size_t i = 0; i < G_N_ELEMENTS(always); i++)
        json_array_append_new(list, json_string(always[i]));
    if (geteuid() == 0)
        json_array_append_new(list, json_string("--no-sandbox"));
    return list;
}

int browser_start(void **state G_GNUC_UNUSED)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    browser.pool = pool_new();
    browser.folder = pool_adopt(browser.pool, g_dir_make_tmp("usher-web-XXXXXX", NULL));
    start_driver();
    json_t *options = json_pack("{s:o,s:{s:{s:i,s:i,s:i}}}", "args", flags(), "mobileEmulation",
                                "deviceMetrics", "width", 375, "height", 740, "pixelRatio", 1);
    json_t *session = command("", json_pack("{s:{s:{s:o,s:{s:s}}}}", "capabilities", "alwaysMatch",
                                            "goog:chromeOptions", options, "goog:loggingPrefs",
                                            "browser", "SEVERE"));
    browser.url =
        pool_printf(browser.pool, "%s/%s", browser.url, venue_string(session, "sessionId"));
    return 0;
}

int browser_stop(void **state G_GNUC_UNUSED)
{
    command("", NULL);
    kill(browser.driver, SIGKILL);
    waitpid(browser.driver, NULL, 0);
    venue_remove_folder(browser.folder);
    json_decref(g_steal_pointer(&browser.answer));
    pool_free(browser.pool);
    curl_global_cleanup();
    return 0;
}

void browser_leave(void)
{
    command("/url", json_pack("{s:s}", "url", "about:blank"));
    check_log();
}

void browser_go(Venue *venue, const char *path)
{
    const char *scheme = strstr(path, "://");
    const char *url = venue_text(venue, "https://127.0.0.1:%d%s", venue->port,
                                 scheme ? strchr(scheme + strlen("://"), '/') : path);
    browser_leave();
    command("/url", json_pack("{s:s}", "url", url));
}

const char *browser_ask(const char *expression)
{
    g_autofree char *as_text = g_strdup_printf("Promise.resolve(%s).then(String)", expression);
    return pool_printf(browser.pool, "%s",
                       json_string_value(command("/execute/sync", script_of(as_text, NULL))));
}

/* A click goes to a place, from which a redraw may just have moved its element. */
static bool has_missed(void)
{
    return json_is_true(try_command("/execute/sync", script_of("window.awaitsTap", NULL)));
}

/* Until the expression of arguments[0] is true or an element, and then does `deed` to that. A page
 * that changes meanwhile makes either fail, and both are tried again. */
static void await(const char *expression, const char *argument, const char *deed, const char *keys)
{
    gint64 since = g_get_monotonic_time();
    for (bool told = false;; venue_pause(since, argument)) {
        check_log();
        json_t *found = try_command("/execute/sync", script_of(expression, argument));
        if (json_is_true(found))
            return;
        if (json_object_get(found, ELEMENT)) {
            g_autofree char *path =
                g_strdup_printf("/element/%s/%s", venue_string(found, ELEMENT), deed);
            if (!has_failed(try_command(path, json_pack("{s:s*}", "text", keys))) &&
                (keys || !has_missed()))
                return;
        }
        if (!told &&
            g_get_monotonic_time() - since > (gint64)VENUE_PATIENCE_SECONDS * G_USEC_PER_SEC / 2)
            told = fprintf(stderr, "%s\n", browser_ask("document.body.innerText")) >= 0;
    }
}

void browser_expect(const char *text)
{
    await("[document.body].some(e => " HAS_TEXT ")", text, NULL, NULL);
}

void browser_expect_gone(const char *text)
{
    await("[document.body].some(e => !" HAS_TEXT ")", text, NULL, NULL);
}

void browser_tap(const char *text, const char *outcome)
{
    await(BUTTONS ".find(e => " HAS_TEXT " && " WATCH_FOR_TAP ")", text, "click", NULL);
    if (outcome)
        browser_expect(outcome);
}

void browser_tap_at(const char *selector, int x, int y)
{
    static const char corner[] =
        "(e => (e.scrollIntoView({block: 'center'}), "
        "e.getBoundingClientRect()))(document.querySelector(arguments[0]))";
    json_t *box = command("/execute/sync", script_of(corner, selector));
    x += (int)json_number_value(json_object_get(box, "left"));
    y += (int)json_number_value(json_object_get(box, "top"));
    for (int is_up = 0; is_up < 2; is_up++)
        browser_devtools("Input.dispatchMouseEvent",
                         json_pack("{s:s,s:i,s:i,s:s,s:i}", "type",
                                   is_up ? "mouseReleased" : "mousePressed", "x", x, "y", y,
                                   "button", "left", "clickCount", 1));
}

void browser_type(const char *label, const char *text)
{
    static const char field[] =
        VISIBLE("label") ".filter(e => " HAS_TEXT ").map(e => e.control)"
                         ".find(e => (e.select && e.select(), e.focus(), !e.disabled))";
    static const char backspace[] = "\uE003";
    await(field, label, "value", *text ? text : backspace);
}

static const char *save_screenshot(const char *folder, const char *name, const char *media,
                                   bool is_dark)
{
    browser_devtools("Emulation.setEmulatedMedia",
                     json_pack("{s:s,s:[{s:s,s:s},{s:s,s:s}]}", "media", media, "features", "name",
                               "prefers-color-scheme", "value", is_dark ? "dark" : "light", "name",
                               "prefers-reduced-motion", "value", "reduce"));
    gsize size;
    g_autofree guchar *png = g_base64_decode(
        venue_string(browser_devtools("Page.captureScreenshot", json_object()), "data"), &size);
    const char *path =
        pool_printf(browser.pool, "%s/%s%s.png", folder, name, is_dark ? "-dark" : "");
    g_mkdir_with_parents(folder, 0777);
    assert_true(g_file_set_contents(path, (const char *)png, (gssize)size, NULL));
    return path;
}

const char *browser_screenshot(const char *media)
{
    const char *folder = g_getenv("USHER_SCREENSHOTS");
    const char *path = save_screenshot(folder ? folder : browser.folder, media, media, true);
    browser_devtools("Emulation.setEmulatedMedia", json_object());
    return path;
}

void browser_look(const char *name)
{
    static const char poor_controls[] =
        VISIBLE("button, .button, input, select") ".filter(e => e.offsetHeight < 44 || "
                                                  "!(e.ariaLabel || e.labels?.length || "
                                                  "e.matches('a, button') && e.innerText))"
                                                  ".map(e => e.outerHTML)";
    const char *folder = g_getenv("USHER_SCREENSHOTS");
    if (folder) {
        save_screenshot(folder, name, "screen", true);
        save_screenshot(folder, name, "screen", false);
    }
    assert_string_equal(browser_ask("document.documentElement.scrollWidth"), "375");
    assert_string_equal(browser_ask(poor_controls), "");
    check_log();
}
