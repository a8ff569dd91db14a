/* Nothing fails silently. */
#include "site/inbox.h"

#include "tests/sim/callers.h"
#include "tests/sim/ledger.h"
#include "tests/sim/sim.h"

static void settle(Node *till)
{
    const char *item = ledger_draw("SELECT id FROM inbox WHERE settled_at IS NULL");
    if (item)
        callers_ask(callers_either(till), &inbox_settle, "{'id':'%s'}", item);
}

static const Move moves[] = {
    {.name = "settle an item", .make = settle, .weight = 10, .optional = true},
    {0},
};

#define UNREPORTED                                                                                 \
    "SELECT work, asked.name, decided.body FROM asked JOIN decided USING (work)"                   \
    " WHERE reported AND asked.terminal IS NOT NULL"                                               \
    " AND inbox_item(asked.terminal, work) NOT IN (SELECT id FROM inbox)"

static const Check checks[] = {
    {.claim = "overruled work is in the inbox",
     .sql = UNREPORTED " AND NOT accepted AND (NOT online OR asked.name != decided.name)"},
    {.claim = "work whose outcome nobody heard is in the inbox",
     .sql = UNREPORTED " AND online AND asked.name = decided.name AND NOT forfeit"
                       " AND work IN (SELECT work FROM told WHERE kind = 'unknown')"},
    {.claim = "an item is settled when someone settled it, and only then",
     .sql = "SELECT id, message FROM inbox WHERE (settled_at IS NOT NULL) != (id IN"
            " (SELECT id(body ->> 'id') FROM decided WHERE name = 'inbox.settle' AND accepted))"
            " AND kind NOT IN ('copied', 'clock')"},
    {.claim = "no till is taken for a copy",
     .sql = "SELECT message FROM inbox WHERE kind = 'copied'",
     .calm = true},
    {0},
};

const Part inbox_part = {.moves = moves, .checks = checks};
