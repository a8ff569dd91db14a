/* Shows ThreadSanitizer the order that GLib makes with futexes and uninstrumented atomics. GLib is
 * linked statically and these functions are wrapped, so its own calls to them count too: those of
 * queues, thread pools and caches. The Makefile takes the list from the names here. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses,cert-dcl*) */
#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

WRAP(void, g_mutex_lock, GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

WRAP(gboolean, g_mutex_trylock, GMutex *mutex)
{
    gboolean locked = __real_g_mutex_trylock(mutex);
    if (locked)
        __tsan_acquire(mutex);
    return locked;
}

WRAP(void, g_mutex_unlock, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, GCond *condition, GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_cond_wait(condition, mutex);
    __tsan_acquire(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *condition, GMutex *mutex, gint64 until)
{
    __tsan_release(mutex);
    gboolean signalled = __real_g_cond_wait_until(condition, mutex, until);
    __tsan_acquire(mutex);
    return signalled;
}

WRAP(gboolean, g_atomic_ref_count_dec, gatomicrefcount *count)
{
    __tsan_release(count);
    gboolean was_last = __real_g_atomic_ref_count_dec(count);
    if (was_last)
        __tsan_acquire(count);
    return was_last;
}

/* The loads that pair with the next two are in GLib's macros, and so are instrumented. */
WRAP(void, g_once_init_leave, volatile void *place, gsize result)
{
    __tsan_release((void *)place);
    __real_g_once_init_leave(place, result);
}

typedef struct {
    GOnce *once;
    GThreadFunc make;
    void *argument;
} Making;

static void *make_and_release(void *context)
{
    const Making *making = context;
    void *made = making->make(making->argument);
    __tsan_release((void *)&making->once->status);
    return made;
}

WRAP(void *, g_once_impl, GOnce *once, GThreadFunc make, void *argument)
{
    return __real_g_once_impl(once, make_and_release, &(Making){once, make, argument});
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses,cert-dcl*) */
