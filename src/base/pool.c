#include "base/pool.h"

#include <stdalign.h>
#include <string.h>

/* Small things share blocks. Under AddressSanitizer none does, so that it sees every overrun. */
#ifdef __SANITIZE_ADDRESS__
enum { FIRST_BLOCK = 0, BLOCK = 0 };
#else
enum { FIRST_BLOCK = 960, BLOCK = 16 << 10 };
#endif

struct Pool {
    GPtrArray *owned; /* NULL until the first block is not enough */
    char *next;
    size_t room;
    alignas(max_align_t) char first[];
};

Pool *pool_new(void)
{
    Pool *pool = g_malloc(sizeof(Pool) + FIRST_BLOCK);
    *pool = (Pool){.next = pool->first, .room = FIRST_BLOCK};
    return pool;
}

void pool_free(Pool *pool)
{
    g_clear_pointer(&pool->owned, g_ptr_array_unref);
    g_free(pool);
}

void pool_clear(Pool *pool)
{
    if (pool->owned && pool->owned->len)
        g_ptr_array_set_size(pool->owned, 0);
    pool->next = pool->first;
    pool->room = FIRST_BLOCK;
}

void *pool_adopt(Pool *pool, void *memory)
{
    if (!pool->owned)
        pool->owned = g_ptr_array_new_full(16, g_free);
    g_ptr_array_add(pool->owned, memory);
    return memory;
}

static void *take(Pool *pool, size_t size)
{
    if (size > BLOCK / 8)
        return pool_adopt(pool, g_malloc(size));
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > pool->room) {
        pool->next = pool_adopt(pool, g_malloc(BLOCK));
        pool->room = BLOCK;
    }
    pool->room -= size;
    pool->next += size;
    return pool->next - size;
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    size_t total;
    if (!g_size_checked_mul(&total, MAX(count, 1), MAX(size, 1)))
        g_error("out of memory");
    return memset(take(pool, total), 0, total);
}

void *pool_copy(Pool *pool, const void *bytes, size_t size)
{
    return bytes && size ? memcpy(take(pool, size), bytes, size) : NULL;
}

char *pool_text(Pool *pool, const char *text)
{
    return text ? pool_copy(pool, text, strlen(text) + 1) : NULL;
}

char *pool_printf(Pool *pool, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    return pool_adopt(pool, text);
}
