#include "waitlist/texts.h"

#include "site/guest.h"
#include "site/site.h"
#include "site/subscription.h"
#include "waitlist/party.h"
#include "waitlist/settings.h"

#include <inttypes.h>
#include <string.h>

typedef enum { NAME, SIZE, SITE, WAIT, POSITION, TABLE, LINK, BLANKS } Blank;

static const char *const blank_names[BLANKS] = {"{name}",     "{size}",  "{site}", "{wait}",
                                                "{position}", "{table}", "{link}"};

static const struct {
    const char *topic;
    Time fresh_for;
    const char *alert; /* for a push, which cannot be replied to */
} kinds[] = {
    [TEXT_JOINED] = {"party.joined", MINUTES(10)},
    [TEXT_PAGED] = {"party.paged", MINUTES(3), "Your table is ready. Tap to answer."},
    [TEXT_PAGED_AGAIN] = {"party.paged-again", MINUTES(3),
                          "Your table is still waiting. Tap to answer."},
    [TEXT_WITHDRAWN] = {"party.withdrawn", MINUTES(10),
                        "Sorry, your table is not ready after all. You keep your place."},
};

static Blank blank_at(const char *text)
{
    Blank blank = 0;
    while (blank < BLANKS && !g_str_has_prefix(text, blank_names[blank]))
        blank++;
    return blank;
}

bool texts_check(Txn *txn, const char *text)
{
    for (const char *at = strchr(text, '{'); at; at = strchr(at + 1, '{'))
        if (blank_at(at) == BLANKS)
            return txn_refuse(txn, &reason_invalid,
                              "A text may have only {name}, {size}, {site}, {wait}, {position}, "
                              "{table} and {link} in braces.");
    return true;
}

static Estimate wait_of(Txn *txn, const Party *party, TextKind kind)
{
    if (kind == TEXT_JOINED)
        return (Estimate){party->quote_minutes, party->quote_low, party->quote_high};
    return estimate_party(txn, party);
}

/* A buzzer has no use for one. */
static const char *link_of(Txn *txn, const Party *party)
{
    const char *link = guest_link(txn, ROLE_DINER, party->row.id);
    return link && !outbox_reaches(txn, NULL, party->pager) ? link : "";
}

static const char *fill_blank(Txn *txn, const Party *party, TextKind kind, Blank blank)
{
    Pool *pool = txn_pool(txn);
    const char *wait = blank == WAIT ? estimate_text(wait_of(txn, party, kind), pool) : NULL;
    switch (blank) {
    case NAME:
        return party->name;
    case SIZE:
        return pool_printf(pool, "%" PRId64, party->size);
    case SITE:
        return site_get(txn) ? site_get(txn)->name : "";
    case WAIT:
        return wait ? wait : "not known";
    case POSITION:
        return pool_printf(pool, "%u", floor_place(floor_get(txn), party) + 1);
    case LINK:
        return link_of(txn, party);
    default:
        return party->table_names ? party->table_names : "";
    }
}

static const char *choose(Txn *txn, const Party *party, TextKind kind)
{
    const WaitlistSettings *settings = settings_get(txn);
    if (kind == TEXT_JOINED)
        return party->quote_minutes == INT_NONE ? settings->text_no_table : settings->text_joined;
    if (kind == TEXT_WITHDRAWN)
        return settings->text_withdrawn;
    return kind == TEXT_PAGED ? settings->text_paged : settings->text_paged_again;
}

static const char *compose(Txn *txn, const Party *party, TextKind kind)
{
    GString *body = g_string_new(NULL);
    for (const char *at = choose(txn, party, kind); *at;) {
        Blank blank = *at == '{' ? blank_at(at) : BLANKS;
        if (blank == BLANKS) {
            g_string_append_c(body, *at++);
            continue;
        }
        g_string_append(body, fill_blank(txn, party, kind, blank));
        at += strlen(blank_names[blank]);
    }
    return pool_adopt(txn_pool(txn), g_strchomp(g_string_free(body, FALSE)));
}

/* A number that a guest typed stays unvouched until a host changes it. */
static bool is_unvouched(Txn *txn, const Party *party, TextKind kind)
{
    if (kind == TEXT_JOINED)
        return role_in(txn_actor(txn)->role, ROLES_GUESTS);
    const Message *last = outbox_get(txn, party->message);
    while (last && !last->unvouched)
        last = outbox_get(txn, last->also);
    return last;
}

void texts_send(Txn *txn, Party *party, TextKind kind)
{
    Letter letter = {.topic = kinds[kind].topic,
                     .subject = party->row.id,
                     .contact = party->phone,
                     .pager = party->pager,
                     .subscriber = kinds[kind].alert ? subscription_owner(ROLE_DINER, party->row.id)
                                                     : ID_NONE,
                     .alert = kinds[kind].alert,
                     .reply_to = &party_reply,
                     .asks = kind == TEXT_PAGED || kind == TEXT_PAGED_AGAIN,
                     .unvouched = is_unvouched(txn, party, kind),
                     .stale_at = txn_made_at(txn) + kinds[kind].fresh_for};
    if (outbox_reaches(txn, party->phone, party->pager))
        letter.body = compose(txn, party, kind);
    outbox_drop(txn, party->message);
    party->message = outbox_post(txn, &letter);
}
