#include "site/inbox.h"

#include "model/page.h"
#include "site/terminal.h"

static const char *const kind_names[] = {"refused", "clash",   "doubt", "copied",
                                         "clock",   "damaged", NULL};

static const Field item_fields[] = {
    ROW_ID,
    FIELD(InboxItem, kind, ENUM, .names = kind_names),
    FIELD(InboxItem, terminal, ID),
    FIELD(InboxItem, at, TIME),
    FIELD(InboxItem, message, TEXT, .required = true),
    FIELD(InboxItem, settled_at, TIME),
    FIELD(InboxItem, settled_by, ID),
};
static const Shape item_shape = SHAPE(InboxItem, item_fields);

static bool concerns(const InboxItem *item, const Actor *actor)
{
    return role_in(actor->role, ROLES_MANAGERS) ||
           (actor->role != ROLE_KIOSK && id_equal(item->terminal, actor->id));
}

static bool visible(const void *row, const Actor *actor)
{
    const InboxItem *item = row;
    return !item->settled_at && concerns(item, actor);
}

const Table inbox_table = {
    .name = "inbox",
    .noun = "inbox item",
    .shape = &item_shape,
    .pulled_by = ROLES_ENROLLED,
    .changes = TABLE_CHANGES(inbox_table, "inbox"),
    .visible = visible,
};

static const Index open_items = {
    .table = &inbox_table, .name = "inbox_open", .where = "settled_at IS NULL", .order = "at"};

static const InboxItem *put(Txn *txn, Id id, InboxKind kind, Id terminal, const char *message)
{
    InboxItem *item = TXN_NEW(txn, InboxItem);
    *item = (InboxItem){
        .row.id = id, .kind = kind, .terminal = terminal, .at = txn_now(txn), .message = message};
    return txn_put(txn, &inbox_table, item);
}

Id inbox_item_id(const Txn *txn, Id mutation)
{
    return id_derive(txn_actor(txn)->id, mutation, UINT32_MAX);
}

void inbox_add(Txn *txn, InboxKind kind, const char *format, ...)
{
    Id id = inbox_item_id(txn, txn_mutation(txn));
    if (txn_get(txn, &inbox_table, id))
        return;
    va_list values;
    va_start(values, format);
    put(txn, id, kind, txn_actor(txn)->id,
        pool_adopt(txn_pool(txn), g_strdup_vprintf(format, values)));
    va_end(values);
}

void inbox_tell(Txn *txn, Id terminal, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    put(txn, txn_new_id(txn), INBOX_REFUSED, terminal,
        pool_adopt(txn_pool(txn), g_strdup_vprintf(format, values)));
    va_end(values);
}

void inbox_post_notice(Txn *txn, InboxKind kind, const char *message)
{
    Id id = id_of_text(ID_NONE, kind_names[kind]);
    const InboxItem *old = txn_get(txn, &inbox_table, id);
    if (message) {
        put(txn, id, kind, ID_NONE, message);
    } else if (old && !old->settled_at) {
        InboxItem *item = txn_edit(txn, &inbox_table, old);
        item->settled_at = txn_now(txn);
        txn_put(txn, &inbox_table, item);
    }
}

static List keep_visible(Txn *txn, List items)
{
    size_t kept = 0;
    for (size_t i = 0; i < items.count; i++)
        if (visible(items.items[i], txn_actor(txn)))
            items.items[kept++] = items.items[i];
    return (List){items.items, kept};
}

List inbox_open_items(Txn *txn)
{
    return keep_visible(txn, txn_list(txn, (Scan){.index = &open_items}));
}

static const void *settle(Txn *txn, const void *args)
{
    const InboxItem *old = txn_need(txn, &inbox_table, ((const ById *)args)->id);
    if (old && !concerns(old, txn_actor(txn)))
        return txn_refuse(txn, &reason_forbidden,
                          "Only a manager can settle another terminal's item.");
    if (!old || old->settled_at)
        return old;
    InboxItem *item = txn_edit(txn, &inbox_table, old);
    item->settled_at = txn_now(txn);
    item->settled_by = txn_actor(txn)->id;
    return txn_put(txn, &inbox_table, item);
}

const MutationType inbox_settle = {
    .action = {.name = "inbox.settle",
               .method = "POST",
               .route = "/inbox/{id}/settle",
               .roles = ROLES_ENROLLED,
               .args = &shape_by_id,
               .result = &item_shape,
               .run = settle},
    .offline = CLASS_QUEUED,
    .unreported = true,
};

/* One item for each terminal, however long two copies of it run side by side. */
static Id copy_item_id(const Txn *txn)
{
    return id_of_text(txn_actor(txn)->id, "copied");
}

bool inbox_knows_copy(Txn *txn)
{
    const InboxItem *item = txn_get(txn, &inbox_table, copy_item_id(txn));
    return item && !item->settled_at;
}

static const void *report_copy(Txn *txn, const void *args G_GNUC_UNUSED)
{
    if (inbox_knows_copy(txn))
        return txn_get(txn, &inbox_table, copy_item_id(txn));
    return put(
        txn, copy_item_id(txn), INBOX_COPIED, txn_actor(txn)->id,
        pool_printf(
            txn_pool(txn),
            "The folder of %s was copied or restored: the server has work in its name that it "
            "does not remember. Nothing is lost. If two machines run from it, they can sell "
            "the same seats offline, so stop one and enrol it afresh.",
            terminal_name(txn, txn_actor(txn)->id)));
}

const MutationType inbox_report_copy = {
    .action = {.name = "inbox.report-copy",
               .roles = ROLES_ENROLLED,
               .args = &shape_empty,
               .result = &item_shape,
               .run = report_copy},
    .offline = CLASS_FACT,
};

static const void *list(Txn *txn, const void *args)
{
    Page *page = page_scan(txn, (Scan){.index = &open_items}, args);
    if (page)
        page->items = keep_visible(txn, page->items);
    return page;
}

PAGE_SHAPE(page_shape, item_shape);

const Action inbox_query = {.name = "inbox",
                            .method = "GET",
                            .route = "/inbox",
                            .roles = ROLES_ENROLLED,
                            .args = &page_args_shape,
                            .result = &page_shape,
                            .run = list};
