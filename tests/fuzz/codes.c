/* Whatever is scanned, typed or pasted as a code. Every reader gets every input, and none may take
 * a signed code for genuine unless it is the site's own. */
#include "base/text.h"
#include "door/judge.h"
#include "kiosk/envelope.h"
#include "model/json_scan.h"
#include "server/front/proof.h"
#include "server/live/news.h"
#include "site/guest.h"
#include "sync/link.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stage.h"
#include "tests/support/rig_kiosk.h"

#include <string.h>

static void assert_is(Id id, const char *name)
{
    g_assert_cmpstr(id_text(id).text, ==, stage_value(name));
}

static void assert_same(Bytes a, Bytes b)
{
    g_assert(a.size == b.size && (!a.size || memcmp(a.at, b.at, a.size) == 0));
}

static void read_bytes(Bytes bytes, const char *text)
{
    Bytes back;
    g_assert(qr_unspell(qr_spell(bytes, rig.pool), rig.pool, &back));
    assert_same(bytes, back);
    g_autofree char *encoded = secret_encode(bytes);
    g_assert(secret_decode(encoded, rig.pool, &back));
    assert_same(bytes, back);
    g_assert_cmpstr(envelope_unlock(envelope_lock(text, &rig.key, rig.pool), &rig.key, rig.pool),
                    ==, text);
}

static void read_secrets(const char *text)
{
    Signer signer = secret_signer(&rig.key);
    const char *opened = envelope_open(text, &signer, rig.pool);
    opened = opened ? opened : envelope_unlock(text, &rig.key, rig.pool);
    g_assert(!opened || g_str_equal(opened, "Hello"));
    Guest guest;
    if (guest_is_token(text) && guest_read(&rig.key, RIG_SITE, text, &guest))
        assert_is(guest.id, "held");
    Link link, again;
    if (link_parse(text, rig.pool, &link, NULL)) {
        g_assert(link_parse(link_text(&link, rig.pool), rig.pool, &again, NULL));
        g_assert_cmpstr(link.token, ==, again.token);
        g_strfreev(link_split_addresses(link.address));
    }
    link_token_site(text, rig.pool);
    news_parse_mark(text);
    Id id;
    if (id_parse(text, &id))
        g_assert(g_ascii_strcasecmp(text, id_text(id).text) == 0);
    Verdict verdict = proof_check((Toll){&rig.key, 1}, ID_NONE, text, rig.now, rig.pool);
    if (verdict.status)
        fuzz_check_verdict(verdict);
}

static void read_at_terminals(const char *text)
{
    const Replica *till = &stage_till(ROLE_BOX_OFFICE)->replica;
    Txn *txn = replica_begin(till, DB_READ);
    Judgement judgement = judge_code(txn, text, (List){0});
    if (judge_admits(judgement.finding) && strlen(text) >= QR_LENGTH)
        assert_is(judgement.stub.ticket, "ticket");
    const char *why = NULL;
    const KioskSlip *slip = slip_check(txn, text, true, &why);
    g_assert(slip ? slip->quantity == 1 : why != NULL);
    const Order *order = code_is_whole(text) ? code_find(txn, text) : NULL;
    /* libFuzzer sees the comparisons, and so can learn any order's true code. */
    g_assert(!order || id_equal(code_alias(text), code_alias_of(txn, order->row.id)));
    rig_end(till->store);
    const Replica *kiosk = &stage_till(ROLE_KIOSK)->replica;
    pickup_open(replica_begin(kiosk, DB_READ), text);
    rig_end(kiosk->store);
}

static void read_as_json(const char *text)
{
    g_autoptr(json_t) string = json_string(text);
    g_autofree char *printable = text_printable(text);
    for (size_t flags = 0; flags <= JSON_ENSURE_ASCII; flags += JSON_ENSURE_ASCII) {
        g_autofree char *written = json_dumps(string, JSON_ENCODE_ANY | flags);
        g_autoptr(GString) json = g_string_new(written);
        json_scan_make_printable(json);
        g_autoptr(json_t) read = json_loads(json->str, JSON_DECODE_ANY, NULL);
        g_assert_cmpstr(json_string_value(read), ==, printable);
    }
}

static void run(char *text, size_t size)
{
    read_bytes((Bytes){(const uint8_t *)text, size}, text);
    read_secrets(text);
    g_autoptr(GString) reply = g_string_new(text);
    json_scan_make_printable(reply);
    if (!g_utf8_validate(text, -1, NULL))
        return;
    read_as_json(text);
    read_at_terminals(text);
}

static void sow(GPtrArray *seeds)
{
    static const char *const names[] = {"qr",           "code", "collection", "slip",
                                        "slip_letters", "pass", "show"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        fuzz_sow(seeds, "%s", stage_value(names[i]));
    Signer signer = secret_signer(&rig.key);
    Bytes public_key = {signer.public_key, sizeof signer.public_key};
    fuzz_sow(seeds, "%s", envelope_seal("Hello", public_key, &(Key){{1}}, rig.pool));
    fuzz_sow(seeds, "%s", envelope_lock("Hello", &rig.key, rig.pool));
    Guest buyer = {.role = ROLE_BUYER, .id = stage_actor(ROLE_BUYER).id};
    fuzz_sow(seeds, "%s", guest_token(&rig.key, RIG_SITE, buyer, rig.pool));
    g_autofree char *token = secret_token(&rig.key, RIG_SITE, ID_NONE);
    fuzz_sow(seeds, "%s",
             link_text(&(Link){"kino.invalid:8443,[::1]:1", token, public_key}, rig.pool));
    Verdict refusal = proof_check((Toll){&rig.key, 1}, ID_NONE, NULL, rig.now, rig.pool);
    fuzz_sow(seeds, "%s.1", rig_text((Answer){.verdict = refusal}, "challenge"));
}

const FuzzTarget fuzz_codes = {"codes", sow, run, .takes_steps = false};
