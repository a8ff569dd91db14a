/* CPU time and peak memory of each large job at a usual size and at ten times that, on SQLite. Each
 * measurement has a process of its own. An argument picks the jobs whose names have it. */
#include "sync/push.h"
#include "sync/registry.h"
#include "tests/support/halls.h"
#include "tests/support/rig_file.h"
#include "tests/support/rig_waitlist.h"
#include "tickets/hall.h"

#include <malloc.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TRIES = 3, BATCH = 1000, SMALL_JOB = 100 };

typedef struct {
    double milliseconds, megabytes;
} Cost;

static Cost started;

static Cost read_meters(void)
{
    struct timespec cpu;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    return (Cost){(double)cpu.tv_sec * 1e3 + (double)cpu.tv_nsec / 1e6,
                  g_ascii_strtod(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL) * 1024 / 1e6};
}

/* What comes before this in a job does not count. */
static void start(void)
{
    malloc_trim(0);
    FILE *peak = fopen("/proc/self/clear_refs", "w");
    if (!peak || fputs("5", peak) < 0 || fclose(peak) != 0)
        g_error("cannot reset the peak of memory");
    started = read_meters();
}

static Answer accepted(Answer answer)
{
    if (!verdict_is_accepted(answer.verdict))
        g_error("refused: %s", answer.verdict.body);
    return answer;
}

#define CALL(name, ...) accepted(rig_call(registry_mutation(name), __VA_ARGS__))
#define ASK(name, ...) accepted(rig_query(registry_query(name), __VA_ARGS__))

static void repeat(int count, const char *name, const char *json)
{
    for (int done = 0; done < count; done += BATCH) {
        Mutation *batch[BATCH];
        size_t size = (size_t)MIN(BATCH, count - done);
        for (size_t i = 0; i < size; i++)
            batch[i] = rig_mutation(registry_mutation(name), "%s", json);
        engine_run(rig.server, batch, size);
        accepted(rig_answer(batch[size - 1]));
    }
}

static void import(const char *name, const char *options, const char *csv)
{
    accepted(rig_import(registry_mutation(name), options, csv));
}

/* Each # in the line becomes the row's number, and each @ a time of its own. */
static const char *sheet(const char *header, const char *line, int first, int count)
{
    GString *csv = g_string_new(header);
    for (int row = first; row < first + count; row++) {
        char time[TIME_TEXT_SIZE];
        clock_format(rig.now + DAYS(1) + HOURS(3) * row, time);
        g_string_append_c(csv, '\n');
        for (const char *at = line; *at; at++)
            if (*at == '#')
                g_string_append_printf(csv, "%d", row);
            else
                g_string_append_len(csv, *at == '@' ? time : at, *at == '@' ? -1 : 1);
    }
    return pool_adopt(rig.pool, g_string_free(csv, FALSE));
}

static const char *lots(int first, int count)
{
    return sheet("lot,title,price,ends", "#,Vase #,5,@", first, count);
}

static const char *seated_show(int seats)
{
    g_autofree char *csv = halls_csv(seats / 500, 20, 25);
    Answer hall = accepted(rig_import(&hall_create, "{'name':'Arena'}", csv));
    return rig_text(CALL("show.create",
                         "{'title':'Ran','starts_at':'2027-03-01T19:00:00Z','price':9,'hall':'%s'}",
                         rig_text(hall, "id")),
                    "id");
}

static const char *sale_of(const char *show, int quantity)
{
    return pool_printf(rig.pool, "{'show':'%s','quantity':%d,'tender':'cash'}", show, quantity);
}

static void plan_csv(int seats)
{
    start();
    seated_show(seats);
}

static void plan_pretix(int seats)
{
    g_autofree char *json = halls_pretix(seats / 500, 20, 25);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    start();
    g_autofree char *packed = plan_file_read(PLAN_FILE_PRETIX, json, strlen(json), warnings, NULL);
    g_autoptr(Plan) plan = plan_unpack(packed, NULL);
}

static void schedule(int shows)
{
    const char *csv = sheet("title,start,price,screen,minutes", "Film #,@,9,Main,100", 1, shows);
    start();
    import("schedule.import", "{}", csv);
}

static void lot_import(int count)
{
    const char *csv = lots(1, count);
    start();
    import("lot.import", "{}", csv);
}

static void lots_between(int count)
{
    import("lot.import", "{}", lots(count + 1, 1));
    lot_import(count);
}

static void bidder_import(int count)
{
    const char *csv = sheet("name,email", "Guest #,#.example.com", 1, count);
    start();
    import("bidder.import", "{}", csv);
}

static void push(int sales)
{
    const char *show = rig_show(100000);
    RigTill *till = rig_till_with(show, pool_printf(rig.pool, "'quantity':%d", sales), NULL);
    rig_cut(till);
    for (int i = 0; i < sales; i++)
        accepted(rig_till_sell(till, show, "'quantity':1"));
    start();
    rig_sync(till);
}

static void large_order(int seats)
{
    const char *show = seated_show(2 * seats);
    start();
    Answer sale = CALL("order.sell", "%s", sale_of(show, seats));
    CALL("order.refund", "{'order':'%s'}", rig_text(sale, "id"));
}

static void fill_waitlist(int parties)
{
    for (int table = 1; table <= 20; table++)
        CALL("party.join", "{'name':'Sam','size':2,'table':'%s'}",
             rig_text(CALL("table.create", "{'name':'%d','capacity':4}", table), "id"));
    repeat(parties, "party.join", "{'name':'Ann','size':2}");
}

static void waitlist(int parties)
{
    fill_waitlist(parties);
    start();
    CALL("party.join", "{'name':'Bo','size':2}");
    ASK("waitlist", "{'limit':10000}");
    ASK("night", "{}");
}

static void reports(int orders)
{
    repeat(orders, "order.sell", sale_of(rig_show(1000000), 2));
    start();
    ASK("sales", "{}");
    ASK("occupancy", "{'from':'2027-03-01','to':'2027-03-02'}");
    ASK("audit.csv", "{}");
}

static void results(int count)
{
    import("lot.import", "{}", lots(1, count));
    start();
    ASK("results.csv", "{}");
}

static void first_sync(int orders)
{
    repeat(orders, "order.sell", sale_of(rig_show(1000000), 2));
    start();
    rig_enrol(ROLE_BOX_OFFICE);
}

static void import_beside(int open_lots)
{
    for (int done = 0; done < open_lots; done += 5000)
        import("lot.import", "{}", lots(done + 1, 5000));
    const char *csv = lots(open_lots + 1, SMALL_JOB);
    start();
    import("lot.import", "{}", csv);
}

static void import_again(int closed_lots)
{
    for (int done = 0; done < closed_lots; done += SMALL_JOB) {
        import("lot.import", "{}", lots(1, SMALL_JOB));
        rig_pass(DAYS(1) + HOURS(3) * SMALL_JOB);
    }
    const char *csv = lots(1, SMALL_JOB);
    start();
    import("lot.import", "{}", csv);
}

static void maps_beside(int holds)
{
    const char *shows[SMALL_JOB];
    repeat(holds, "order.hold",
           pool_printf(rig.pool, "{'show':'%s','quantity':1}", rig_show(holds)));
    for (size_t i = 0; i < SMALL_JOB; i++)
        shows[i] = rig_show(10);
    start();
    for (size_t i = 0; i < SMALL_JOB; i++)
        ASK("show", "{'id':'%s'}", shows[i]);
}

static const struct {
    const char *name;
    void (*run)(int size);
    int usual;
} jobs[] = {
    {"a CSV plan, seats", plan_csv, 10000},
    {"a pretix plan, seats", plan_pretix, 10000},
    {"a schedule, shows", schedule, 1000},
    {"a lot import, lots", lot_import, 1000},
    {"the same below a taken number", lots_between, 1000},
    {"a bidder import, bidders", bidder_import, 1000},
    {"pushing a queue, sales", push, 300},
    {"a sale and its refund, seats", large_order, 1000},
    {"a join, the list and the night, parties", waitlist, 500},
    {"reports, orders", reports, 2000},
    {"an auction's results, lots", results, 1000},
    {"a first sync, orders", first_sync, 2000},
    {"100 lots beside open lots", import_beside, 5000},
    {"100 lots after sales of the same numbers", import_again, 2000},
    {"100 seat maps beside others' holds", maps_beside, 5000},
};

/* The least of some tries. */
static Cost measure(void (*run)(int size), int size)
{
    Cost *least =
        mmap(NULL, sizeof *least, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    *least = (Cost){G_MAXDOUBLE, G_MAXDOUBLE};
    for (int try = 0, status; try < TRIES; try++) {
        if (fork() == 0) {
            rig_open(1);
            run(size);
            Cost now = read_meters();
            least->milliseconds = MIN(least->milliseconds, now.milliseconds - started.milliseconds);
            least->megabytes = MIN(least->megabytes, now.megabytes - started.megabytes);
            rig_close();
            _exit(0);
        }
        if (wait(&status) < 0 || status)
            g_error("the job failed");
    }
    return *least;
}

int main(int argc, char **argv)
{
    printf("%-40s %6s %26s %26s\n", "At a usual size and at ten times it", "size", "CPU ms",
           "peak MB");
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        if (argc > 1 && !strstr(jobs[i].name, argv[1]))
            continue;
        Cost usual = measure(jobs[i].run, jobs[i].usual);
        Cost large = measure(jobs[i].run, 10 * jobs[i].usual);
        printf("%-40s %6d %9.1f %9.1f %5.1fx %9.1f %9.1f %5.1fx\n", jobs[i].name, jobs[i].usual,
               usual.milliseconds, large.milliseconds, large.milliseconds / usual.milliseconds,
               usual.megabytes, large.megabytes, large.megabytes / MAX(usual.megabytes, 0.1));
        fflush(stdout);
    }
    return 0;
}
