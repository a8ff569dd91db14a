#include "room/line.h"

#include "room/shuffle.h"
#include "site/pause.h"
#include "tickets/seatmap.h"

/* A pass may outlast the room's setting by this part of it, which keeps the waves as few. */
enum { WAVES_IN_A_LIFE = 16 };

enum { FORGOTTEN_AT_ONCE = 1000 };

static const Field draw_fields[] = {FIELD(Draw, from, INT), FIELD(Draw, until, INT),
                                    FIELD(Draw, seed, ID)};
static const Shape draw_shape = SHAPE(Draw, draw_fields);

static const Field wave_fields[] = {FIELD(Wave, until, INT), FIELD(Wave, expires_at, TIME)};
static const Shape wave_shape = SHAPE(Wave, wave_fields);

static const Field line_fields[] = {ROW_ID,
                                    FIELD(Line, joined, INT),
                                    FIELD(Line, early, INT),
                                    FIELD(Line, admitted, INT),
                                    FIELD(Line, spent_until, INT),
                                    FIELD(Line, draws, LIST, .shape = &draw_shape),
                                    FIELD(Line, waves, LIST, .shape = &wave_shape)};
static const Shape line_shape = SHAPE(Line, line_fields);

static const Field entrant_fields[] = {ROW_ID, FIELD(Entrant, number, INT),
                                       FIELD(Entrant, forget_at, TIME)};
static const Shape entrant_shape = SHAPE(Entrant, entrant_fields);
const Table entrant_table = {.name = "entrants", .noun = "entrant", .shape = &entrant_shape};

static const Field outlook_fields[] = {FIELD(Outlook, now, TIME),
                                       FIELD(Outlook, opens_at, TIME),
                                       FIELD(Outlook, admit_per_second, INT),
                                       FIELD(Outlook, ticket_limit, INT),
                                       FIELD(Outlook, available, INT),
                                       FIELD(Outlook, held, INT),
                                       FIELD(Outlook, entrants, LIST, .shape = &entrant_shape)};
const Shape outlook_shape = SHAPE(Outlook, outlook_fields, .base = &line_shape);

const Table line_table = {
    .name = "lines",
    .noun = "queue",
    .shape = &line_shape,
    .pulled_by = ROLES_MANAGERS,
    .changes = TABLE_CHANGES(line_table, "lines"),
};

const Line *line_of(Txn *txn, Id show)
{
    const Line *stored = txn_get(txn, &line_table, show);
    return stored ? stored : pool_copy(txn_pool(txn), &(Line){.row.id = show}, sizeof(Line));
}

int64_t line_rank(const Line *line, int64_t number)
{
    if (number >= line->joined - line->early)
        return -1;
    for (size_t i = 0; i < line->draws.count; i++) {
        const Draw *draw = line->draws.items[i];
        if (number >= draw->from && number < draw->until)
            return draw->from + shuffle(draw->seed, draw->until - draw->from, number - draw->from);
    }
    return number;
}

Time line_pass_end(const Line *line, int64_t rank)
{
    for (size_t i = 0; i < line->waves.count; i++) {
        const Wave *wave = line->waves.items[i];
        if (rank < wave->until)
            return wave->expires_at;
    }
    return 0;
}

/* Forgets the draws whose passes have all ended. */
static void draw_lots(Txn *txn, Line *line)
{
    const Wave *first = line->waves.count ? line->waves.items[0] : NULL;
    int64_t ended = first && first->expires_at <= txn_now(txn) ? first->until : 0;
    GPtrArray *draws = g_ptr_array_new();
    for (size_t i = 0; i < line->draws.count; i++)
        if (((const Draw *)line->draws.items[i])->until > ended)
            g_ptr_array_add(draws, (void *)line->draws.items[i]);
    Draw draw = {line->joined - line->early, line->joined, txn_mutation(txn)};
    g_ptr_array_add(draws, pool_copy(txn_pool(txn), &draw, sizeof draw));
    line->draws = shape_list(draws, txn_pool(txn));
    line->early = 0;
}

/* Puts the newly admitted in a wave. Waves that have ended merge with their like. */
static void add_wave(Txn *txn, Line *line, Time life)
{
    Time now = txn_now(txn);
    Wave added = {line->admitted, now + life + life / WAVES_IN_A_LIFE};
    GPtrArray *waves = g_ptr_array_new();
    for (size_t i = 0; i < line->waves.count; i++) {
        const Wave *wave = line->waves.items[i];
        bool is_last = i + 1 == line->waves.count;
        const Wave *next = line->waves.items[is_last ? i : i + 1];
        if (is_last && wave->expires_at >= now + life && wave->expires_at <= added.expires_at)
            added.expires_at = wave->expires_at;
        else if (MAX(wave->expires_at, next->expires_at) > now || is_last)
            g_ptr_array_add(waves, (void *)wave);
    }
    g_ptr_array_add(waves, pool_copy(txn_pool(txn), &added, sizeof added));
    line->waves = shape_list(waves, txn_pool(txn));
}

/* Time that went unused counts for a second and one admission, and no further back. */
static void admit(Txn *txn, Line *line, const Room *room)
{
    const int64_t second = G_USEC_PER_SEC;
    int64_t rate = room->admit_per_second, now = txn_now(txn) * 1000;
    int64_t earliest = MAX(now - second - second / rate, room->opens_at * 1000);
    int64_t from = MAX(line->spent_until, earliest);
    int64_t count = MIN((now - from) * rate / second, line->joined - line->admitted);
    if (from > now || count <= 0)
        return;
    line->admitted += count;
    line->spent_until = from + (count * second + rate - 1) / rate;
    add_wave(txn, line, SECONDS(room->pass_seconds));
}

static int64_t recalled_seats(const SeatMap *map)
{
    int64_t count = 0;
    for (const GList *at = map->allotments.head; at; at = at->next) {
        const Claim *allotment = at->data;
        count += allotment->recalled ? allotment->count : 0;
    }
    return count;
}

static List enter_draw(Txn *txn, Line *line, List passes, Time forget_at)
{
    List entrants = {POOL_NEW(txn_pool(txn), const void *, passes.count), passes.count};
    for (size_t i = 0; i < passes.count; i++) {
        Id pass = ((const ById *)passes.items[i])->id;
        entrants.items[i] = txn_get(txn, &entrant_table, pass);
        if (entrants.items[i])
            continue;
        Entrant *entrant = TXN_NEW(txn, Entrant);
        *entrant = (Entrant){.row.id = pass, .number = line->joined++, .forget_at = forget_at};
        entrants.items[i] = txn_put(txn, &entrant_table, entrant);
    }
    return entrants;
}

static const void *advance(Txn *txn, const void *args)
{
    const Advance *wanted = args;
    const Show *show = txn_need(txn, &show_table, wanted->show);
    const Room *room = show ? room_need(txn, show) : NULL;
    House house;
    if (!room || !seatmap_need(txn, wanted->show, &house))
        return NULL;
    SeatCounts seats = seatmap_counts(house, txn_now(txn));
    Outlook *outlook = TXN_NEW(txn, Outlook);
    *outlook = (Outlook){.now = txn_now(txn),
                         .opens_at = room->opens_at,
                         .admit_per_second =
                             room->paused || txn_is_paused(txn) ? 0 : room->admit_per_second,
                         .ticket_limit = room->ticket_limit,
                         .available = seats.available,
                         .held = seats.held + recalled_seats(house.map)};

    const Line *old = line_of(txn, wanted->show);
    Line *line = txn_edit(txn, &line_table, old);
    bool is_open = outlook->now >= room->opens_at;
    if (is_open && line->early)
        draw_lots(txn, line);
    if (!is_open && wanted->passes.count)
        outlook->entrants = enter_draw(txn, line, wanted->passes, show->starts_at);
    else
        line->joined += wanted->joins;
    line->early += is_open ? 0 : line->joined - old->joined;
    if (is_open && outlook->admit_per_second && outlook->available > 0)
        admit(txn, line, room);
    if (wanted->joins || line->early != old->early || line->admitted != old->admitted)
        txn_put(txn, &line_table, line);
    outlook->line = *line;
    return outlook;
}

static const Field pass_fields[] = {
    FIELD(ById, id, ID, .required = true, .names_row_of = &entrant_table)};
static const Shape pass_shape = SHAPE(ById, pass_fields);
static const Field advance_fields[] = {
    FIELD(Advance, show, ID, .required = true),
    FIELD(Advance, joins, INT, .required = true, .max = G_MAXINT32),
    FIELD(Advance, passes, LIST, .shape = &pass_shape, .max = G_MAXINT32)};
static const Shape advance_shape = SHAPE(Advance, advance_fields);

const MutationType line_advance = {
    .action = {.name = "line.advance",
               .args = &advance_shape,
               .result = &outlook_shape,
               .run = advance},
};

#define ENTRANTS_DUE .table = &entrant_table, .name = "entrants_due", .order = "forget_at"
static const Index entrants_due = {ENTRANTS_DUE, .all_sites = true};
static const Index entrants_of_site = {ENTRANTS_DUE};

static const void *forget_entrants(Txn *txn, const void *args)
{
    List due = txn_list(
        txn, (Scan){.index = &entrants_of_site, .until = txn_now(txn), .limit = FORGOTTEN_AT_ONCE});
    for (size_t i = 0; i < due.count; i++)
        txn_remove(txn, &entrant_table, ((const Row *)due.items[i])->id);
    return args;
}

static const MutationType entrant_sweep = {
    .action = {.name = "entrant.sweep",
               .args = &shape_by_id,
               .result = &shape_empty,
               .run = forget_entrants},
    .is_heavy = true,
};

const Deadline entrant_deadline = {&entrants_due, &entrant_sweep};
