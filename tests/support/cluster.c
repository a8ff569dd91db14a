#include "tests/support/cluster.h"

#include "server/front/tls.h"
#include "tests/support/database.h"
#include "tests/support/relay.h"
#include "tests/support/venue.h"

#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <pwd.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const settings[] = {
    [CLUSTER_QUICK] = "fsync=off\nfull_page_writes=off\nshared_buffers=64MB\n",
    [CLUSTER_BASELINE] = "ssl=on\nssl_cert_file='../" CONFIG_CERTIFICATE "'\n"
                         "ssl_key_file='../" CONFIG_PRIVATE_KEY "'\n"
                         "shared_buffers=1GB\nmax_wal_size=8GB\n",
};

/* PostgreSQL refuses to run as root. NULL for anyone else. */
static struct passwd *owner(void)
{
    struct passwd *user = getuid() == 0 ? getpwnam("postgres") : NULL;
    if (getuid() == 0 && !user)
        g_error("there is no user \"postgres\"; install Debian's postgresql");
    return user;
}

/* A change of user clears the parent-death signal, so that comes second. */
static void enter_child(void *context)
{
    const struct passwd *user = context;
    pid_t parent = getppid();
    if (user && (setgroups(0, NULL) || setgid(user->pw_gid) || setuid(user->pw_uid)))
        _exit(1);
    if (prctl(PR_SET_PDEATHSIG, SIGQUIT) || getppid() != parent)
        _exit(1);
}

static GStrv command_line(const char *const *words)
{
    glob_t found;
    bool is_debian = glob("/usr/lib/postgresql/[1-9][0-9]/bin/postgres", 0, NULL, &found) == 0;
    GStrv argv = g_strdupv((char **)words);
    if (is_debian) {
        g_autofree char *newest = g_path_get_dirname(found.gl_pathv[found.gl_pathc - 1]);
        g_free(argv[0]);
        argv[0] = g_build_filename(newest, words[0], NULL);
    }
    globfree(&found);
    return argv;
}

char *cluster_run_tool(const char *const *words)
{
    g_auto(GStrv) argv = command_line(words);
    g_autofree char *complaint = NULL;
    char *output;
    int status;
    if (!g_spawn_sync("/", argv, NULL, G_SPAWN_SEARCH_PATH, enter_child, owner(), &output,
                      &complaint, &status, NULL) ||
        status != 0)
        g_error("%s failed: %s", argv[0], complaint ? complaint : "it is not installed");
    return output;
}

static char *path_of(const Cluster *cluster, const char *name)
{
    return g_build_filename(cluster->folder, name, NULL);
}

static void hand_over(const Cluster *cluster, const char *name)
{
    g_autofree char *path = path_of(cluster, name);
    const struct passwd *user = owner();
    if (user && chown(path, user->pw_uid, user->pw_gid) != 0)
        g_error("cannot give %s to postgres", path);
}

static void write_file(const Cluster *cluster, const char *name, const char *text)
{
    g_autofree char *path = path_of(cluster, name);
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL))
        g_error("cannot write %s", path);
    hand_over(cluster, name);
}

static Cluster *make_folder(ClusterKind kind, const char *password)
{
    Cluster *cluster = g_new(Cluster, 1);
    *cluster = (Cluster){.kind = kind,
                         .folder = g_dir_make_tmp("usher-cluster-XXXXXX", NULL),
                         .password = g_strdup(password)};
    cluster->reservation = relay_reserve(&cluster->port);
    if (!cluster->folder || !tls_create_certificate(cluster->folder, NULL, NULL))
        g_error("cannot make a folder for PostgreSQL");
    hand_over(cluster, ".");
    hand_over(cluster, CONFIG_CERTIFICATE);
    hand_over(cluster, CONFIG_PRIVATE_KEY);
    cluster->uri =
        g_strdup_printf("postgresql://admin:%s@127.0.0.1:%d/postgres?sslmode=%s", password,
                        cluster->port, kind == CLUSTER_BASELINE ? "require" : "disable");
    return cluster;
}

static bool is_ready(const Cluster *cluster, const char *log_path)
{
    char *log = NULL;
    if (waitpid(cluster->pid, NULL, WNOHANG) == 0)
        return PQping(cluster->uri) == PQPING_OK;
    g_file_get_contents(log_path, &log, NULL, NULL);
    g_error("PostgreSQL did not start: %s", log);
}

void cluster_start(Cluster *cluster)
{
    g_autofree char *text =
        g_strdup_printf("listen_addresses='127.0.0.1'\nport=%d\nunix_socket_directories=''\n%s",
                        cluster->port, settings[cluster->kind]);
    write_file(cluster, "data/postgresql.conf", text);
    g_autofree char *log_path = path_of(cluster, "log");
    g_auto(GStrv) argv = command_line((const char *const[]){"postgres", "-D", "data", NULL});
    int log = creat(log_path, 0600);
    if (!g_spawn_async_with_fds(cluster->folder, argv, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, enter_child,
                                owner(), &cluster->pid, -1, log, log, NULL))
        g_error("cannot run %s", argv[0]);
    close(log);
    VENUE_WAIT(is_ready(cluster, log_path));
}

Cluster *cluster_new(ClusterKind kind)
{
    g_autofree char *password = g_uuid_string_random();
    Cluster *cluster = make_folder(kind, password);
    write_file(cluster, "password", password);
    g_autofree char *data = path_of(cluster, "data");
    g_autofree char *password_path = path_of(cluster, "password");
    /* SCRAM is slow on purpose, and the tests connect thousands of times. */
    g_free(CLUSTER_TOOL("initdb", "-D", data, "-U", "admin", "-A", "md5", "--pwfile", password_path,
                        "--encoding=UTF8", "--locale=C", "--no-sync"));
    cluster_start(cluster);
    g_autofree char *sql = g_strdup_printf("CREATE ROLE usher LOGIN PASSWORD '%s'", password);
    database_execute(cluster->uri, sql);
    return cluster;
}

void cluster_crash(Cluster *cluster)
{
    kill(cluster->pid, SIGQUIT);
    waitpid(cluster->pid, NULL, 0);
    cluster->pid = 0;
}

void cluster_free(Cluster *cluster)
{
    if (cluster->pid)
        cluster_crash(cluster);
    close(cluster->reservation);
    venue_remove_folder(cluster->folder);
    g_free(cluster->folder);
    g_free(cluster->password);
    g_free(cluster->uri);
    g_free(cluster);
}

Cluster *cluster_new_standby(const Cluster *primary)
{
    Cluster *standby = make_folder(primary->kind, primary->password);
    g_autofree char *data = path_of(standby, "data");
    g_free(CLUSTER_TOOL("pg_basebackup", "-d", primary->uri, "-D", data, "--write-recovery-conf",
                        "--checkpoint=fast", "--no-sync", "--no-manifest"));
    cluster_start(standby);
    database_execute(primary->uri, "ALTER SYSTEM SET synchronous_standby_names = '*'");
    database_execute(primary->uri, "SELECT pg_reload_conf()");
    VENUE_WAIT(database_number(
        primary->uri, "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync'"));
    return standby;
}

void cluster_promote(const Cluster *standby)
{
    if (!database_number(standby->uri, "SELECT pg_promote()::int"))
        g_error("the standby was not promoted");
}
