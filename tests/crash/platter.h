/* One file as a disk has it, and the changes that have not got there yet. */
#pragma once

#include "tests/crash/vfs.h"

typedef struct Platter Platter;

/* Of a file that has never been synced. */
Platter *platter_new(void);
void platter_free(Platter *platter);

void platter_write(Platter *platter, const void *bytes, size_t size, size_t offset);
void platter_truncate(Platter *platter, size_t size);
void platter_sync(Platter *platter);

/* Marks the file as removed, by a change to its folder that is not synced yet. */
void platter_remove(Platter *platter);
bool platter_is_removed(const Platter *platter);

/* What a power cut leaves, with nothing unsynced; or NULL when there is no file. */
Platter *platter_after_cut(const Platter *platter, Fate fate, GRand *random);

/* Writes what is synced to a real file. */
void platter_save(const Platter *platter, const char *path);
