#include "tests/crash/platter.h"

#include <string.h>

enum { SECTOR = 512 };

/* With no bytes, a truncation to `offset`. */
typedef struct {
    size_t offset, size;
    guint8 bytes[];
} Change;

struct Platter {
    GArray *synced;
    GPtrArray *changes;
    bool was_synced, is_removed;
};

Platter *platter_new(void)
{
    Platter *platter = g_new(Platter, 1);
    *platter = (Platter){.synced = g_array_new(FALSE, TRUE, 1),
                         .changes = g_ptr_array_new_with_free_func(g_free)};
    return platter;
}

void platter_free(Platter *platter)
{
    g_array_unref(platter->synced);
    g_ptr_array_unref(platter->changes);
    g_free(platter);
}

void platter_write(Platter *platter, const void *bytes, size_t size, size_t offset)
{
    Change *change = g_malloc(sizeof *change + size);
    *change = (Change){offset, size};
    memcpy(change->bytes, bytes, size);
    g_ptr_array_add(platter->changes, change);
}

void platter_truncate(Platter *platter, size_t size)
{
    platter_write(platter, "", 0, size);
}

/* With `tearing`, the file grows to hold the write, but each sector may miss its part. */
static void apply(GArray *file, const Change *change, GRand *tearing)
{
    size_t end = change->offset + change->size;
    if (!change->size || end > file->len)
        g_array_set_size(file, (guint)end);
    for (size_t at = change->offset, next; at < end; at = next) {
        next = tearing ? MIN(end, (at / SECTOR + 1) * SECTOR) : end;
        if (!tearing || g_rand_boolean(tearing))
            memcpy(file->data + at, change->bytes + (at - change->offset), next - at);
    }
}

void platter_sync(Platter *platter)
{
    for (guint i = 0; i < platter->changes->len; i++)
        apply(platter->synced, platter->changes->pdata[i], NULL);
    g_ptr_array_set_size(platter->changes, 0);
    platter->was_synced = true;
}

void platter_remove(Platter *platter)
{
    platter->is_removed = true;
}

bool platter_is_removed(const Platter *platter)
{
    return platter->is_removed;
}

/* Mostly, so that a whole commit sometimes lasts but for one piece. */
static bool lasts(Fate fate, GRand *random)
{
    return fate == FATE_KEPT || (fate != FATE_DROPPED && g_rand_int_range(random, 0, 5) > 0);
}

Platter *platter_after_cut(const Platter *platter, Fate fate, GRand *random)
{
    if ((platter->is_removed && lasts(fate, random)) ||
        (!platter->was_synced && !lasts(fate, random)))
        return NULL;
    Platter *left = platter_new();
    left->was_synced = true;
    g_array_append_vals(left->synced, platter->synced->data, platter->synced->len);
    for (guint i = 0; i < platter->changes->len; i++) {
        bool is_whole = lasts(fate, random);
        if (is_whole || fate == FATE_TORN)
            apply(left->synced, platter->changes->pdata[i], is_whole ? NULL : random);
    }
    return left;
}

void platter_save(const Platter *platter, const char *path)
{
    GError *error = NULL;
    const GArray *file = platter->synced;
    g_file_set_contents_full(path, file->len ? file->data : "", file->len, G_FILE_SET_CONTENTS_NONE,
                             0600, &error);
    g_assert_no_error(error);
}
