#include "site/audit.h"

#include "base/text.h"
#include "model/json.h"
#include "site/horizon.h"
#include "site/sign_in.h"
#include "site/terminal.h"
#include "site/token.h"

#include <string.h>

enum { MAX_CSV_ENTRIES = 100000 };

/* After the year 9999, and exact in JSON. */
static const Time end_of_time = (Time)1 << 48;

#define PUBLIC_FIELDS                                                                              \
    FIELD(AuditEntry, at, TIME), FIELD(AuditEntry, terminal, TEXT), FIELD(AuditEntry, who, TEXT),  \
        FIELD(AuditEntry, approver, TEXT), FIELD(AuditEntry, action, TEXT, .required = true),      \
        FIELD(AuditEntry, what, TEXT, .required = true), FIELD(AuditEntry, accepted, BOOL),        \
        FIELD(AuditEntry, refusal, TEXT)

static const Field row_fields[] = {ROW_ID, PUBLIC_FIELDS, FIELD(AuditEntry, recency, INT)};
static const Shape row_shape = SHAPE(AuditEntry, row_fields);
static const Field public_fields[] = {PUBLIC_FIELDS, ROW_ID};
static const Shape public_shape = SHAPE(AuditEntry, public_fields);

const Table audit_table = {
    .name = "audit",
    .noun = "audit entry",
    .shape = &row_shape,
    .pulled_by = ROLES_MANAGERS,
    .changes = TABLE_CHANGES(audit_table, "audit"),
};

const Index audit_newest_first = {
    .table = &audit_table, .name = "audit_newest_first", .order = "recency"};

typedef struct {
    const char *name, *title;
} Named;

static const Field named_fields[] = {FIELD(Named, name, TEXT), FIELD(Named, title, TEXT)};
static const Shape named_shape = SHAPE(Named, named_fields);

const char *audit_words(Txn *txn, const char *name, const char *json)
{
    Pool *pool = txn_pool(txn);
    const char *dot = strchr(name, '.');
    char *words = dot ? pool_printf(pool, "%s %.*s", dot + 1, (int)(dot - name), name)
                      : pool_text(pool, name);
    g_strdelimit(words, "-_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    const Named *named = json ? json_read_text(&named_shape, json, JSON_LENIENT, pool, NULL) : NULL;
    const char *subject = !named ? NULL : named->title ? named->title : named->name;
    return subject ? pool_printf(pool, "%s: %s", words, subject) : words;
}

static const char *person(Txn *txn, Id id)
{
    const Staff *staff = staff_get(txn, id);
    return staff ? staff->name : NULL;
}

static void name_actor(Txn *txn, AuditEntry *entry)
{
    const Actor *actor = txn_actor(txn);
    if (actor->is_terminal || actor->role == ROLE_INVITED) {
        entry->terminal = terminal_name(txn, actor->id);
        entry->who = person(txn, actor->staff);
        entry->approver = person(txn, actor->approver);
        return;
    }
    const Token *token = actor->role == ROLE_OWNER ? NULL : txn_get(txn, &token_table, actor->id);
    entry->who =
        pool_printf(txn_pool(txn), "API: %s", token ? token->name : role_name(actor->role));
}

static bool is_wanted(Txn *txn, const MutationType *type)
{
    return txn_is_sensitive(txn) || staff_is_set_up(type) || type == &terminal_enrol ||
           (!id_is_none(txn_actor(txn)->staff) && !type->unreported);
}

void audit_step(Txn *txn, Id id, const MutationType *type, const void *args, Verdict verdict)
{
    if (!is_wanted(txn, type))
        return;
    AuditEntry *entry = TXN_NEW(txn, AuditEntry);
    *entry = (AuditEntry){
        .row.id = id,
        .at = txn_made_at(txn),
        .recency = end_of_time - txn_made_at(txn),
        .action = type->action.name,
        .what = type->describe ? type->describe(txn, args)
                               : audit_words(txn, type->action.name,
                                             verdict_is_accepted(verdict) ? verdict.body : NULL),
    };
    name_actor(txn, entry);
    if (type == &sign_in_record) {
        entry->who = person(txn, ((const PinOutcome *)args)->staff);
        entry->refusal = sign_in_trouble(verdict, txn_pool(txn));
    } else if (!verdict_is_accepted(verdict)) {
        entry->refusal = verdict_refusal(verdict, txn_pool(txn))->detail;
    }
    entry->accepted = !entry->refusal;
    txn_put(txn, &audit_table, entry);
}

bool audit_matches(const AuditEntry *entry, const char *search)
{
    if (!search)
        return true;
    g_autoptr(GString) text = g_string_new(entry->accepted ? "accepted" : "refused");
    const char *parts[] = {entry->terminal, entry->who,  entry->approver,
                           entry->action,   entry->what, entry->refusal};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append(g_string_append_c(text, ' '), parts[i] ? parts[i] : "");
    return text_matches(text->str, search);
}

static Scan scan_of(const AuditArgs *args)
{
    return (Scan){.index = &audit_newest_first,
                  .after = args->until ? table_place_after(end_of_time - args->until) : (Place){0},
                  .until = args->since ? end_of_time - args->since : 0};
}

static List keep_matches(List entries, const char *search)
{
    size_t kept = 0;
    for (size_t i = 0; i < entries.count; i++)
        if (audit_matches(entries.items[i], search))
            entries.items[kept++] = entries.items[i];
    return (List){entries.items, kept};
}

static const void *list(Txn *txn, const void *given)
{
    const AuditArgs *args = given;
    if (!horizon_covers(txn, args->since, audit_query.route))
        return NULL;
    Page *page = page_scan(txn, scan_of(args), &args->page);
    if (page)
        page->items = keep_matches(page->items, args->search);
    return page;
}

static const Field filter_fields[] = {
    FIELD(AuditArgs, search, TEXT, .max = 200),
    FIELD(AuditArgs, since, TIME),
    FIELD(AuditArgs, until, TIME),
};
static const Shape filter_shape = SHAPE(AuditArgs, filter_fields);
static const Shape list_shape = SHAPE(AuditArgs, filter_fields, .base = &page_args_shape);

PAGE_SHAPE(page_shape, public_shape);

const Action audit_query = {.name = "audit",
                            .method = "GET",
                            .route = "/audit",
                            .roles = ROLES_MANAGERS,
                            .args = &list_shape,
                            .result = &page_shape,
                            .run = list};

static const void *list_all(Txn *txn, const void *given)
{
    const AuditArgs *args = given;
    if (!horizon_covers(txn, args->since, audit_csv_query.route))
        return NULL;
    Scan scan = scan_of(args);
    scan.limit = MAX_CSV_ENTRIES + 1;
    List entries = txn_list(txn, scan);
    if (entries.count > MAX_CSV_ENTRIES)
        return txn_refuse(txn, &reason_too_large,
                          "That time has more than %d entries; ask for a shorter one with "
                          "\"since\" and \"until\".",
                          MAX_CSV_ENTRIES);
    entries = keep_matches(entries, args->search);
    return pool_copy(txn_pool(txn), &entries, sizeof entries);
}

const Action audit_csv_query = {.name = "audit.csv",
                                .method = "GET",
                                .route = "/audit.csv",
                                .roles = ROLES_MANAGERS,
                                .args = &filter_shape,
                                .result = &public_shape,
                                .is_csv = true,
                                .run = list_all};
