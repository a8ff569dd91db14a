#include "sync/engine.h"

#include "model/json.h"
#include "site/audit.h"
#include "site/inbox.h"
#include "site/pause.h"
#include "site/site.h"
#include "site/staff.h"
#include "site/terminal.h"
#include "sync/prefetch.h"
#include "sync/receipt.h"
#include "sync/registry.h"
#include "sync/restored.h"
#include "sync/sealed.h"
#include "sync/skim.h"
#include "sync/timekeeper.h"

static const Reason key_reused = {422, "key_reused", "The key was used for something else"};
static const Reason cancelled = {409, "cancelled", "The mutation was cancelled"};

void engine_digest(Mutation *mutation)
{
    g_autoptr(GString) text = g_string_sized_new(250);
    g_string_append(text, mutation->name);
    /* Or else its receipt would confirm a guess at what is inside. */
    if (mutation->sealed)
        g_string_append(text, mutation->sealed);
    else if (mutation->args)
        json_write(text, mutation->type->action.args, mutation->args, ROLE_ARCHIVE);
    mutation->digest = id_of_text(ID_NONE, text->str);
}

Verdict engine_no_such_site(const Txn *txn, Pool *pool)
{
    return verdict_refuse(pool, &reason_not_found, "There is no site \"%s\".", txn->site);
}

static Verdict decide(Txn *txn, const Mutation *mutation, Ruling ruling)
{
    g_assert(mutation->type || mutation->unreadable);
    if (mutation->type && !txn_may(txn, &mutation->type->action))
        return verdict_of_refusal(&txn->refusal, mutation->pool);
    if (ruling == RULING_NEEDLESS)
        return (Verdict){200, "{}"};
    if (ruling == RULING_STOPPED)
        return verdict_refuse(mutation->pool, &reason_paused, PAUSE_WORDS);
    if (mutation->unreadable)
        return verdict_refuse(mutation->pool, &reason_invalid, "%s", mutation->unreadable);
    if (mutation->in_doubt && ruling != RULING_REPEAT)
        return verdict_refuse(mutation->pool, &cancelled, "The server has no record of it.");
    if (!staff_may_run(txn, mutation->type))
        return verdict_of_refusal(&txn->refusal, mutation->pool);
    txn->actor = staff_vouch(txn, txn->actor);
    return txn_run(txn, &mutation->type->action, mutation->type->creates ? 201 : 200,
                   mutation->args, mutation->pool);
}

static void keep_receipt(Txn *txn, const Mutation *mutation)
{
    Receipt *receipt = TXN_NEW(txn, Receipt);
    *receipt = (Receipt){
        .row.id = mutation->receipt,
        .actor = mutation->actor.id,
        .mutation = mutation->id,
        .name = mutation->name,
        .digest = mutation->digest,
        .at = txn->now,
        .pushed = mutation->pushed,
        .status = mutation->verdict.status,
        .body = mutation->verdict.body,
    };
    txn_put(txn, &receipt_table, receipt);
}

static const char *words_for(Txn *txn, const Mutation *mutation)
{
    const MutationType *type = mutation->type;
    /* The words name rows, which a terminal of another role may not read. */
    if (!type || !mutation->args || !role_in(mutation->actor.role, type->action.roles))
        return mutation->name;
    if (type->describe)
        return type->describe(txn, mutation->args);
    const char *args = json_text(type->action.args, mutation->args, ROLE_ARCHIVE, txn_pool(txn));
    return pool_printf(txn_pool(txn), "\"%s\"", audit_words(txn, mutation->name, args));
}

/* Whoever made a pushed mutation is not waiting for this verdict, so it goes to their inbox. */
static void report(Txn *txn, const Mutation *mutation)
{
    const MutationType *type = mutation->type;
    bool accepted = verdict_is_accepted(mutation->verdict);
    bool overruled = !accepted && (!type || type->offline != CLASS_ONLINE);
    if ((!mutation->in_doubt && !overruled) || (accepted && mutation->was_accepted) ||
        (type && type->unreported))
        return;
    const char *what = words_for(txn, mutation);
    if (accepted) {
        const ById *made =
            json_read_text(&shape_by_id, mutation->verdict.body, JSON_LENIENT, txn_pool(txn), NULL);
        inbox_add(txn, INBOX_DOUBT,
                  "%s did go through, although no answer came in time. If it was then done again "
                  "another way, undo one of the two.%s",
                  what,
                  made ? pool_printf(txn_pool(txn), " Its id is %s.", id_text(made->id).text) : "");
        return;
    }
    const char *why = verdict_refusal(mutation->verdict, txn_pool(txn))->detail;
    if (mutation->was_accepted)
        inbox_add(
            txn, INBOX_REFUSED,
            "%s was confirmed, but the server was then restored to an earlier state and has lost "
            "it. %s%s",
            what, why,
            type == &terminal_create
                ? " If that terminal was used, it may have unsent work: readmit it under Terminals."
            : type && type->offline == CLASS_ONLINE
                ? " Unless another terminal brings it back, it must be done again."
                : "");
    else if (mutation->in_doubt)
        inbox_add(txn, INBOX_DOUBT,
                  "%s got no answer in time, and did not go through. %s Put right any money that "
                  "changed hands for it.",
                  what, why);
    else
        inbox_add(txn, INBOX_REFUSED, "%s" INBOX_OVERRULED "%s", what, why);
}

static void run_followers(Txn *txn, List followers)
{
    bool is_echo = txn->is_echo;
    for (size_t i = 0; i < followers.count; i++) {
        const Follower *follower = followers.items[i];
        txn_start_step(txn, ACTOR_OWNER, id_derive(ID_NONE, txn->mutation, 0), txn->now);
        txn->is_echo = is_echo;
        txn_run(txn, &follower->type->action, 200, follower->args, txn_pool(txn));
    }
}

int engine_wrong_guesses(const Mutation *last)
{
    int count = 0;
    for (; last; last = last->after)
        count += last->verdict.status == reason_forbidden.status ||
                 last->verdict.status == reason_not_found.status;
    return count;
}

static void run_one(Store *store, Mutation *mutation)
{
    if (mutation->actor.role == ROLE_KIOSK &&
        engine_wrong_guesses(mutation->after) >= ENGINE_GUESSES_IN_PUSH) {
        mutation->verdict =
            verdict_refuse(mutation->pool, &reason_unavailable, "Too many wrong codes were tried.");
        return;
    }
    Txn *txn = store_txn(store, mutation->site);
    txn_start_step(txn, mutation->actor, mutation->id, store_now(store));
    txn->brief = mutation->brief;
    if (mutation->made_at)
        txn->made_at = MIN(mutation->made_at, txn->now);
    if (!txn->head.row.version && !site_get(txn) && !(mutation->type && mutation->type->founds)) {
        mutation->verdict = engine_no_such_site(txn, mutation->pool);
        return;
    }
    if (mutation->sealed)
        sealed_open(txn, mutation);
    bool has_receipt = !id_is_none(mutation->receipt);
    const Receipt *first = has_receipt ? txn_get(txn, &receipt_table, mutation->receipt) : NULL;
    if (first && !id_equal(first->digest, mutation->digest)) {
        mutation->verdict =
            verdict_refuse(mutation->pool, &key_reused,
                           "The key was first used for %s with other arguments.", first->name);
        return;
    }
    Ruling ruling = first ? RULING_USUAL : restored_ruling(txn, mutation);
    if (ruling == RULING_EARLY) {
        mutation->verdict =
            verdict_refuse(mutation->pool, &reason_unavailable,
                           "The server was restored, so this terminal must pull before it pushes.");
        return;
    }
    mutation->verdict = first ? (Verdict){first->status, pool_text(mutation->pool, first->body)}
                              : decide(txn, mutation, ruling);
    /* A caller may use its key again after the pause. A terminal's push may yet arrive twice. */
    if (ruling == RULING_STOPPED && !mutation->pushed)
        return;
    restored_note(txn, mutation->type);
    if (first) {
        mutation->first_id = first->mutation;
        /* The first commit may never have reached a standby. One more waits until it has. */
        txn->written = true;
    } else if (has_receipt && (txn->head.row.version || site_get(txn))) {
        keep_receipt(txn, mutation);
        if (!mutation->unreadable && ruling != RULING_NEEDLESS)
            audit_step(txn, mutation->receipt, mutation->type, mutation->args, mutation->verdict);
    }
    if (mutation->pushed)
        report(txn, mutation);
    run_followers(txn, txn_take_followers(txn, txn_pool(txn)));
}

static void expect_rows(Txn *txn, const Shape *shape, const void *value)
{
    for (; shape; shape = shape->base)
        for (const Field *field = shape->fields; field && field != shape->fields + shape->count;
             field++) {
            if (field->names_row_of && !shape_is_null(field, value))
                prefetch_expect(txn, field->names_row_of, FIELD_AT(Id, value, field));
            for (size_t i = 0; field->shape && i < FIELD_AT(List, value, field).count; i++)
                expect_rows(txn, field->shape, FIELD_AT(List, value, field).items[i]);
        }
}

static bool run_batch(Store *store, Mutation *const *mutations, size_t count, GError **error)
{
    g_autoptr(GHashTable) unlocked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) runnable = g_ptr_array_sized_new((guint)count);
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(unlocked, (void *)mutations[i]->site);
    store_begin(store, DB_WRITE);
    store_lock(store, unlocked, mutations[0]->site);
    for (size_t i = 0; i < count; i++) {
        Mutation *mutation = mutations[i];
        mutation->first_id = mutation->id;
        mutation->verdict = (Verdict){0};
        if (g_hash_table_contains(unlocked, mutation->site))
            continue;
        Txn *txn = store_txn(store, mutation->site);
        prefetch_expect(txn, &receipt_table, mutation->receipt);
        if (mutation->args)
            expect_rows(txn, mutation->type->action.args, mutation->args);
        if (mutation->about)
            expect_rows(txn, mutation->about_table->shape, mutation->about);
        g_ptr_array_add(runnable, mutation);
    }
    for (guint i = 0; i < runnable->len; i++)
        run_one(store, runnable->pdata[i]);
    return store_commit(store, error);
}

static bool is_settled(const Mutation *mutation)
{
    return mutation->verdict.status && mutation->verdict.status != reason_unavailable.status;
}

void engine_run(Store *store, Mutation *const *mutations, size_t count)
{
    g_autoptr(GError) first_error = NULL;
    if (!count || run_batch(store, mutations, count, &first_error))
        return;
    store_log_failure(store, "a batch", first_error);
    /* A site that cannot be locked costs a wait, so it is tried only once. */
    g_autoptr(GHashTable) unlocked = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        Mutation *mutation = mutations[i];
        g_autoptr(GError) error = NULL;
        if (g_hash_table_contains(unlocked, mutation->site))
            mutation->verdict = (Verdict){0};
        else if (mutation->after && !is_settled(mutation->after))
            mutation->verdict = mutation->after->verdict;
        else if (!run_batch(store, &mutation, 1, &error))
            mutation->verdict = verdict_of_error(error, mutation->pool);
        if (!mutation->verdict.status)
            g_hash_table_add(unlocked, (void *)mutation->site);
    }
}

/* Adds the mutations for one deadline's rows that are due, and returns when it is next due. */
static Time gather_due(Store *store, const Deadline *deadline, size_t limit, GPtrArray *due,
                       Pool *pool)
{
    const Table *table = deadline->index->table;
    Time next;
    List rows = skim_due(store, deadline->index, deadline->fire->is_heavy ? 1 : limit, &next);
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = rows.items[i];
        Mutation *mutation = POOL_NEW(pool, Mutation, 1);
        *mutation = (Mutation){
            .site = pool_text(pool, row->site),
            .actor = ACTOR_OWNER,
            .name = deadline->fire->action.name,
            .type = deadline->fire,
            .args = pool_copy(pool, &(ById){row->id}, sizeof(ById)),
            .due_at = table_place(deadline->index, row).order,
            .about_table = table,
            .about = shape_copy(table->shape, row, pool),
            .id = store_new_id(store),
            .pool = pool,
        };
        g_ptr_array_add(due, mutation);
    }
    return next;
}

Time engine_fire_deadlines(Store *store, size_t limit, GHashTable *sites)
{
    if (store_keeper(store) && !timekeeper_watch(store_keeper(store), store))
        return store_now(store) + SECONDS(1);
    g_autoptr(Pool) pool = pool_new();
    g_autoptr(GPtrArray) due = g_ptr_array_new();
    Time next = TIME_MAX;
    store_begin(store, DB_READ);
    for (const Domain *const *domain = registry_domains(); *domain; domain++)
        for (const Deadline *const *deadline = (*domain)->deadlines; *deadline; deadline++) {
            Time its_next = gather_due(store, *deadline, limit, due, pool);
            next = MIN(next, its_next);
        }
    bool failed = !store_end(store, NULL);
    engine_run(store, (Mutation *const *)due->pdata, due->len);
    for (guint i = 0; i < due->len; i++) {
        const Mutation *fired = due->pdata[i];
        failed |= fired->verdict.status && !verdict_is_accepted(fired->verdict);
        next = fired->verdict.status ? next : store_now(store);
        if (verdict_is_accepted(fired->verdict))
            g_hash_table_add(sites, g_strdup(fired->site));
    }
    return failed ? store_now(store) + SECONDS(1) : next;
}

Verdict engine_query(Txn *txn, Actor actor, const Action *query, const void *args, Pool *pool)
{
    txn_start_step(txn, actor, ID_NONE, txn->now);
    if (txn->site[0] && !txn->head.row.version)
        return engine_no_such_site(txn, pool);
    return txn_run(txn, query, 200, args, pool);
}
