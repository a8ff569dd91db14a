#include "tests/support/authority.h"

#include "tests/support/scene.h"

#define NEW_KEY "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"

static const char openssl[] = "/usr/bin/openssl";

const char *authority_root(Venue *venue)
{
    const char *root = venue_text(venue, "%s/authority.pem", venue->folder);
    if (!g_file_test(root, G_FILE_TEST_EXISTS))
        assert_exit(VENUE_RUN(venue, openssl, "req", "-x509", NEW_KEY, "-subj", "/CN=Authority",
                              "-keyout", venue_text(venue, "%s.key", root), "-out", root),
                    0, "");
    return root;
}

const char *authority_issue(Venue *venue, const char *names, int days)
{
    const char *root = authority_root(venue);
    const char *stem = venue_text(venue, "%s/issued-%u", venue->folder, venue->runs->len);
    const char *key = venue_text(venue, "%s.key", stem), *pair = venue_text(venue, "%s.pem", stem);
    assert_exit(VENUE_RUN(venue, openssl, "req", NEW_KEY, "-subj", "/CN=Issued", "-addext",
                          venue_text(venue, "subjectAltName=%s", names), "-keyout", key, "-out",
                          stem),
                0, "");
    const Run *signing = VENUE_RUN(venue, openssl, "x509", "-req", "-in", stem, "-CA", root,
                                   "-CAkey", venue_text(venue, "%s.key", root), "-copy_extensions",
                                   "copy", "-days", venue_text(venue, "%d", days));
    assert_exit(signing, 0, "");
    assert_true(g_file_set_contents_full(
        pair, venue_text(venue, "%s%s", signing->out, venue_read(venue, key)), -1,
        G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return pair;
}

SSL_CTX *authority_serve(const char *folder)
{
    g_autofree char *certificate = g_build_filename(folder, "cert.pem", NULL);
    g_autofree char *key = g_build_filename(folder, "key.pem", NULL);
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    if (SSL_CTX_use_certificate_chain_file(tls, certificate) != 1 ||
        SSL_CTX_use_PrivateKey_file(tls, key, SSL_FILETYPE_PEM) != 1)
        g_error("a fake cannot read the keys in %s", folder);
    return tls;
}
