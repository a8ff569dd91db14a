#include "base/command.h"
#include "base/text.h"
#include "server/serving.h"
#include "server/upkeep/commands_recovery.h"
#include "server/upkeep/commands_store.h"
#include "server/upkeep/commands_upkeep.h"

#include <openssl/ssl.h>
#include <signal.h>
#include <stdio.h>

static char *host, *store, *listen_address;

static bool init(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    if (!config_create(folder, host, store, error))
        return false;
    printf("Made a server in %1$s.\nThe owner's token is in %1$s/owner.token, and the certificate "
           "to trust in %1$s/%2$s.\n",
           folder, CONFIG_CERTIFICATE);
    return true;
}

static const Command init_command = {
    .name = "init",
    .operands = "",
    .summary = "Make the store, settings, keys, certificate and owner's token",
    .options = (const GOptionEntry[]){{"host", 0, 0, G_OPTION_ARG_STRING, &host,
                                       "The name by which terminals reach the server", "NAME"},
                                      {"store", 0, 0, G_OPTION_ARG_STRING, &store,
                                       "An empty PostgreSQL database, for many nodes", "URI"},
                                      {0}},
    .run = init,
};

static void log_line(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                     const char *message, void *context G_GNUC_UNUSED)
{
    char now[TIME_TEXT_SIZE];
    clock_format(clock_now(), now);
    g_autofree char *line = text_printable(message);
    fprintf(stderr, "%s %s\n", now, line);
}

static bool serve(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    /* A reload that comes while it starts or stops must not end it. */
    signal(SIGHUP, SIG_IGN);
    if (!config_load(folder, pool, &config, error))
        return false;
    if (listen_address)
        config.listen = listen_address;
    g_log_set_handler(NULL, G_LOG_LEVEL_MESSAGE, log_line, NULL);
    return serving_run(&config, error);
}

static const Command serve_command = {
    .name = "serve",
    .operands = "",
    .summary = "Serve HTTPS until SIGTERM",
    .options = (const GOptionEntry[]){{"listen", 0, 0, G_OPTION_ARG_STRING, &listen_address,
                                       "Instead of the setting", "HOST:PORT"},
                                      {0}},
    .run = serve,
};

int main(int argc G_GNUC_UNUSED, char **argv)
{
    /* The mail threads cannot be joined, and may still be ending at exit. */
    OPENSSL_init_ssl(OPENSSL_INIT_NO_ATEXIT, NULL);
    return command_main("usherd",
                        (const Command *const[]){&init_command, &serve_command, &backup_command,
                                                 &restore_command, &check_command, &move_command,
                                                 &reopen_command, &confirm_clock_command,
                                                 &doctor_command, &rotate_token_command,
                                                 &renew_certificate_command, NULL},
                        argv);
}
