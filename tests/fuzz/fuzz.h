/* Targets for libFuzzer, which `make test` also replays. Each input meets the same small site on
 * the rig. In an input, a word such as $show stands for an id or a code of that site's.
 * A target aborts when something does not hold. */
#pragma once

#include "tests/support/rig_till.h"

typedef struct {
    const char *name;

    /* Adds the seeds that follow from the descriptors or from the site. May be NULL. */
    void (*sow)(GPtrArray *seeds);

    /* The text may hold any bytes, and has a NUL after them. The target may change it. */
    void (*run)(char *text, size_t size);
    bool takes_steps; /* an input's lines run in turn, so two inputs can be joined */
} FuzzTarget;

extern const FuzzTarget fuzz_mutations, fuzz_replies, fuzz_plans, fuzz_schedules, fuzz_codes,
    fuzz_callbacks;
extern const FuzzTarget *const fuzz_targets[]; /* ends in NULL */

void fuzz_open(void);
void fuzz_run(const FuzzTarget *target, const void *bytes, size_t size);

/* Texts: what the target sows, and the lines of seeds/NAME.txt, which have C's escapes. */
GPtrArray *fuzz_seeds(const FuzzTarget *target);
G_GNUC_PRINTF(2, 3) void fuzz_sow(GPtrArray *seeds, const char *format, ...);

/* The lines of a file in tests/fuzz, less blank ones and comments. The caller frees them. */
GStrv fuzz_read_lines(const char *name);

/* Cuts off and returns what comes before the mark, which is all of the text if it has none. */
char *fuzz_cut(char **text, char mark);

/* It must not be the server's fault, and must be JSON or a CSV file in UTF-8. */
void fuzz_check_verdict(Verdict verdict);
void fuzz_check_server(void);

/* As the server would serve a request of this actor's. Routes that need its loop give status 0. */
Verdict fuzz_request(Actor actor, const char *method, char *target, const char *media_type,
                     const char *body, size_t size);
