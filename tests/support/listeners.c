#include "tests/support/listeners.h"

#include "tests/support/database.h"

#include <signal.h>

#define LISTENERS                                                                                  \
    " FROM pg_stat_activity"                                                                       \
    " WHERE datname = current_database() AND application_name = 'usherd-listener'"

void listeners_signal(Venue *venue, int nodes, int signal)
{
    g_autoptr(PGconn) connection = database_connect(venue->store);
    VENUE_WAIT(database_ask(connection, "SELECT count(*)" LISTENERS) >= nodes);
    PGresult *found = PQexec(connection, "SELECT pid" LISTENERS);
    for (int i = 0; i < PQntuples(found); i++) {
        pid_t pid = (pid_t)g_ascii_strtoll(PQgetvalue(found, i, 0), NULL, 10);
        g_assert_cmpint(pid, >, 1);
        kill(pid, signal);
    }
    PQclear(found);
}
