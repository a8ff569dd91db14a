#include "server/front/limits.h"

#include "base/error.h"
#include "server/settings.h"

enum { MAX_RATE = 1000000, MAX_BITS = 24, MAX_SECONDS = 300 };

static const char group[] = "guests";

bool limits_read(GKeyFile *file, Pool *pool, Limits *limits, GError **error)
{
    *limits = (Limits){.request_time = SECONDS(15), .idle_time = SECONDS(30)};
    const struct {
        const char *name;
        int64_t *value;
        int usual, least, most;
    } numbers[] = {
        {"guest_requests_per_second", &limits->guest_requests, 5, 0, MAX_RATE},
        {"address_requests_per_second", &limits->address_requests, 2500, 0, MAX_RATE},
        {"address_writes_per_second", &limits->address_writes, 100, 0, MAX_RATE},
        {"address_connections", &limits->address_connections, 3000, 0, LIMITS_MAX_CONNECTIONS},
        {"connections", &limits->connections, 6000, 8, LIMITS_MAX_CONNECTIONS},
        {"proof_least_bits", &limits->least_bits, 8, 0, MAX_BITS},
        {"proof_most_bits", &limits->most_bits, 20, 0, MAX_BITS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        *numbers[i].value = numbers[i].usual;
        if (!settings_number(file, group, numbers[i].name, numbers[i].least, numbers[i].most,
                             numbers[i].value, error))
            return false;
    }
    if (!settings_text(file, group, "proof_least_bits", pool))
        limits->least_bits = MIN(limits->least_bits, limits->most_bits);
    if (limits->least_bits > limits->most_bits)
        return error_set(error, ERROR_INPUT,
                         SETTINGS_FILE ": \"proof_least_bits\" is above \"proof_most_bits\"");
    if (!address_parse_networks(settings_text(file, group, "proxies", pool), pool,
                                &limits->proxies))
        return error_set(error, ERROR_INPUT,
                         SETTINGS_FILE ": \"proxies\" must be addresses or ranges, such as "
                                       "192.0.2.7 or 10.0.0.0/8, with commas between");
    return settings_seconds(file, group, "request_seconds", MAX_SECONDS, &limits->request_time,
                            error) &&
           settings_seconds(file, group, "idle_seconds", MAX_SECONDS, &limits->idle_time, error);
}
