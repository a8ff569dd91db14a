/* A disk that fills up and is freed under running programs, without privileges. While a folder is
 * full, a write that would make a file in or below it longer fails with ENOSPC. As on a real disk,
 * files can still be made empty, overwritten and removed. */
#pragma once

#include <stdbool.h>

#define FULL_DISK_MARK ".full"

/* Only the programs that start between the two calls can find a disk full. */
void full_disk_arm(void);
void full_disk_disarm(void);

void full_disk_fill(const char *folder);
void full_disk_free(const char *folder);
