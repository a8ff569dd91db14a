#include "terminal/scribe.h"

enum { SHEET_ROWS = 512 };

/* Rows of one table. */
typedef struct {
    const Table *table;
    size_t count;
    const Row *rows[SHEET_ROWS];
} Sheet;

struct Scribe {
    Db *db;
    Sheet *sheet;        /* that is being filled, or NULL */
    GAsyncQueue *sheets; /* the Scribe itself in it stops the thread */
    GThread *thread;     /* from the first full sheet on */
    GError *error;       /* the thread's while there is one */
};

Scribe *scribe_new(void)
{
    Scribe *scribe = g_new0(Scribe, 1);
    scribe->sheets = g_async_queue_new();
    return scribe;
}

bool scribe_is_idle(const Scribe *scribe)
{
    return !scribe->sheet && !scribe->thread;
}

void scribe_free(Scribe *scribe)
{
    g_assert(scribe_is_idle(scribe));
    g_async_queue_unref(scribe->sheets);
    g_free(scribe);
}

/* After a failure SQLite may have ended the transaction, and would commit further rows singly. */
static void write_sheet(Scribe *scribe, Sheet *sheet)
{
    if (!scribe->error)
        scribe->db->driver->replace_many(scribe->db, sheet->table, sheet->rows, sheet->count,
                                         &scribe->error);
    g_free(sheet);
}

static void *work(void *context)
{
    Scribe *scribe = context;
    for (void *sheet; (sheet = g_async_queue_pop(scribe->sheets)) != scribe;)
        write_sheet(scribe, sheet);
    return NULL;
}

/* A short run is not worth a thread. Once there is one, all sheets go to it, to stay in order. */
static void hand_over(Scribe *scribe)
{
    Sheet *sheet = g_steal_pointer(&scribe->sheet);
    if (!scribe->thread && sheet->count == SHEET_ROWS)
        scribe->thread = g_thread_new("scribe", work, scribe);
    if (scribe->thread)
        g_async_queue_push(scribe->sheets, sheet);
    else
        write_sheet(scribe, sheet);
}

void scribe_replace(Scribe *scribe, Db *db, const Table *table, const Row *row)
{
    if (!scribe->thread) /* which would be reading it */
        scribe->db = db;
    if (scribe->sheet && (scribe->sheet->table != table || scribe->sheet->count == SHEET_ROWS))
        hand_over(scribe);
    if (!scribe->sheet) {
        scribe->sheet = g_new(Sheet, 1);
        scribe->sheet->table = table;
        scribe->sheet->count = 0;
    }
    scribe->sheet->rows[scribe->sheet->count++] = row;
}

bool scribe_finish(Scribe *scribe, GError **error)
{
    if (scribe->sheet)
        hand_over(scribe);
    if (scribe->thread)
        g_async_queue_push(scribe->sheets, scribe);
    g_clear_pointer(&scribe->thread, g_thread_join);
    if (!scribe->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&scribe->error));
    return false;
}
