/* The waiting room's two routes. */
#include "server/crowd/lobby.h"

#include <sodium.h>

typedef struct {
    Foyer *foyer;
    Lobbies *lobbies;
} LobbyDesk;

static void serve_join(void *state, Call *call)
{
    const LobbyDesk *desk = state;
    call_read(call);
    if (call->verdict.status) {
        desk_answer(desk->foyer, call);
        return;
    }
    Spot spot = {.site = call->route.site, .show = ((const ById *)call->args)->id};
    Id request = call->idempotency_key ? id_of_text(call->actor.id, call->idempotency_key)
                                       : id_new(randombytes_buf, clock_now());
    spot.pass = spot_pass_for(&desk->foyer->origin->config->key, spot.site, spot.show, request);
    lobbies_join(desk->lobbies, call, spot);
}

static void serve_poll(void *state, Call *call)
{
    const LobbyDesk *desk = state;
    Spot spot = {.site = call->route.site};
    if (!desk_path_id(desk->foyer, call, &spot.show))
        return;
    if (spot_read(&desk->foyer->origin->config->key, call->route.tail, &spot)) {
        lobbies_poll(desk->lobbies, call, spot);
        return;
    }
    call->verdict =
        verdict_refuse(call->pool, &reason_not_found, "The token is not from this show's queue.");
    desk_answer(desk->foyer, call);
}

static void *open_desk(Foyer *foyer)
{
    return g_memdup2(&(LobbyDesk){foyer, lobbies_new(foyer)}, sizeof(LobbyDesk));
}

static void close_desk(void *state)
{
    g_autofree LobbyDesk *desk = state;
    lobbies_free(desk->lobbies);
}

static const DeskRoute routes[] = {
    {{.name = "queue.poll",
      .method = "GET",
      .route = "/shows/{id}/queue/{token}",
      .is_public = true},
     serve_poll},
    {{.name = "queue.join",
      .method = "POST",
      .route = "/shows/{id}/queue",
      .args = &shape_by_id,
      .is_public = true,
      .needs_proof = true},
     serve_join},
    {.serve = NULL},
};

const Desk lobby_desk = {.routes = routes, .open = open_desk, .close = close_desk};
