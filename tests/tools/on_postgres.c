/* Runs a command beside a cluster of its own, on which rigs and venues then keep their stores. */
#include "tests/support/cluster.h"
#include "tests/support/database.h"

#include <sys/wait.h>

int main(int argc, char **argv)
{
    if (argc < 2) {
        g_printerr("usage: on_postgres COMMAND...\n");
        return 2;
    }
    g_autoptr(Cluster) cluster = cluster_new(CLUSTER_QUICK);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), DATABASE_SHARED_VARIABLE, cluster->uri, TRUE);
    g_autoptr(GError) error = NULL;
    int status;
    if (g_spawn_sync(NULL, argv + 1, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                     &status, &error))
        return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
    g_printerr("%s\n", error->message);
    return 1;
}
