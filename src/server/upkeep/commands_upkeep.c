#include "server/upkeep/commands_upkeep.h"

#include "server/front/tls.h"
#include "server/settings.h"
#include "server/upkeep/doctor.h"

#include <stdio.h>

static char *ca_file;
static gboolean of_metrics;

static bool doctor(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    if (ca_file && !g_file_test(ca_file, G_FILE_TEST_IS_REGULAR))
        return error_set(error, ERROR_USAGE, "--ca-file: there is no file %s", ca_file);
    return config_load(folder, pool, &config, error) && doctor_examine(&config, ca_file, error);
}

const Command doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Check the certificate, clock, disk, providers and callbacks",
    .options = (const GOptionEntry[]){{"ca-file", 0, 0, G_OPTION_ARG_FILENAME, &ca_file,
                                       "Trust this authority for the public certificate", "FILE"},
                                      {0}},
    .run = doctor,
};

static bool rotate_token(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    Bearer bearer = of_metrics ? BEARER_SCRAPER : BEARER_OWNER;
    Id hash;
    if (!config_load_live(folder, pool, &config, error) ||
        !keyring_rotate(folder, bearer, &hash, error))
        return false;
    printf("The new token is in %s/%s. A server on this folder now refuses the old one.\n", folder,
           keyring_places[bearer].file);
    if (config.store)
        printf("Each other node takes the old one until its " SETTINGS_FILE " has this line:\n"
               "%s=%s\n",
               keyring_places[bearer].setting, id_text(hash).text);
    return true;
}

const Command rotate_token_command = {
    .name = "rotate-token",
    .operands = "",
    .summary = "Replace the owner's token, also on a running server",
    .options = (const GOptionEntry[]){{"metrics", 0, 0, G_OPTION_ARG_NONE, &of_metrics,
                                       "The token for /metrics instead", NULL},
                                      {0}},
    .run = rotate_token,
};

static bool renew_certificate(const char *folder, char **operands G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Pool) pool = pool_new();
    Config config;
    if (!config_load(folder, pool, &config, error) ||
        !tls_renew_certificate(folder, config.host, error))
        return false;
    printf("Renewed %s/" CONFIG_CERTIFICATE " under the same key. Terminals need nothing.\n"
           "Give it to the other nodes, and to each proxy or script that trusts the old one.\n",
           folder);
    return true;
}

const Command renew_certificate_command = {
    .name = "renew-certificate",
    .operands = "",
    .summary = "Sign the server's own certificate again, for the names in \"host\"",
    .run = renew_certificate,
};
