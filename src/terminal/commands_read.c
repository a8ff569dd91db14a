/* The subcommands that only read the replica. None uses the network. */
#include "base/text.h"
#include "model/json.h"
#include "setup/topic.h"
#include "site/horizon.h"
#include "site/inbox.h"
#include "site/terminal.h"
#include "sync/registry.h"
#include "terminal/commands.h"
#include "terminal/identity.h"
#include "terminal/listing.h"
#include "tickets/show.h"
#include "ui/till/show_text.h"

#include <inttypes.h>
#include <stdio.h>

static gboolean as_json, in_ascii;
static int map_width = 100;

bool commands_read(const char *folder, Reading *reading, char **operands, GError **error)
{
    g_autoptr(Identity) identity = identity_load(folder, error);
    Replica replica;
    if (!identity || !identity_open_replica(identity, DB_OPEN_WRITER, &replica, error))
        return false;
    g_autoptr(Store) store = replica.store;
    g_autoptr(GError) refused = NULL;
    g_autofree char *text = g_strdup(reading(replica_begin(&replica, DB_READ), operands, &refused));
    if (!store_end(store, error))
        return false;
    if (!text) {
        g_propagate_error(error, g_steal_pointer(&refused));
        return false;
    }
    if (text[0])
        puts(text);
    return listing_flush(error);
}

typedef struct {
    ReplicaStatus counts;
    const char *site, *name, *role;
    Id terminal;
} Status;

static const Field counts_fields[] = {FIELD(ReplicaStatus, queued, INT),
                                      FIELD(ReplicaStatus, inbox, INT),
                                      FIELD(ReplicaStatus, synced_at, TIME)};
static const Shape counts_shape = SHAPE(ReplicaStatus, counts_fields);
static const Field status_fields[] = {FIELD(Status, site, TEXT), FIELD(Status, terminal, ID),
                                      FIELD(Status, name, TEXT), FIELD(Status, role, TEXT)};
static const Shape status_shape = SHAPE(Status, status_fields, .base = &counts_shape);

static const char *read_status(Txn *txn, char **operands G_GNUC_UNUSED,
                               GError **error G_GNUC_UNUSED)
{
    const Actor *actor = txn_actor(txn);
    Status status = {replica_status(txn), txn_site(txn), terminal_name(txn, actor->id),
                     role_name(actor->role), actor->id};
    if (as_json)
        return json_text(&status_shape, &status, actor->role, txn_pool(txn));
    char synced[TIME_TEXT_SIZE] = "never";
    if (status.counts.synced_at)
        clock_format(status.counts.synced_at, synced);
    return pool_printf(
        txn_pool(txn), "%s (%s) at %s\nqueued: %" PRId64 "\ninbox: %" PRId64 "\nlast synced: %s",
        status.name, status.role, status.site, status.counts.queued, status.counts.inbox, synced);
}

static bool status(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_status, operands, error);
}

const Command status_command = {
    .name = "status",
    .operands = "",
    .summary = "Show the queue, the inbox and the age of the data",
    .options =
        (const GOptionEntry[]){{"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL},
                               {0}},
    .run = status,
};

static const char *read_queue(Txn *txn, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    const char *lines = queue_lines(queue_open_entries(txn), txn_pool(txn));
    return g_strchomp(pool_adopt(txn_pool(txn), g_strdup(lines)));
}

static bool queue(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_queue, operands, error);
}

const Command queue_command = {
    .name = "queue",
    .operands = "",
    .summary = "Print the work that the server has not confirmed, as JSON lines",
    .run = queue,
};

static const char *read_inbox(Txn *txn, char **operands G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    List items = inbox_open_items(txn);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (size_t i = 0; i < items.count; i++) {
        const InboxItem *item = items.items[i];
        char *at = clock_local(item->at, site_zone(txn), "%-d %b %H:%M");
        listing_add(cells,
                    (const char *[]){pool_adopt(txn_pool(txn), at),
                                     terminal_name(txn, item->terminal), item->message, NULL});
    }
    listing_print(cells, 3);
    return items.count ? "To settle these, run \"usher\" and press i." : "Nothing to settle.";
}

static bool inbox(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_inbox, operands, error);
}

const Command inbox_command = {
    .name = "inbox",
    .operands = "",
    .summary = "List the work that was refused or clashed, and is not settled",
    .run = inbox,
};

/* Lists that take no dates, and so cannot refuse those that have left. */
static bool lists_history(const Action *query)
{
    static const char *const names[] = {"orders", "shows", "lots", "bids", "rooms", NULL};
    return g_strv_contains(names, query->name);
}

static const char *read_query(Txn *txn, char **operands, GError **error)
{
    const Action *query = registry_query(operands[0]);
    if (!query || query->server_only) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (const Action *const *each = registry_queries(); *each; each++)
            if (!(*each)->server_only && role_in(txn_actor(txn)->role, (*each)->roles))
                g_string_append_printf(names, " %s", (*each)->name);
        error_set(error, ERROR_USAGE, "there is no query \"%s\"; this terminal has:%s", operands[0],
                  names->str);
        return NULL;
    }
    const void *args = json_read_text(query->args, operands[1] ? operands[1] : "", JSON_CHECKED,
                                      txn_pool(txn), error);
    if (!args)
        return NULL;
    Verdict verdict = txn_run(txn, query, 200, args, txn_pool(txn));
    if (verdict_is_accepted(verdict) && horizon_note(txn) && lists_history(query))
        g_printerr("usher: %s\n", horizon_note(txn));
    if (verdict_is_accepted(verdict))
        return verdict.body;
    bool may_have_left = txn->refusal.status == reason_not_found.status && horizon_note(txn);
    error_set(error, ERROR_INPUT, "%s%s%s", txn->refusal.detail, may_have_left ? " " : "",
              may_have_left ? horizon_note(txn) : "");
    return NULL;
}

static bool query(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_query, operands, error);
}

const Command query_command = {
    .name = "query",
    .operands = "QUERY [JSON]",
    .summary = "Answer a query from the replica",
    .min_operands = 1,
    .max_operands = 2,
    .run = query,
};

static const char *read_map(Txn *txn, char **operands, GError **error)
{
    Id id;
    const Show *show = id_parse(operands[0], &id) ? txn_get(txn, &show_table, id) : NULL;
    if (!show)
        show = topic_find(txn, &show_topic, pool_adopt(txn_pool(txn), text_printable(operands[0])),
                          error);
    if (!show)
        return NULL;
    if (!horizon_covers(txn, show->starts_at, show_seats_query.route)) {
        error_set(error, ERROR_INPUT, "%s", txn->refusal.detail);
        return NULL;
    }
    const char *text = show_text(txn, show->row.id, CLAMP(map_width, 40, 1000), in_ascii);
    if (!text)
        error_set(error, ERROR_INPUT, "there is no show \"%s\"", operands[0]);
    return text;
}

static bool map(const char *folder, char **operands, GError **error)
{
    return commands_read(folder, read_map, operands, error);
}

const Command map_command = {
    .name = "map",
    .operands = "SHOW",
    .summary = "Print a show's seat map as text",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        (const GOptionEntry[]){
            {"width", 0, 0, G_OPTION_ARG_INT, &map_width, "Columns to use (100)", "N"},
            {"ascii", 0, 0, G_OPTION_ARG_NONE, &in_ascii, "Draw with ASCII alone", NULL},
            {0}},
    .run = map,
};
