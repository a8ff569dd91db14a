#include "server/crowd/lobby.h"

#include "model/json.h"
#include "server/crowd/joiners.h"

#include <event2/event.h>

enum { MAX_WAITING_CALLS = 4000 }; /* for one show's next advance */

/* How often an outlook is renewed, and how old it may get while the store is slow. */
static const Time tick = 500, max_age = SECONDS(5);

/* The least time between two advances. A shared store announces each commit to every node. */
static const Time gap_alone = 2, gap_shared = 20;

/* Terminals' pulls are woken for a queue's changes no oftener than this. */
static const Time announce_every = SECONDS(1);

/* A queue moves on unasked for this long. After that it is deserted, and waits for a visitor. */
static const Time deserted_after = 3 * SPOT_LONGEST_POLL;

typedef struct {
    Call *call;
    Spot spot;
    bool is_join;
    int64_t in_block; /* which of the advance's new numbers is theirs, or -1 */
} Visit;

typedef struct {
    ShowKey key;
    Lobbies *all;
    struct event *timer;
    GArray *waiting, *riding; /* of Visit: for the next advance, and for the one under way */
    int64_t block;            /* how many numbers that one asked for */
    bool is_advancing, has_news;

    /* From the last advance that the store answered: one of the two. */
    Pool *pool;
    const Outlook *outlook;
    Verdict refusal;

    Time sent_at, heard_at, visited_at, announced_at; /* on the steady clock */
} Lobby;

struct Lobbies {
    Foyer *foyer;
    GHashTable *by_show;
    Joiners *joiners;
};

/* By the store's clock, which all nodes share. */
static Time time_in(const Lobby *lobby, Time steady)
{
    return lobby->outlook->now + steady - lobby->heard_at;
}

static void answer(Lobby *lobby, const Visit *visit, Verdict refusal, Time steady)
{
    Call *call = visit->call;
    const Key *key = &lobby->all->foyer->origin->config->key;
    call->verdict = refusal;
    if (!refusal.status) {
        g_assert(lobby->outlook);
        Turn turn = spot_turn(key, visit->spot, lobby->outlook, time_in(lobby, steady), call->pool);
        GString *body = g_string_sized_new(250);
        json_write(body, &turn_shape, &turn, ROLE_ANYONE);
        if (visit->is_join)
            json_add_text(body, "token", spot_token(key, visit->spot, call->pool));
        call->verdict = (Verdict){visit->is_join ? 201 : 200,
                                  pool_adopt(call->pool, g_string_free(body, FALSE))};
    }
    desk_answer(lobby->all->foyer, call);
}

static void schedule(Lobby *lobby)
{
    Time gap = lobby->all->foyer->origin->config->store ? gap_shared : gap_alone;
    Time left = lobby->sent_at + (lobby->waiting->len ? gap : tick) - clock_steady();
    left = MAX(left, 0);
    evtimer_add(lobby->timer, (&(struct timeval){left / 1000, left % 1000 * 1000}));
}

/* Returns whether the line has moved. */
static bool keep(Lobby *lobby, Verdict verdict)
{
    Line before = lobby->outlook ? lobby->outlook->line : (Line){0};
    pool_clear(lobby->pool);
    lobby->heard_at = clock_steady();
    lobby->outlook = NULL;
    lobby->refusal = (Verdict){0};
    if (!verdict_is_accepted(verdict)) {
        lobby->refusal = (Verdict){verdict.status, pool_text(lobby->pool, verdict.body)};
        return false;
    }
    lobby->outlook = json_read_text(&outlook_shape, verdict.body, JSON_LENIENT, lobby->pool, NULL);
    g_assert(lobby->outlook);
    const Line *line = &lobby->outlook->line;
    return line->joined != before.joined || line->admitted != before.admitted;
}

static int64_t number_given(const Lobby *lobby, int64_t in_block)
{
    const Outlook *outlook = lobby->outlook;
    return outlook->entrants.count ? ((const Entrant *)outlook->entrants.items[in_block])->number
                                   : outlook->line.joined - lobby->block + in_block;
}

static void advanced(Call *call)
{
    Lobby *lobby = call->sender;
    Verdict verdict = call_verdict(call);
    bool moved = verdict.status != reason_unavailable.status && keep(lobby, verdict);
    lobby->has_news = call->errand.is_quiet && (lobby->has_news || moved);
    Verdict refusal = verdict_is_accepted(verdict) ? (Verdict){0} : verdict;
    g_assert(refusal.status || lobby->outlook);
    for (guint i = 0; i < lobby->riding->len; i++) {
        Visit *visit = &g_array_index(lobby->riding, Visit, i);
        if (!refusal.status && visit->in_block >= 0) {
            visit->spot.number = number_given(lobby, visit->in_block);
            joiners_add(lobby->all->joiners, visit->spot.pass, visit->spot.number);
        }
        answer(lobby, visit, refusal, lobby->heard_at);
    }
    g_array_set_size(lobby->riding, 0);
    lobby->is_advancing = false;
    schedule(lobby);
}

/* Returns how many new numbers the riding joins need. A repeat needs none. */
static int64_t share_block(Lobby *lobby)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(id_hash, id_equal_at);
    for (guint i = 0; i < lobby->riding->len; i++) {
        Visit *visit = &g_array_index(lobby->riding, Visit, i);
        if (!visit->is_join)
            continue;
        visit->spot.number = joiners_find(lobby->all->joiners, visit->spot.pass);
        if (visit->spot.number >= 0)
            continue;
        const Visit *first = g_hash_table_lookup(firsts, &visit->spot.pass);
        visit->in_block = first ? first->in_block : g_hash_table_size(firsts);
        g_hash_table_insert(firsts, &visit->spot.pass, visit);
    }
    return g_hash_table_size(firsts);
}

/* Only a draw makes a second number worth having, and a node on its own remembers the first. They
 * last as long as the riding calls. */
static List passes_to_record(const Lobby *lobby)
{
    if (!lobby->block || !lobby->all->foyer->origin->config->store ||
        (lobby->outlook && lobby->outlook->now >= lobby->outlook->opens_at))
        return (List){0};
    Pool *pool = g_array_index(lobby->riding, Visit, 0).call->pool;
    List passes = {POOL_NEW(pool, const void *, (size_t)lobby->block), (size_t)lobby->block};
    for (guint i = 0; i < lobby->riding->len; i++) {
        const Visit *visit = &g_array_index(lobby->riding, Visit, i);
        if (visit->in_block >= 0)
            passes.items[visit->in_block] =
                pool_copy(pool, &(ById){visit->spot.pass}, sizeof(ById));
    }
    return passes;
}

static void advance(Lobby *lobby)
{
    GArray *emptied = lobby->riding;
    lobby->riding = lobby->waiting;
    lobby->waiting = emptied;
    lobby->block = share_block(lobby);
    lobby->is_advancing = true;
    lobby->sent_at = clock_steady();
    Call *call = desk_write(lobby->all->foyer, lobby->key.site, &line_advance,
                            &(Advance){lobby->key.show, lobby->block, passes_to_record(lobby)},
                            advanced, lobby);
    if (lobby->has_news && lobby->sent_at - lobby->announced_at >= announce_every)
        lobby->announced_at = lobby->sent_at;
    else
        call->errand.is_quiet = true;
}

static void on_timer(evutil_socket_t fd G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context)
{
    Lobby *lobby = context;
    const Line *line = lobby->outlook ? &lobby->outlook->line : NULL;
    bool has_queue = line && line->joined > line->admitted &&
                     clock_steady() - lobby->visited_at < deserted_after;
    if (lobby->waiting->len || has_queue || lobby->has_news)
        advance(lobby);
    else
        g_hash_table_remove(lobby->all->by_show, lobby);
}

static Lobby *enter(Lobbies *lobbies, Spot spot, Time steady)
{
    Lobby *lobby = g_hash_table_lookup(lobbies->by_show, &(ShowKey){spot.site, spot.show});
    if (!lobby) {
        lobby = g_new(Lobby, 1);
        *lobby = (Lobby){.key = {g_strdup(spot.site), spot.show},
                         .all = lobbies,
                         .timer = evtimer_new(lobbies->foyer->base, on_timer, lobby),
                         .waiting = g_array_new(FALSE, FALSE, sizeof(Visit)),
                         .riding = g_array_new(FALSE, FALSE, sizeof(Visit)),
                         .pool = pool_new()};
        g_hash_table_add(lobbies->by_show, lobby);
    }
    lobby->visited_at = steady;
    return lobby;
}

static void await_advance(Lobby *lobby, Visit visit)
{
    if (lobby->waiting->len >= MAX_WAITING_CALLS) {
        answer(lobby, &visit,
               verdict_refuse(visit.call->pool, &reason_unavailable, "The waiting room is busy."),
               0);
        return;
    }
    g_array_append_val(lobby->waiting, visit);
    if (lobby->waiting->len == 1 && !lobby->is_advancing)
        schedule(lobby);
}

void lobbies_join(Lobbies *lobbies, Call *call, Spot spot)
{
    await_advance(enter(lobbies, spot, clock_steady()), (Visit){call, spot, true, -1});
}

/* Not if another node has just given out the number, or if the draw is due. */
static bool can_tell(const Lobby *lobby, Spot spot, Time steady)
{
    const Outlook *outlook = lobby->outlook;
    if (steady - lobby->heard_at > max_age)
        return false;
    if (!outlook)
        return lobby->refusal.status;
    return spot.number < outlook->line.joined &&
           (!outlook->line.early || time_in(lobby, steady) < outlook->opens_at);
}

void lobbies_poll(Lobbies *lobbies, Call *call, Spot spot)
{
    Time steady = clock_steady();
    Lobby *lobby = enter(lobbies, spot, steady);
    Visit visit = {call, spot, false, -1};
    if (can_tell(lobby, spot, steady))
        answer(lobby, &visit, lobby->refusal, steady);
    else
        await_advance(lobby, visit);
}

static void free_lobby(void *pointer)
{
    g_autofree Lobby *lobby = pointer;
    g_free((char *)lobby->key.site);
    event_free(lobby->timer);
    g_array_unref(lobby->waiting);
    g_array_unref(lobby->riding);
    pool_free(lobby->pool);
}

Lobbies *lobbies_new(Foyer *foyer)
{
    Lobbies *lobbies = g_new(Lobbies, 1);
    *lobbies = (Lobbies){foyer, desk_table_of_shows(free_lobby), joiners_new()};
    return lobbies;
}

void lobbies_free(Lobbies *lobbies)
{
    g_hash_table_unref(lobbies->by_show);
    joiners_free(lobbies->joiners);
    g_free(lobbies);
}
