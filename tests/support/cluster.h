/* Debian's PostgreSQL on a loopback port, in a temporary folder. It stops when the thread that
 * started it ends, however that happens. Any failure ends the program. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    CLUSTER_QUICK,    /* never syncs its files, so it survives a crash but no power cut */
    CLUSTER_BASELINE, /* the settings and TLS of tests/baseline/run */
} ClusterKind;

typedef struct {
    ClusterKind kind;
    char *folder, *password;
    char *uri; /* as the superuser "admin"; the plain role "usher" has the same password */
    int port, reservation;
    GPid pid; /* 0 while it is stopped */
} Cluster;

/* One that accepts connections. */
Cluster *cluster_new(ClusterKind kind);
void cluster_free(Cluster *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cluster, cluster_free)

/* Stops it without a checkpoint, and starts it again on the same port. */
void cluster_crash(Cluster *cluster);
void cluster_start(Cluster *cluster);

/* A standby for which each of the primary's commits waits from now on. */
Cluster *cluster_new_standby(const Cluster *primary);
void cluster_promote(const Cluster *standby);

/* Runs one of PostgreSQL's programs, the first word, and returns its output for the caller to free.
 * The words end in NULL. */
char *cluster_run_tool(const char *const *words);
#define CLUSTER_TOOL(...) cluster_run_tool((const char *const[]){__VA_ARGS__, NULL})
