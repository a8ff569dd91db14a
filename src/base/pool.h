/* Memory that is freed all at once: the rows of a batch, the arguments of a request. */
#pragma once

#include <glib.h>

typedef struct Pool Pool;

Pool *pool_new(void);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* Frees what the pool holds and leaves it ready for more. */
void pool_clear(Pool *pool);

/* Takes over memory from g_malloc(), and returns it. */
void *pool_adopt(Pool *pool, void *memory);

/* Zeroed memory for `count` values. */
#define POOL_NEW(pool, Type, count) ((Type *)pool_alloc(pool, count, sizeof(Type)))
void *pool_alloc(Pool *pool, size_t count, size_t size);

void *pool_copy(Pool *pool, const void *bytes, size_t size);
char *pool_text(Pool *pool, const char *text); /* NULL stays NULL */
G_GNUC_PRINTF(2, 3) char *pool_printf(Pool *pool, const char *format, ...);
