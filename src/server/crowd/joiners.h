/* The numbers that this node's latest visitors got, so that a join that is sent again gets no
 * second one. It forgets the oldest, and never takes more than 32 MiB. */
#pragma once

#include "base/id.h"

enum { JOINERS_REMEMBERED = 750000 }; /* at least */

typedef struct Joiners Joiners;

Joiners *joiners_new(void);
void joiners_free(Joiners *joiners);

/* A pass's id must be a keyed hash, so that nobody can aim at a slot. Finding gives -1 for none. */
int64_t joiners_find(const Joiners *joiners, Id pass);
void joiners_add(Joiners *joiners, Id pass, int64_t number);
