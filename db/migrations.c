#include "db/migrations.h"

#include "base/error.h"

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(migration_1, "db/migrations/001-first.sql");

const char *const migrations[] = {migration_1, NULL};

bool migrations_know(int64_t had, const char *place, GError **error)
{
    return had <= (int64_t)g_strv_length((char **)migrations) ||
           error_set(error, ERROR_STORE,
                     "%s was written by a newer Usher and was not touched; upgrade this one",
                     place);
}

GStrv migrations_tables(void)
{
    g_autoptr(GRegex) creation = g_regex_new("^CREATE TABLE (\\w+)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const char *const *sql = migrations; *sql; sql++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(creation, *sql, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            g_strv_builder_add(names, name);
        }
    }
    return g_strv_builder_end(names);
}
