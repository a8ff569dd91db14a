#include "tickets/qr.h"

#include "site/site.h"
#include "site/terminal.h"

#include <sodium.h>
#include <string.h>

enum { FORMAT = 1 };

typedef struct {
    uint8_t format;
    Id ticket, show;
    uint8_t issue[4];    /* the high byte first */
    uint8_t key_hint[2]; /* the start of the public key */
    uint8_t signature[SECRET_SIGNATURE_SIZE];
} Payload;
G_STATIC_ASSERT(sizeof(Payload) * 2 == QR_LENGTH);

static const char letters[] = "CBDEFGHIJKLNRTUV";

const char *qr_spell(Bytes bytes, Pool *pool)
{
    char *text = POOL_NEW(pool, char, 2 * bytes.size + 1);
    for (size_t i = 0; i < bytes.size; i++) {
        text[2 * i] = letters[bytes.at[i] >> 4];
        text[2 * i + 1] = letters[bytes.at[i] & 15];
    }
    return text;
}

bool qr_unspell(const char *text, Pool *pool, Bytes *bytes)
{
    size_t length = strlen(text);
    uint8_t *read = POOL_NEW(pool, uint8_t, length / 2 + 1);
    for (size_t i = 0; i < length; i++) {
        const char *letter = strchr(letters, g_ascii_toupper(text[i]));
        if (!letter)
            return false;
        read[i / 2] = (uint8_t)(read[i / 2] << 4 | (letter - letters));
    }
    *bytes = (Bytes){read, length / 2};
    return length % 2 == 0;
}

static Bytes signed_part(Txn *txn, const Payload *payload)
{
    GString *message = g_string_new(NULL);
    g_string_printf(message, "usher-ticket %s ", txn_site(txn));
    g_string_append_len(message, (const char *)payload, offsetof(Payload, signature));
    size_t size = message->len;
    return (Bytes){pool_adopt(txn_pool(txn), g_string_free(message, FALSE)), size};
}

const char *qr_sign(Txn *txn, const Ticket *ticket)
{
    const Signer *signer = txn_signer(txn);
    Payload payload = {.format = FORMAT, .ticket = ticket->row.id, .show = ticket->show};
    memcpy(payload.issue, &(uint32_t){GUINT32_TO_BE((uint32_t)ticket->issue)},
           sizeof payload.issue);
    memcpy(payload.key_hint, signer->public_key, sizeof payload.key_hint);
    Bytes message = signed_part(txn, &payload);
    crypto_sign_detached(payload.signature, NULL, message.at, message.size, signer->private_key);

    return qr_spell((Bytes){(const uint8_t *)&payload, sizeof payload}, txn_pool(txn));
}

static bool decode(Txn *txn, const char *text, Payload *payload)
{
    Bytes bytes;
    if (strlen(text) != QR_LENGTH || !qr_unspell(text, txn_pool(txn), &bytes))
        return false;
    memcpy(payload, bytes.at, sizeof *payload);
    return payload->format == FORMAT;
}

static bool is_signed_by(Txn *txn, const Payload *payload, Bytes key)
{
    if (key.size != SECRET_PUBLIC_KEY_SIZE ||
        memcmp(key.at, payload->key_hint, sizeof payload->key_hint) != 0)
        return false;
    Bytes message = signed_part(txn, payload);
    return crypto_sign_verify_detached(payload->signature, message.at, message.size, key.at) == 0;
}

bool qr_verify(Txn *txn, const char *text, Stub *stub)
{
    Payload payload = {0};
    const Site *site = site_get(txn);
    if (!site || !decode(txn, text, &payload))
        return false;
    uint32_t issue;
    memcpy(&issue, payload.issue, sizeof issue);
    Stub read = {payload.ticket, payload.show, GUINT32_FROM_BE(issue), ID_NONE};
    bool is_signed = is_signed_by(txn, &payload, site->ticket_key);
    List terminals = is_signed ? (List){0} : terminal_list(txn);
    for (size_t i = 0; i < terminals.count && !is_signed; i++) {
        const Terminal *terminal = terminals.items[i];
        is_signed = role_in(terminal->role, ROLES_SELLERS) &&
                    is_signed_by(txn, &payload, terminal->public_key);
        read.signer = terminal->row.id;
    }
    if (is_signed)
        *stub = read;
    return is_signed;
}
