#include "server/front/tls.h"
#include "server/upkeep/doctor.h"
#include "sync/link.h"

#include <openssl/x509v3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(X509_STORE, X509_STORE_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(X509_STORE_CTX, X509_STORE_CTX_free)

static const Time soon = DAYS(14);

static void check_dates(Doctor *doctor, SSL_CTX *context, const char *name, const char *remedy)
{
    Time expiry = tls_expiry(context), left = expiry - clock_now();
    g_autofree char *day = clock_local(expiry, "UTC", "%F");
    if (X509_cmp_current_time(X509_get0_notBefore(SSL_CTX_get0_certificate(context))) > 0)
        doctor_say(doctor, GRADE_FAILURE, "%s is not valid yet. Check the clock.", name);
    else if (left < soon)
        doctor_say(doctor, left > 0 ? GRADE_WARNING : GRADE_FAILURE, "%s %s on %s. %s", name,
                   left > 0 ? "expires" : "expired", day, remedy);
    else
        doctor_say(doctor, GRADE_OK, "%s matches its key, and lasts until %s.", name, day);
}

static bool covers(SSL_CTX *context, const char *host)
{
    X509 *certificate = SSL_CTX_get0_certificate(context);
    return (g_hostname_is_ip_address(host)
                ? X509_check_ip_asc(certificate, host, 0)
                : X509_check_host(certificate, host, 0, X509_CHECK_FLAG_NEVER_CHECK_SUBJECT,
                                  NULL)) == 1;
}

/* Terminals go by the key, so a missing name troubles only other clients. */
static void check_hosts(Doctor *doctor, SSL_CTX *front)
{
    const Config *config = doctor->config;
    g_auto(GStrv) addresses = config->host ? link_split_addresses(config->host) : NULL;
    for (char **address = addresses; address && *address; address++) {
        g_autofree char *host = address_split_host(*address, NULL);
        if (covers(front, host))
            doctor_say(doctor, GRADE_OK, "It names the host %s.", host);
        else
            doctor_say(doctor, GRADE_WARNING,
                       "It does not name the host %s. If more than terminals use that name, %s.",
                       host,
                       config->certificate ? "have it added" : "run \"usherd renew-certificate\"");
    }
}

static void check_chain(Doctor *doctor, SSL_CTX *front)
{
    g_autoptr(X509_STORE) trusted = X509_STORE_new();
    g_autoptr(X509_STORE_CTX) check = X509_STORE_CTX_new();
    STACK_OF(X509) *chain = NULL;
    SSL_CTX_get0_chain_certs(front, &chain);
    if (doctor->ca_file)
        X509_STORE_load_file(trusted, doctor->ca_file);
    else
        X509_STORE_set_default_paths(trusted);
    if (X509_STORE_CTX_init(check, trusted, SSL_CTX_get0_certificate(front), chain) &&
        X509_STORE_CTX_set_default(check, "ssl_server") && X509_verify_cert(check) == 1)
        doctor_say(doctor, GRADE_OK, "Its chain leads to a trusted authority.");
    else
        doctor_say(doctor, GRADE_FAILURE,
                   "Its chain is not trusted: %s. Set \"certificate\" to a full and current chain.",
                   X509_verify_cert_error_string(X509_STORE_CTX_get_error(check)));
}

/* A proxy that ends TLS shows a certificate of its own, which the callbacks' check meets. */
static void check_public(Doctor *doctor, SSL_CTX *front)
{
    const Config *config = doctor->config;
    g_autofree char *host = NULL;
    if (config->carriers.public_url)
        g_uri_split_network(config->carriers.public_url, G_URI_FLAGS_ENCODED, NULL, &host, NULL,
                            NULL);
    bool has_proxy = config->limits.proxies.count;
    if (!config->certificate) {
        if (!has_proxy)
            doctor_say(doctor, GRADE_WARNING,
                       "It is self-signed, which serves terminals. For guests' browsers and "
                       "providers, set \"certificate\" and \"private_key\".");
        return;
    }
    check_chain(doctor, front);
    if (host && covers(front, host))
        doctor_say(doctor, GRADE_OK, "It names %s, of \"public_url\".", host);
    else if (host)
        doctor_say(doctor, has_proxy ? GRADE_WARNING : GRADE_FAILURE,
                   "It does not name %s, of \"public_url\". Have it added.", host);
}

void doctor_check_certificates(Doctor *doctor)
{
    g_autoptr(GError) error = NULL;
    Tls tls = {0};
    if (tls_open(&tls, doctor->config, &error)) {
        check_dates(doctor, tls.own, "The server's own", "Run \"usherd renew-certificate\".");
        if (doctor->config->certificate)
            check_dates(doctor, tls.front, "The public one", "Renew it, and send SIGHUP.");
        check_hosts(doctor, tls.front);
        check_public(doctor, tls.front);
    } else {
        doctor_say(doctor, GRADE_FAILURE,
                   "%s. Put a certificate and its own key there, or the server will not start.",
                   error->message);
    }
    tls_close(&tls);
}
