#include "base/pool.h"

/* A Pool is a GPtrArray under a name of its own, so that the two cannot be mixed up. */

Pool *pool_new(void)
{
    return (Pool *)g_ptr_array_new_full(16, g_free);
}

void pool_free(Pool *pool)
{
    g_ptr_array_unref((GPtrArray *)pool);
}

void pool_clear(Pool *pool)
{
    g_ptr_array_set_size((GPtrArray *)pool, 0);
}

void *pool_adopt(Pool *pool, void *memory)
{
    g_ptr_array_add((GPtrArray *)pool, memory);
    return memory;
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    return pool_adopt(pool, g_malloc0_n(MAX(count, 1), MAX(size, 1)));
}

void *pool_copy(Pool *pool, const void *bytes, size_t size)
{
    return pool_adopt(pool, g_memdup2(bytes, size));
}

char *pool_text(Pool *pool, const char *text)
{
    return text ? pool_adopt(pool, g_strdup(text)) : NULL;
}

char *pool_printf(Pool *pool, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return pool_adopt(pool, text);
}
