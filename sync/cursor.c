#include "sync/cursor.h"

#include "site/horizon.h"
#include "sync/history.h"
#include "sync/registry.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

Id cursor_seal(const Key *key, const char *site, Id history, int64_t version)
{
    g_autofree char *place = g_strdup_printf("%s %" PRId64, site, version);
    return secret_derive_id(key, "cursor", id_of_text(history, place));
}

bool cursor_shows_loss(Txn *txn, const char *cursor)
{
    g_auto(GStrv) parts = g_strsplit_set(cursor, ".~!", 3);
    const char *mark = strrchr(cursor, '!');
    Id history, given;
    int64_t version;
    if (!mark || !id_parse(mark + 1, &given) || !id_parse(parts[0], &history) ||
        !g_ascii_string_to_signed(parts[1], 10, 0, INT64_MAX, &version, NULL) ||
        history_includes(txn, history, version))
        return false;
    Id due = cursor_seal(txn_key(txn), txn->site, history, version);
    return sodium_memcmp(&given, &due, sizeof due) == 0;
}

bool cursor_read(Txn *txn, const char *text, Cursor *cursor)
{
    g_autofree char *unsealed = g_strndup(text, strcspn(text, "!"));
    g_auto(GStrv) halves = g_strsplit(unsealed, "~", 3);
    if (g_strv_length(halves) == 3) {
        cursor->horizon = g_ascii_strtoll(halves[1], NULL, 10);
        cursor->recopies = g_ascii_strtoll(halves[2], NULL, 10);
    }
    g_auto(GStrv) parts = g_strsplit(halves[0] ? halves[0] : "", ".", 8);
    guint count = g_strv_length(parts);
    Id history;
    if ((count != 2 && count != 7) || !id_parse(parts[0], &history))
        return false;
    int64_t seen = cursor->upto = g_ascii_strtoll(parts[1], NULL, 10);
    if (count == 7) {
        cursor->since = g_ascii_strtoll(parts[2], NULL, 10);
        cursor->upto = g_ascii_strtoll(parts[3], NULL, 10);
        cursor->after.order = g_ascii_strtoll(parts[5], NULL, 10);
        for (cursor->table = registry_pulled_tables();
             *cursor->table && !g_str_equal((*cursor->table)->name, parts[4]);)
            cursor->table++;
        if (!*cursor->table || cursor->upto > seen || !id_parse(parts[6], &cursor->after.id))
            return false;
    }
    return history_includes(txn, history, seen);
}

static const char *write_place(const Txn *txn, const Cursor *cursor, Pool *pool)
{
    const char *level =
        pool_printf(pool, "%s.%" PRId64, id_text(txn->head.history).text, txn->head.row.version);
    if (!cursor->table)
        return level;
    return pool_printf(pool, "%s.%" PRId64 ".%" PRId64 ".%s.%" PRId64 ".%s", level, cursor->since,
                       cursor->upto, (*cursor->table)->name, cursor->after.order,
                       id_text(cursor->after.id).text);
}

const char *cursor_write(const Txn *txn, const Cursor *cursor, Pool *pool)
{
    const char *place = write_place(txn, cursor, pool);
    if (cursor->horizon)
        place =
            pool_printf(pool, "%s~%" PRId64 "~%" PRId64, place, cursor->horizon, cursor->recopies);
    return pool_printf(
        pool, "%s!%s", place,
        id_text(cursor_seal(txn_key(txn), txn->site, txn->head.history, txn->head.row.version))
            .text);
}

bool cursor_move_horizon(Txn *txn, Cursor *cursor)
{
    const Site *site = site_get(txn);
    int64_t recopies = site ? site->recopies : 0;
    Time due = horizon_due(txn);
    if (cursor->horizon && (due < cursor->horizon || recopies != cursor->recopies))
        return false;
    cursor->horizon = cursor->table ? cursor->horizon : due;
    cursor->recopies = recopies;
    return true;
}
