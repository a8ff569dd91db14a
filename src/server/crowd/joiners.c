/* Two open-addressed tables: the newer takes additions, and when it is full replaces the older. */
#include "server/crowd/joiners.h"

#include <string.h>

enum { SLOTS = 1 << 20 };

G_STATIC_ASSERT((int)JOINERS_REMEMBERED < (int)SLOTS);

typedef struct {
    uint64_t print; /* 0 in an empty slot */
    int64_t number;
} Slot;

struct Joiners {
    Slot *newer, *older;
    size_t count; /* in the newer */
};

Joiners *joiners_new(void)
{
    return g_new0(Joiners, 1);
}

void joiners_free(Joiners *joiners)
{
    g_free(joiners->newer);
    g_free(joiners->older);
    g_free(joiners);
}

static uint64_t print_of(Id pass)
{
    uint64_t print;
    memcpy(&print, pass.bytes, sizeof print);
    return MAX(print, 1);
}

static Slot *slot_for(Slot *slots, uint64_t print)
{
    size_t at = print % SLOTS;
    while (slots[at].print && slots[at].print != print)
        at = (at + 1) % SLOTS;
    return &slots[at];
}

int64_t joiners_find(const Joiners *joiners, Id pass)
{
    Slot *tables[] = {joiners->newer, joiners->older};
    for (size_t i = 0; i < G_N_ELEMENTS(tables) && tables[i]; i++) {
        const Slot *slot = slot_for(tables[i], print_of(pass));
        if (slot->print)
            return slot->number;
    }
    return -1;
}

void joiners_add(Joiners *joiners, Id pass, int64_t number)
{
    if (!joiners->newer || joiners->count == JOINERS_REMEMBERED) {
        g_free(joiners->older);
        *joiners = (Joiners){.newer = g_new0(Slot, SLOTS), .older = joiners->newer};
    }
    *slot_for(joiners->newer, print_of(pass)) = (Slot){print_of(pass), number};
    joiners->count++;
}
