#include "server/upkeep/doctor.h"

#include "base/error.h"
#include "base/text.h"
#include "server/settings.h"
#include "server/upkeep/vitals.h"

#include <curl/curl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/timex.h>

enum { LEAST_FREE_BYTES = 256 << 20, STORES_OF_ROOM = 2 };

static const Time small_skew = SECONDS(5), large_skew = MINUTES(1);

void doctor_say(Doctor *doctor, Grade grade, const char *format, ...)
{
    static const char *const words[] = {"ok", "warn", "FAIL"};
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *line = text_printable(text);
    printf("%-4s  %-11s  %s\n", words[grade], doctor->topic, line);
    fflush(stdout);
    doctor->failures += grade == GRADE_FAILURE;
}

void doctor_compare_clock(Doctor *doctor, const char *other, Time skew)
{
    const char *topic = doctor->topic;
    doctor->topic = "clock";
    if (ABS(skew) <= small_skew)
        doctor_say(doctor, GRADE_OK, "It agrees with %s.", other);
    else
        doctor_say(doctor, ABS(skew) > large_skew ? GRADE_FAILURE : GRADE_WARNING,
                   "It is %" G_GINT64_FORMAT " s %s %s. Set whichever is wrong by NTP.",
                   ABS(skew) / SECONDS(1), skew > 0 ? "behind" : "ahead of", other);
    doctor->topic = topic;
}

static void check_kernel_clock(Doctor *doctor)
{
    int state = adjtimex(&(struct timex){0});
    if (state < 0 || state == TIME_ERROR)
        doctor_say(doctor, GRADE_WARNING,
                   "The kernel does not say that it is synchronised. Run chrony or "
                   "systemd-timesyncd.");
    else
        doctor_say(doctor, GRADE_OK, "The kernel says that it is synchronised.");
}

static void check_store(Doctor *doctor)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = config_new_store(doctor->config, DB_OPEN_READER, &error);
    StoreVitals vitals = {0};
    if (store) {
        store_begin(store, DB_READ);
        vitals = vitals_of_store(store_txn(store, ""));
        store_end(store, &error);
    }
    if (store && !error && doctor->config->store)
        doctor_compare_clock(doctor, "PostgreSQL's", store_now(store) - clock_now());
    if (vitals.is_clock_doubted)
        doctor_say(doctor, GRADE_FAILURE,
                   "It has jumped, so deadlines are paused. Set it right, or if it is right run "
                   "\"usherd confirm-clock\".");
    doctor->topic = "store";
    if (!store && g_error_matches(error, USHER_ERROR, ERROR_DAMAGED))
        doctor_say(doctor, GRADE_FAILURE, "It cannot be read: %s", error->message);
    else if (error)
        doctor_say(doctor, GRADE_FAILURE, "It cannot be read: %s. %s", error->message,
                   doctor->config->store ? "Check the database and the setting \"store\"."
                                         : "Run \"usherd check\".");
    else if (vitals.paused_sites)
        doctor_say(doctor, GRADE_WARNING,
                   "Sites paused after a restore: %zu. Have a manager reopen each.",
                   vitals.paused_sites);
    else
        doctor_say(doctor, GRADE_OK, "It can be read, and no site is paused.");
}

static bool is_private(Doctor *doctor, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !(status.st_mode & (S_IRWXG | S_IRWXO)))
        return true;
    doctor_say(doctor, GRADE_FAILURE, "Other users have access to %s. Run \"chmod go= %s\".", path,
               path);
    return false;
}

static void check_modes(Doctor *doctor)
{
    static const char *const secrets[] = {
        ".",           SETTINGS_FILE,   CONFIG_KEY,   CONFIG_PRIVATE_KEY,
        "owner.token", "metrics.token", CONFIG_STORE, (CONFIG_STORE_LOG)};
    const Config *config = doctor->config;
    bool all = !config->private_key || is_private(doctor, config->private_key);
    for (size_t i = 0; i < G_N_ELEMENTS(secrets); i++)
        all &= is_private(doctor, pool_printf(doctor->pool, "%s/%s", config->folder, secrets[i]));
    if (all)
        doctor_say(doctor, GRADE_OK, "Only their owner has access to the keys and the store.");
    for (int bearer = 0; bearer < BEARER_COUNT; bearer++) {
        const char *file = keyring_places[bearer].file;
        Id hash = keyring_hash_in(config->folder, file);
        if (!id_is_none(hash) && !config_is_held_by(config, (Bearer)bearer, hash))
            doctor_say(doctor, GRADE_WARNING,
                       "%s is not the token that the settings accept. Copy it from the node that "
                       "made it, or run \"usherd rotate-token%s\".",
                       file, bearer == BEARER_SCRAPER ? " --metrics" : "");
    }
}

static void check_disk(Doctor *doctor)
{
    DiskVitals disk = vitals_of_disk(doctor->config, doctor->pool);
    g_autofree char *room = g_format_size(disk.free_bytes);
    if (disk.free_bytes < LEAST_FREE_BYTES)
        doctor_say(doctor, GRADE_FAILURE, "Only %s is free. Make room now.", room);
    else if (disk.free_bytes < LEAST_FREE_BYTES + disk.store_bytes * STORES_OF_ROOM)
        doctor_say(doctor, GRADE_WARNING,
                   "%s is free, which is little for a backup and a restore. Make room.", room);
    else
        doctor_say(doctor, GRADE_OK, "%s is free.", room);
    check_modes(doctor);
}

static void check_backups(Doctor *doctor)
{
    BackupStatus status = backup_status(doctor->config, doctor->pool);
    int minutes = (int)((clock_now() - status.good_at) / MINUTES(1));
    if (doctor->config->store)
        doctor_say(doctor, GRADE_WARNING,
                   "Not checked. See that PostgreSQL's own tools make them.");
    else if (!status.is_scheduled)
        doctor_say(doctor, GRADE_WARNING,
                   "None is scheduled. Remove \"every_seconds=0\" under [backup].");
    else if (status.failed_at)
        doctor_say(doctor, GRADE_FAILURE,
                   "The latest failed: %s. Put that right, and run \"usherd backup\".",
                   status.failure);
    else if (!status.good_at)
        doctor_say(doctor, GRADE_WARNING, "There is none yet. Run \"usherd backup\".");
    else if (status.is_overdue)
        doctor_say(doctor, GRADE_FAILURE,
                   "The newest is %d min old. See that the server runs, and its log.", minutes);
    else
        doctor_say(doctor, GRADE_OK, "The newest matched the store %d min ago.", minutes);
}

bool doctor_examine(const Config *config, const char *ca_file, GError **error)
{
    static const struct {
        const char *topic;
        void (*check)(Doctor *doctor);
    } checks[] = {
        {"certificate", doctor_check_certificates},
        {"clock", check_kernel_clock},
        {"clock", check_store},
        {"disk", check_disk},
        {"backups", check_backups},
        {"providers", doctor_check_providers},
        {"terminals", doctor_check_addresses},
    };
    g_autoptr(Pool) pool = pool_new();
    Doctor doctor = {.config = config, .ca_file = ca_file, .pool = pool};
    curl_global_init(CURL_GLOBAL_DEFAULT);
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        doctor.topic = checks[i].topic;
        checks[i].check(&doctor);
    }
    curl_global_cleanup();
    return !doctor.failures || error_set(error, ERROR_INPUT, "%d check%s failed", doctor.failures,
                                         text_plural(doctor.failures));
}
