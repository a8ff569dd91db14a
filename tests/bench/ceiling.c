/* Input at and past each limit, against a server whose memory is capped: the answers, the server's
 * CPU time, and its peak of memory. An argument picks the cases whose names have it. */
#include "files/upload.h"
#include "model/json_scan.h"
#include "sync/push.h"
#include "tests/support/halls.h"
#include "tests/support/load.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <sys/resource.h>

enum { CAP_MIB = 1024, MOST_AT_ONCE = 100, MIB = 1 << 20 };

/* The body is `start`, and then `piece` until it has `size` bytes. */
static const struct Case {
    const char *name, *path, *media_type, *start, *piece;
    size_t size;
    int at_once;
} cases[] = {
    {"JSON nested without end", "/shows", NULL, "", "[", MIB, 1},
    {"JSON of empty objects", "/shows", NULL, "[", "{},", MIB, 16},
    {"a push of empty objects", "/push", NULL, "[", "{},", PUSH_MAX_BYTES, 8},
    {"a plan of empty objects", "/halls?name=A", NULL, "[", "{},", UPLOAD_MAX_BYTES, 1},
    {"a plan of zeros", "/halls?name=A", NULL, "[", "0,", UPLOAD_MAX_BYTES, 1},
    {"plans with the most values", "/halls?name=A", NULL, "[",
     "{\"a\":\"\",\"b\":\"\",\"c\":\"\"},", JSON_MAX_GROUPS * 22UL, 8},
    {"a plan of one text", "/halls?name=A", NULL, "[\"", "a", UPLOAD_MAX_BYTES, 1},
    {"a plan past 64 MiB", "/halls?name=A", NULL, "", " ", UPLOAD_MAX_BYTES + 1, 1},
    {"many large uploads", "/halls?name=A", NULL, "x", " ", UPLOAD_MAX_BYTES, 24},
    {"many small plans of many seats", "/halls?name=A&dry_run=true", "text/csv",
     "row,start,end\n1,1,100000", " ", 30, MOST_AT_ONCE},
    {"a plan with endless seats", "/halls?name=A", "text/csv", "row,start,end\n1,1,", "9", 27, 1},
    {"a plan with one cell", "/halls?name=A", "text/csv", "row,seat\n1,", "a", UPLOAD_MAX_BYTES, 1},
    {"CSV of one cell", "/lot-imports", "text/csv", "", "a", UPLOAD_MAX_BYTES, 1},
    {"CSV with one cell", "/bidder-imports", "text/csv", "no,name\n1,", "a", UPLOAD_MAX_BYTES, 1},
    {"CSV of endless columns", "/lot-imports", "text/csv", "", "a,", UPLOAD_MAX_BYTES, 1},
    {"CSV of endless rows", "/lot-imports", "text/csv", "title,price\n", "a,1\n", UPLOAD_MAX_BYTES,
     1},
    {"CSV of blank rows", "/lot-imports", "text/csv", "title,price\n", "\n", UPLOAD_MAX_BYTES, 1},
    {"CSV of empty cells", "/lot-imports", "text/csv", "title,price\n", ",,,,,,,\n",
     UPLOAD_MAX_BYTES, 1},
    {"a schedule of endless times", "/schedule-imports", "text/csv", "title,date,times\n",
     "A,1.1.2099,1pm/2pm/3pm/4pm/5pm/6pm/7pm/8pm/9pm\n", 400000, 1},
};

typedef struct {
    Venue *venue;
    Request request;
    long status;
} Caller;

static void *call(void *context)
{
    Caller *caller = context;
    caller->status = venue_call(caller->venue, caller->request).status;
    return NULL;
}

static const char *call_at_once(Venue *venue, Request request, int count)
{
    Caller callers[MOST_AT_ONCE];
    GThread *threads[MOST_AT_ONCE];
    int answers[600] = {0};
    for (int i = 0; i < count; i++) {
        callers[i] = (Caller){venue, request, 0};
        threads[i] = g_thread_new("caller", call, &callers[i]);
    }
    for (int i = 0; i < count; i++) {
        g_thread_join(threads[i]);
        answers[callers[i].status]++;
    }
    GString *text = g_string_new(NULL);
    for (size_t status = 0; status < G_N_ELEMENTS(answers); status++)
        if (answers[status])
            g_string_append_printf(text, " %d x %zu", answers[status], status);
    return venue_keep(venue, g_string_free(text, FALSE));
}

static void try_case(const struct Case *test)
{
    g_autoptr(Venue) venue = venue_new();
    rlim_t cap = (rlim_t)CAP_MIB * MIB;
    if (prlimit(venue->server->pid, RLIMIT_DATA, &(struct rlimit){cap, cap}, NULL) != 0)
        g_error("cannot cap the server's memory");
    venue_site(venue, "kino");
    g_autoptr(GString) body = g_string_new(test->start);
    while (body->len < test->size)
        g_string_append(body, test->piece);
    Request request = {.path = test->path,
                       .body = g_string_truncate(body, test->size)->str,
                       .media_type = test->media_type};
    if (g_str_equal(test->path, "/push"))
        request.token = scene_terminal_token(venue, venue_enrol(venue, "Till", "box-office", 0));
    double before = load_cpu_seconds(venue->server->pid);
    const char *answers = call_at_once(venue, request, test->at_once);
    VENUE_EXPECT(venue, 200, .path = "/healthz");
    printf("%-32s %8.1f %8.2f %8.0f %s\n", test->name, (double)test->size / MIB,
           (load_cpu_seconds(venue->server->pid) - before) / test->at_once,
           load_peak_megabytes(venue), answers);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    printf("Under a cap of %d MiB %19s %8s %8s  answers\n", CAP_MIB, "MiB each", "CPU s",
           "peak MB");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        if (argc < 2 || strstr(cases[i].name, argv[1]))
            try_case(&cases[i]);
    return 0;
}
