#include "server/front/roster.h"

#include "site/token.h"
#include "sync/link.h"
#include "sync/txn.h"

/* Beyond so many look-ups at once, the rest wait with the public. */
enum { MAX_TOKENS = 100000, MAX_AHEAD = 1024 };

typedef struct {
    Id token;
    Role role;
} Holder;

struct Roster {
    Readers *readers;
    GHashTable *holders;
    size_t looking_up;
};

typedef struct {
    Roster *roster;
    Id token;
    RosterAnswer *answer;
    Verdict refusal;
} LookUp;

Roster *roster_new(Readers *readers)
{
    Roster *roster = g_new(Roster, 1);
    *roster = (Roster){.readers = readers,
                       .holders = g_hash_table_new_full(id_hash, id_equal_at, g_free, NULL)};
    return roster;
}

void roster_free(Roster *roster)
{
    g_hash_table_unref(roster->holders);
    g_free(roster);
}

Role roster_role(const Roster *roster, Id token)
{
    const Holder *holder = g_hash_table_lookup(roster->holders, &token);
    return holder ? holder->role : ROLE_ANYONE;
}

void roster_forget(Roster *roster, Id token)
{
    g_hash_table_remove(roster->holders, &token);
}

static void read_token(Txn *txn, Call *call)
{
    LookUp *look_up = call->errand.work;
    const Actor *actor = token_actor(txn, look_up->token);
    if (actor)
        call->actor = *actor;
    else
        look_up->refusal = verdict_of_refusal(&txn->refusal, call->pool);
}

static void on_read(Call *call)
{
    const LookUp *look_up = call->errand.work;
    Roster *roster = look_up->roster;
    Verdict verdict = call->verdict.status ? call->verdict : look_up->refusal;
    roster->looking_up--;
    if (!verdict.status) {
        if (g_hash_table_size(roster->holders) >= MAX_TOKENS)
            g_hash_table_remove_all(roster->holders);
        g_hash_table_add(roster->holders,
                         g_memdup2(&(Holder){look_up->token, call->actor.role}, sizeof(Holder)));
    }
    if (call->sender)
        look_up->answer(call->sender, verdict.status ? NULL : &call->actor, verdict);
}

Call *roster_look_up(Roster *roster, const char *token, Id hash, bool is_suspect,
                     RosterAnswer *answer, void *context)
{
    g_autoptr(Pool) pool = pool_new();
    const char *site = link_token_site(token, pool);
    Call *call = call_for_errand(site ? site : "", read_token, on_read, context);
    LookUp look_up = {.roster = roster, .token = hash, .answer = answer};
    call->errand.work = pool_copy(call->pool, &look_up, sizeof look_up);
    call->is_guest = ++roster->looking_up > MAX_AHEAD || is_suspect;
    readers_post(roster->readers, call);
    return call;
}
