#include "server/front/tls.h"

#include "base/error.h"
#include "base/folder.h"
#include "sync/link.h"

#include <openssl/err.h>
#include <openssl/x509v3.h>
#include <sodium.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(X509, X509_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(X509_EXTENSION, X509_EXTENSION_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BIO, BIO_free)

enum { VALID_DAYS = 20 * 365 };

/* Without one, OpenSSL would stop and ask for the password of an encrypted key. */
static char no_password[] = "";

static bool fail(GError **error, const char *what)
{
    unsigned long code = ERR_get_error();
    const char *reason =
        ERR_SYSTEM_ERROR(code) ? g_strerror(ERR_GET_REASON(code)) : ERR_reason_error_string(code);
    /* What is left would pass for the error of some connection on this thread. */
    ERR_clear_error();
    return error_set(error, ERROR_SYSTEM, "%s: %s", what, reason ? reason : "OpenSSL failed");
}

static bool add_extension(X509 *certificate, int id, const char *value)
{
    X509V3_CTX context;
    X509V3_set_ctx(&context, certificate, certificate, NULL, NULL, 0);
    g_autoptr(X509_EXTENSION) extension = X509V3_EXT_conf_nid(NULL, &context, id, value);
    return extension && X509_add_ext(certificate, extension, -1);
}

static char *names_for(const char *hosts)
{
    GString *names = g_string_new(NULL);
    g_auto(GStrv) addresses = hosts ? link_split_addresses(hosts) : NULL;
    for (char **address = addresses; address && *address; address++) {
        g_autofree char *host = address_split_host(*address, NULL);
        if (host)
            g_string_append_printf(names, "%s:%s,", g_hostname_is_ip_address(host) ? "IP" : "DNS",
                                   host);
    }
    g_string_append(names, "DNS:localhost,IP:127.0.0.1,IP:::1,DNS:" LINK_SERVER_NAME);
    return g_string_free(names, FALSE);
}

static bool fill_and_sign(X509 *certificate, EVP_PKEY *key, const char *host)
{
    g_autofree char *names = names_for(host);
    X509_NAME *name = X509_get_subject_name(certificate);
    return X509_set_version(certificate, X509_VERSION_3) &&
           ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate),
                                   randombytes_random() + 1UL) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, NULL) &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_DAYS, 0, NULL) &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"usherd", -1, -1,
                                      0) &&
           X509_set_issuer_name(certificate, name) && X509_set_pubkey(certificate, key) &&
           add_extension(certificate, NID_subject_alt_name, names) &&
           add_extension(certificate, NID_basic_constraints, "critical,CA:FALSE") &&
           add_extension(certificate, NID_ext_key_usage, "serverAuth") &&
           add_extension(certificate, NID_subject_key_identifier, "hash") &&
           X509_sign(certificate, key, EVP_sha256());
}

static bool write_pem(const char *folder, const char *name, BIO *pem, GError **error)
{
    char *bytes;
    long size = BIO_get_mem_data(pem, &bytes);
    g_autofree char *text = g_strndup(bytes, (size_t)size);
    return folder_write(folder, name, text, error);
}

bool tls_renew_certificate(const char *folder, const char *host, GError **error)
{
    g_autofree char *path = g_build_filename(folder, CONFIG_PRIVATE_KEY, NULL);
    g_autoptr(BIO) file = BIO_new_file(path, "r");
    g_autoptr(EVP_PKEY) key = file ? PEM_read_bio_PrivateKey(file, NULL, NULL, no_password) : NULL;
    if (!key)
        return fail(error, path);
    g_autoptr(X509) certificate = X509_new();
    g_autoptr(BIO) pem = BIO_new(BIO_s_mem());
    if (!certificate || !fill_and_sign(certificate, key, host) ||
        !PEM_write_bio_X509(pem, certificate))
        return fail(error, "cannot make a certificate");
    return write_pem(folder, CONFIG_CERTIFICATE, pem, error);
}

bool tls_create_certificate(const char *folder, const char *host, GError **error)
{
    g_autoptr(EVP_PKEY) key = EVP_EC_gen("P-256");
    g_autoptr(BIO) pem = BIO_new(BIO_s_mem());
    if (!key || !PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL))
        return fail(error, "cannot make a key");
    return write_pem(folder, CONFIG_PRIVATE_KEY, pem, error) &&
           tls_renew_certificate(folder, host, error);
}

static bool load(SSL_CTX **context, const char *certificate, const char *private_key,
                 GError **error)
{
    *context = SSL_CTX_new(TLS_server_method());
    if (!*context || !SSL_CTX_set_min_proto_version(*context, TLS1_2_VERSION))
        return fail(error, "cannot start TLS");
    SSL_CTX_set_options(*context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
    /* An idle connection keeps no buffers, and a closed one no session: its peer has a ticket. */
    SSL_CTX_set_mode(*context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_num_tickets(*context, 1);
    SSL_CTX_set_session_cache_mode(*context, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_default_passwd_cb_userdata(*context, no_password);
    if (!SSL_CTX_use_certificate_chain_file(*context, certificate))
        return fail(error, certificate);
    return (SSL_CTX_use_PrivateKey_file(*context, private_key, SSL_FILETYPE_PEM) &&
            SSL_CTX_check_private_key(*context)) ||
           fail(error, private_key);
}

static int choose_certificate(SSL *connection, int *alert G_GNUC_UNUSED, void *tls)
{
    const char *name = SSL_get_servername(connection, TLSEXT_NAMETYPE_host_name);
    if (name && g_ascii_strcasecmp(name, LINK_SERVER_NAME) == 0)
        SSL_set_SSL_CTX(connection, ((Tls *)tls)->own);
    return SSL_TLSEXT_ERR_OK;
}

bool tls_open(Tls *tls, const Config *config, GError **error)
{
    g_autofree char *certificate = g_build_filename(config->folder, CONFIG_CERTIFICATE, NULL);
    g_autofree char *private_key = g_build_filename(config->folder, CONFIG_PRIVATE_KEY, NULL);
    if (!load(&tls->own, certificate, private_key, error) ||
        !load(&tls->front, config->certificate ? config->certificate : certificate,
              config->private_key ? config->private_key : private_key, error))
        return false;
    SSL_CTX_set_tlsext_servername_callback(tls->front, choose_certificate);
    SSL_CTX_set_tlsext_servername_arg(tls->front, tls);
    SSL_CTX_set_app_data(tls->own, LINK_SERVER_NAME);

    uint8_t *public_key = NULL;
    int size = i2d_PUBKEY(SSL_CTX_get0_privatekey(tls->own), &public_key);
    if (size <= 0)
        return fail(error, private_key);
    crypto_hash_sha256(tls->key_hash, public_key, (unsigned)size);
    OPENSSL_free(public_key);
    return true;
}

void tls_close(Tls *tls)
{
    SSL_CTX_free(tls->front);
    SSL_CTX_free(tls->own);
}

static bool may_replace(const Tls *fresh, const Tls *old, const Config *config, GError **error)
{
    if (memcmp(fresh->key_hash, old->key_hash, sizeof old->key_hash) != 0)
        return error_set(error, ERROR_INPUT,
                         CONFIG_PRIVATE_KEY
                         " is not the key that terminals trust; put the old one back");
    return !config->certificate || tls_expiry(fresh->front) > clock_now() ||
           error_set(error, ERROR_INPUT, "%s has expired", config->certificate);
}

/* A connection holds a reference to the context that it has. */
bool tls_reload(Tls *tls, const Config *config, GError **error)
{
    Tls fresh = {0};
    if (!tls_open(&fresh, config, error) || !may_replace(&fresh, tls, config, error)) {
        tls_close(&fresh);
        return false;
    }
    tls_close(tls);
    *tls = fresh;
    SSL_CTX_set_tlsext_servername_arg(tls->front, tls);
    return true;
}

Time tls_expiry(const SSL_CTX *context)
{
    struct tm time;
    return ASN1_TIME_to_tm(X509_get0_notAfter(SSL_CTX_get0_certificate(context)), &time)
               ? SECONDS(timegm(&time))
               : 0;
}

bool tls_is_for_terminal(const SSL *connection)
{
    return SSL_CTX_get_app_data(SSL_get_SSL_CTX(connection));
}
