/* Failures of the system. A rule that says no gives a Refusal instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define USHER_ERROR error_quark()

typedef enum {
    ERROR_INPUT,       /* what a person or a peer gave us is wrong */
    ERROR_TOO_LARGE,   /* it is past a stated limit */
    ERROR_USAGE,       /* the command line is wrong */
    ERROR_STORE,       /* the database failed */
    ERROR_UNREACHABLE, /* the server did not answer */
    ERROR_SYSTEM,
    ERROR_FULL,    /* a disk has no room left */
    ERROR_DAMAGED, /* a store's file is not what was written */
} ErrorCode;

GQuark error_quark(void);

/* Sets *error and returns false, so that a failure takes one line. */
G_GNUC_PRINTF(3, 4) bool error_set(GError **error, ErrorCode code, const char *format, ...);

/* Whether a value of errno says that a disk or a quota has run out. */
bool error_means_full(int number);

/* As error_set() for a failed system call: appends the text of errno. */
G_GNUC_PRINTF(2, 3) bool error_set_errno(GError **error, const char *format, ...);
