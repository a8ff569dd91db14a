/* Calls the server by the names that terminals, guests and providers are given. */
#include "server/front/tls.h"
#include "server/post/transfer.h"
#include "server/upkeep/doctor.h"
#include "server/upkeep/health.h"
#include "sync/link.h"

#include <sodium.h>

/* Says what is wrong, or gives NULL when a server with our key has answered. */
static const char *call_home(Doctor *doctor, const char *base, const char *pin, const char *address)
{
    Pool *pool = doctor->pool;
    Id challenge = id_new(randombytes_buf, clock_now());
    Post post = {.url = pool_printf(pool, "%s/healthz?" HEALTH_CHALLENGE "%s", base,
                                    id_text(challenge).text)};
    Transfer transfer;
    transfer_open(&transfer, post, doctor->config->carriers.timeout);
    struct curl_slist *route = NULL;
    if (pin) {
        route = curl_slist_append(NULL, pool_printf(pool, "::%s", address));
        curl_easy_setopt(transfer.curl, CURLOPT_CONNECT_TO, route);
        curl_easy_setopt(transfer.curl, CURLOPT_PINNEDPUBLICKEY, pin);
        curl_easy_setopt(transfer.curl, CURLOPT_SSL_VERIFYPEER, 0L);
        curl_easy_setopt(transfer.curl, CURLOPT_SSL_VERIFYHOST, 0L);
    } else if (doctor->ca_file) {
        curl_easy_setopt(transfer.curl, CURLOPT_CAINFO, doctor->ca_file);
    }
    CURLcode code = curl_easy_perform(transfer.curl);
    Response response = transfer_close(&transfer, pool);
    curl_slist_free_all(route);
    if (code == CURLE_SSL_PINNEDPUBKEYNOTMATCH)
        return "shows another key. A proxy must pass TLS through for " LINK_SERVER_NAME;
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        return "shows a certificate that is not trusted for that name. Install one, and reload";
    if (code != CURLE_OK)
        return pool_printf(pool,
                           "cannot be reached: %s. Check the server, the DNS and the firewall",
                           curl_easy_strerror(code));
    if (response.status >= 500)
        return pool_printf(pool, "answers HTTP %ld. See the log of the server or its proxy",
                           response.status);
    return strstr(response.body, health_proof(&doctor->config->key, challenge, pool))
               ? NULL
               : "leads to something other than this server. Check the DNS and any proxy";
}

static void check_hosts(Doctor *doctor)
{
    const Config *config = doctor->config;
    const char *port = strrchr(config->listen, ':');
    Tls tls = {0};
    bool has_key = tls_open(&tls, &(Config){.folder = config->folder}, NULL);
    g_autofree char *hash = g_base64_encode(tls.key_hash, sizeof tls.key_hash);
    tls_close(&tls);
    if (!config->host)
        doctor_say(doctor, GRADE_WARNING,
                   "Links carry whatever address was used to ask for them. Set \"host\".");
    g_auto(GStrv) names = config->host && has_key ? link_split_addresses(config->host) : NULL;
    for (char **name = names; name && *name; name++) {
        const char *address =
            pool_printf(doctor->pool, "%s%s", *name, link_has_port(*name) || !port ? "" : port);
        const char *wrong = call_home(doctor, "https://" LINK_SERVER_NAME,
                                      pool_printf(doctor->pool, "sha256//%s", hash), address);
        doctor_say(doctor, wrong ? GRADE_FAILURE : GRADE_OK, "%s %s.", address,
                   wrong ? wrong : "reaches this server, with the key that terminals trust");
    }
}

void doctor_check_addresses(Doctor *doctor)
{
    check_hosts(doctor);
    doctor->topic = "callbacks";
    const char *url = doctor->config->carriers.public_url;
    if (!url) {
        doctor_say(doctor, GRADE_WARNING,
                   "Guests get no links, and their replies are not heard. Set \"public_url\".");
        return;
    }
    const char *wrong = call_home(doctor, url, NULL, NULL);
    doctor_say(doctor, wrong ? GRADE_FAILURE : GRADE_OK, "%s %s.", url,
               wrong ? wrong : "reaches this server, with a trusted certificate");
}
