#include "server/crowd/pages.h"

#include <string.h>

/* The Makefile defines PAGE_FILES as PAGE(NAME) for each. A file is laid out as its name, a zero,
 * its size in 32 bits and its bytes. An empty name ends them. */
#define PAGE(name) ".asciz \"" name "\"\n.4byte 2f - 1f\n1: .incbin \"share/pages/" name "\"\n2:\n"
__asm__(".pushsection .rodata\npage_files:\n" PAGE_FILES ".byte 0\n.popsection");
extern const char page_files[] __attribute__((visibility("hidden")));

static const struct {
    const char *ending, *media_type;
} kinds[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".txt", "text/plain; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
};

/* Under Trusted Types no text becomes markup or script. The one policy that a page may make is for
 * the address of a worker. */
static const Header safeguards[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
     "connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; "
     "form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
     "trusted-types worker"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {0},
};

typedef struct {
    Foyer *foyer;
    GHashTable *assets; /* by path */
} Pages;

static const char *media_type_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_suffix(name, kinds[i].ending))
            return kinds[i].media_type;
    return "application/octet-stream";
}

static char *path_of(const char *name)
{
    if (g_str_equal(name, "index.html"))
        return g_strdup("/");
    size_t ending = g_str_has_suffix(name, ".html") ? strlen(".html") : 0;
    return g_strdup_printf("/%.*s", (int)(strlen(name) - ending), name);
}

static void *open_pages(Foyer *foyer)
{
    Pages *pages = g_new(Pages, 1);
    *pages = (Pages){
        foyer, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)asset_unref)};
    for (const char *name = page_files; *name;) {
        uint32_t size;
        const char *after_name = name + strlen(name) + 1, *bytes = after_name + sizeof size;
        memcpy(&size, after_name, sizeof size);
        g_hash_table_insert(pages->assets, path_of(name),
                            asset_new(media_type_of(name), g_bytes_new_static(bytes, size)));
        name = bytes + size;
    }
    return pages;
}

static void close_pages(void *state)
{
    Pages *pages = state;
    g_hash_table_unref(pages->assets);
    g_free(pages);
}

/* A browser asks again each time, so a page never runs with another version's script. */
static void serve(void *state, Call *call)
{
    Pages *pages = state;
    const Asset *asset = g_hash_table_lookup(pages->assets, call->route.value);
    call->verdict = asset ? (Verdict){200, ""} : route_no_such_path(call->pool);
    call->reply = (Extras){.asset = asset, .cache_control = "no-cache", .headers = safeguards};
    desk_answer(pages->foyer, call);
}

static const DeskRoute routes[] = {{{.name = "page", .method = "GET", .is_public = true}, serve},
                                   {{0}, NULL}};

const Desk pages_desk = {.routes = routes, .open = open_pages, .close = close_pages};
