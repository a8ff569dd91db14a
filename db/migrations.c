#include "db/migrations.h"

#include <stddef.h>

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(migration_1, "db/migrations/001-first.sql");

const char *const migrations[] = {migration_1, NULL};
