/* A slip as letters: a head, five bytes for each place, and a proof.
 *
 * The proof also covers the site, the kiosk, the till and the show, which the text only hints at.
 * In the QR code it is the kiosk's signature. That is too long to type, so the short text has a tag
 * under the key that only the kiosk's and the till's enrolled keys give. */
#include "kiosk/envelope.h"
#include "kiosk/kiosk.h"
#include "kiosk/slip_stock.h"
#include "site/terminal.h"
#include "tickets/qr.h"
#include "tickets/show.h"
#include "tickets/supply.h"

#include <sodium.h>
#include <string.h>

enum {
    NUMBER_SIZE = 3, /* a serial; a seat, or for general admission the source */
    HINT_SIZE = 2,   /* of a show or a ticket type */
    HEAD_SIZE = NUMBER_SIZE + HINT_SIZE + 1,
    PLACE_SIZE = NUMBER_SIZE + HINT_SIZE,
    TAG_SIZE = 6,
    GROUP_LETTERS = 4,
};
G_STATIC_ASSERT((SECRET_SIGNATURE_SIZE - TAG_SIZE) % PLACE_SIZE != 0);

static void put_number(GByteArray *out, int64_t number, int size)
{
    while (size--)
        g_byte_array_append(out, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
}

static int64_t get_number(const uint8_t *at, int size)
{
    int64_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | at[i];
    return number;
}

static int64_t hint_of(Id id)
{
    return get_number(id.bytes + sizeof id.bytes - HINT_SIZE, HINT_SIZE);
}

static GByteArray *body_of(const KioskSlip *slip)
{
    GByteArray *out = g_byte_array_new();
    put_number(out, slip->serial, NUMBER_SIZE);
    put_number(out, hint_of(id_of_text(slip->show, "")), HINT_SIZE);
    put_number(out, slip->layout, 1);
    for (size_t i = 0; i < slip->types.count; i++) {
        put_number(out, i < slip->seats.count ? slip->seats.at[i] : slip->source, NUMBER_SIZE);
        put_number(out, hint_of(id_of_name(slip->types.items[i])), HINT_SIZE);
    }
    return out;
}

static Bytes proven_part(Txn *txn, const KioskSlip *slip, Bytes body)
{
    g_autofree char *places = secret_encode(body);
    const char *text = pool_printf(txn_pool(txn), "usher-slip %s %s %s %s %s", txn_site(txn),
                                   id_text(slip->kiosk).text, id_text(slip->till).text,
                                   id_text(slip->show).text, places);
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

static bool make_tag(Txn *txn, Bytes message, const Terminal *other, Key *tag)
{
    Key shared;
    return other && envelope_shared_key(txn_signer(txn), other->public_key, &shared) &&
           crypto_generichash(tag->bytes, sizeof tag->bytes, message.at, message.size, shared.bytes,
                              sizeof shared.bytes) == 0;
}

const char *slip_qr(Txn *txn, const KioskSlip *slip)
{
    g_autoptr(GByteArray) out = body_of(slip);
    Bytes message = proven_part(txn, slip, (Bytes){out->data, out->len});
    uint8_t signature[SECRET_SIGNATURE_SIZE];
    crypto_sign_detached(signature, NULL, message.at, message.size, txn_signer(txn)->private_key);
    g_byte_array_append(out, signature, sizeof signature);
    return qr_spell((Bytes){out->data, out->len}, txn_pool(txn));
}

const char *slip_letters(Txn *txn, const KioskSlip *slip)
{
    g_autoptr(GByteArray) out = body_of(slip);
    Key tag;
    if (!make_tag(txn, proven_part(txn, slip, (Bytes){out->data, out->len}),
                  txn_get(txn, &terminal_table, slip->till), &tag))
        return NULL;
    g_byte_array_append(out, tag.bytes, TAG_SIZE);
    GString *text = g_string_new(qr_spell((Bytes){out->data, out->len}, txn_pool(txn)));
    for (gssize at = GROUP_LETTERS; at < (gssize)text->len; at += GROUP_LETTERS + 1)
        g_string_insert_c(text, at, ' ');
    return pool_adopt(txn_pool(txn), g_string_free(text, FALSE));
}

const char *slip_label(Txn *txn, const KioskSlip *slip, size_t place)
{
    const Show *show = txn_get(txn, &show_table, slip->show);
    Ticket ticket = {.seat = place < slip->seats.count ? slip->seats.at[place] : INT_NONE};
    return show ? ticket_label(txn, show, &ticket) : "";
}

static bool is_proven(Txn *txn, Bytes message, Bytes proof, const Terminal *kiosk)
{
    Key tag;
    if (proof.size == TAG_SIZE)
        return make_tag(txn, message, kiosk, &tag) &&
               sodium_memcmp(tag.bytes, proof.at, TAG_SIZE) == 0;
    return kiosk->public_key.size == SECRET_PUBLIC_KEY_SIZE &&
           crypto_sign_verify_detached(proof.at, message.at, message.size, kiosk->public_key.at) ==
               0;
}

/* Sets the slip's kiosk. */
static bool find_maker(Txn *txn, KioskSlip *slip, Bytes body, Bytes proof)
{
    List terminals = terminal_list(txn);
    for (size_t i = 0; i < terminals.count; i++) {
        const Terminal *kiosk = terminals.items[i];
        slip->kiosk = kiosk->row.id;
        if (kiosk->role == ROLE_KIOSK && is_proven(txn, proven_part(txn, slip, body), proof, kiosk))
            return true;
    }
    return false;
}

static const char *find_type(List types, int64_t hint)
{
    for (size_t i = 0; i < types.count; i++)
        if (hint_of(id_of_name(types.items[i])) == hint && !g_str_equal(types.items[i], PRICE_COMP))
            return types.items[i];
    return NULL;
}

/* False when a seat is there twice. */
static bool read_body(Txn *txn, const Show *show, Bytes body, KioskSlip *slip)
{
    size_t count = (body.size - HEAD_SIZE) / PLACE_SIZE;
    int32_t *seats = POOL_NEW(txn_pool(txn), int32_t, count);
    List types = price_types(txn, show);
    slip->serial = get_number(body.at, NUMBER_SIZE);
    slip->id = slip_id(slip);
    slip->layout = show->layout + (int8_t)(body.at[HEAD_SIZE - 1] - show->layout);
    slip->quantity = (int64_t)count;
    slip->seats.at = seats;
    slip->types = (List){POOL_NEW(txn_pool(txn), const void *, count), count};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *place = body.at + HEAD_SIZE + i * PLACE_SIZE;
        slip->types.items[i] = find_type(types, get_number(place + NUMBER_SIZE, HINT_SIZE));
        seats[i] = (int32_t)get_number(place, NUMBER_SIZE);
        if (id_is_none(show->hall))
            slip->source = seats[i];
        else if (supply_seats_meet(slip->seats, (Seats){&seats[i], 1}))
            return false;
        else
            slip->seats.count++;
    }
    return true;
}

static bool split(Bytes all, size_t proof_size, Bytes *body, Bytes *proof)
{
    if (all.size < HEAD_SIZE + PLACE_SIZE + proof_size)
        return false;
    *body = (Bytes){all.at, all.size - proof_size};
    *proof = (Bytes){all.at + body->size, proof_size};
    size_t places = body->size - HEAD_SIZE;
    return places % PLACE_SIZE == 0 && places / PLACE_SIZE <= KIOSK_MAX_PLACES;
}

KioskSlip *slip_read(Txn *txn, const char *text)
{
    g_auto(GStrv) groups = g_strsplit_set(text, " -", 0);
    g_autofree char *letters = g_strjoinv("", groups);
    Bytes all, body, proof;
    if (!qr_unspell(letters, txn_pool(txn), &all) ||
        !(split(all, TAG_SIZE, &body, &proof) || split(all, SECRET_SIGNATURE_SIZE, &body, &proof)))
        return NULL;
    KioskSlip *slip = TXN_NEW(txn, KioskSlip);
    slip->till = txn_actor(txn)->id;
    List shows = show_list(txn, txn_now(txn) - DAYS(1), 0);
    for (size_t i = 0; i < shows.count; i++) {
        const Show *show = shows.items[i];
        slip->show = show->row.id;
        if (hint_of(id_of_text(slip->show, "")) == get_number(body.at + NUMBER_SIZE, HINT_SIZE) &&
            find_maker(txn, slip, body, proof))
            return read_body(txn, show, body, slip) ? slip : NULL;
    }
    return NULL;
}
