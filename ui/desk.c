#include "ui/desk.h"

#include "model/json.h"

void desk_hear(App *app, void *state, unsigned request, Answer answer)
{
    Desk *desk = state;
    desk_tape_hear(app, &desk->tape, request, answer);
    asking_hear(app, &desk->asking, request, answer);
}

const void *desk_read(App *app, const Shape *shape, const char *body)
{
    Pool *pool = txn_pool(app->txn);
    const void *value = json_read_text(shape, body, JSON_LENIENT, pool, NULL);
    return value ? value : pool_alloc(pool, 1, shape->size);
}
