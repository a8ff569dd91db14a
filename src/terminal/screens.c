#include "terminal/screens.h"

#include "terminal/commands.h"
#include "terminal/signals.h"
#include "terminal/worker.h"

#include <malloc.h>

static gboolean in_ascii;

static void free_news(void *news)
{
    pool_free(((News *)news)->pool);
}

static Scholar *start_scholar(const Replica *replica)
{
    sigset_t before = signals_block_all();
    Scholar *scholar = scholar_start(replica);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return scholar;
}

bool screens_run(const Identity *identity, AppSetup setup, GError **error)
{
    /* Otherwise the threshold rises, and a large map that is mostly unsold is resident whole. */
    mallopt(M_MMAP_THRESHOLD, 1 << 19);
    mallopt(M_TRIM_THRESHOLD, 1 << 22);
    Replica replica = {0}, second = {0};
    setup.replica = &replica;
    setup.requests = mailbox_new();
    setup.news = mailbox_new();
    setup.spooler = spooler_start(identity->folder);
    setup.scholar = start_scholar(&second);
    Worker *worker = worker_start(identity, setup.requests, setup.news, error);
    bool ran = worker && identity_open_replica(identity, DB_OPEN_READER, &replica, error) &&
               identity_open_replica(identity, DB_OPEN_READER, &second, error) &&
               app_run(setup, error);
    scholar_stop(setup.scholar);
    g_clear_pointer(&second.store, store_free);
    g_clear_pointer(&replica.store, store_free);
    g_clear_pointer(&worker, worker_stop);
    spooler_stop(setup.spooler);
    mailbox_free(setup.requests, NULL);
    mailbox_free(setup.news, free_news);
    return ran;
}

static bool open_screens(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    return identity && screens_run(identity, (AppSetup){.ascii = in_ascii}, error);
}

const Command screens_command = {
    .name = "",
    .operands = "",
    .summary = "Open the screens of the terminal's role",
    .options =
        (const GOptionEntry[]){
            {"ascii", 0, 0, G_OPTION_ARG_NONE, &in_ascii, "Draw with ASCII alone", NULL}, {0}},
    .run = open_screens,
};
