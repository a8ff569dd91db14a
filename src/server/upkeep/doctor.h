/* Looks a server over from outside its process, and prints a line for each finding. It changes
 * nothing, and contacts only what the settings name. */
#pragma once

#include "server/config.h"

/* False when a check has failed. `ca_file` may be NULL. */
bool doctor_examine(const Config *config, const char *ca_file, GError **error);

/* The rest is for its parts. */

typedef enum { GRADE_OK, GRADE_WARNING, GRADE_FAILURE } Grade;

typedef struct {
    const Config *config;
    const char *ca_file;
    Pool *pool;
    const char *topic;
    int failures;
} Doctor;

/* Anything but good news ends in what to do. */
G_GNUC_PRINTF(3, 4) void doctor_say(Doctor *doctor, Grade grade, const char *format, ...);

/* `skew` is the other's clock less ours. */
void doctor_compare_clock(Doctor *doctor, const char *other, Time skew);

void doctor_check_certificates(Doctor *doctor);
void doctor_check_providers(Doctor *doctor);
void doctor_check_addresses(Doctor *doctor);
