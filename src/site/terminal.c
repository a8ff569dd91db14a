#include "site/terminal.h"

#include "model/page.h"
#include "site/pause.h"
#include "site/token.h"

static const Reason link_used = {409, "link_used", "The enrolment link has been used"};
static const Reason wrong_link = {409, "wrong_link", "The link is for another terminal"};

static const char *const state_names[] = {"invited", "enrolled", "revoked", NULL};

static const Field terminal_fields[] = {
    ROW_ID,
    FIELD(Terminal, name, TEXT, .required = true),
    FIELD(Terminal, role, ENUM, .names = role_names),
    FIELD(Terminal, state, ENUM, .names = state_names),
    FIELD(Terminal, public_key, BYTES),
    FIELD(Terminal, seen_at, TIME),
    FIELD(Terminal, till, ID),
};
const Shape terminal_shape = SHAPE(Terminal, terminal_fields);

const Table terminal_table = {
    .name = "terminals",
    .noun = "terminal",
    .shape = &terminal_shape,
    .pulled_by = ROLES_ENROLLED,
    .changes = TABLE_CHANGES(terminal_table, "terminals"),
};

static const Index all_terminals = {.table = &terminal_table};

const Terminal *terminal_till(Txn *txn, Id kiosk)
{
    const Terminal *own = txn_get(txn, &terminal_table, kiosk);
    const Terminal *till =
        own && !id_is_none(own->till) ? txn_get(txn, &terminal_table, own->till) : NULL;
    return till && till->state == TERMINAL_ENROLLED ? till : NULL;
}

List terminal_list(Txn *txn)
{
    return txn_list(txn, (Scan){.index = &all_terminals});
}

const char *terminal_name(Txn *txn, Id id)
{
    const Terminal *terminal = txn_get(txn, &terminal_table, id);
    return terminal ? terminal->name : "another terminal";
}

typedef struct {
    Id id;
    const char *name;
    Role role;
    int64_t link_seconds;
} CreateArgs;

static const Field create_fields[] = {
    FIELD(CreateArgs, id, ID),
    FIELD(CreateArgs, name, TEXT, .required = true, .min = 1, .max = 200),
    FIELD(CreateArgs, role, ENUM, .names = role_names, .required = true),
    FIELD(CreateArgs, link_seconds, INT, .min = 1, .max = DAYS(30) / 1000,
          .fallback = DAYS(1) / 1000),
};
static const Shape create_shape = SHAPE(CreateArgs, create_fields);

/* A restore has lost its enrolment, and its first link may have expired since. */
static bool is_invited_again(Txn *txn, const CreateArgs *args)
{
    const Terminal *old = id_is_none(args->id) ? NULL : txn_get(txn, &terminal_table, args->id);
    return old && old->state == TERMINAL_INVITED && old->role == args->role && pause_last(txn);
}

static const void *create(Txn *txn, const void *given)
{
    const CreateArgs *args = given;
    Terminal *terminal = TXN_NEW(txn, Terminal);
    *terminal = (Terminal){.row.id = args->id, .name = args->name, .role = args->role};
    if (!is_invited_again(txn, args) &&
        !txn_claim_id(txn, &terminal_table, args->id, &terminal->row.id))
        return NULL;
    token_issue(txn, (Token){.name = args->name,
                             .role = args->role,
                             .kind = TOKEN_LINK,
                             .terminal = terminal->row.id,
                             .expires_at = txn_now(txn) + SECONDS(args->link_seconds)});
    return txn_put(txn, &terminal_table, terminal);
}

const MutationType terminal_create = {
    .action = {.name = "terminal.create",
               .method = "POST",
               .route = "/terminals",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &terminal_shape,
               .run = create},
    .creates = true,
    .reveals = REVEALS_LINK,
};

static const Field enrol_fields[] = {
    FIELD(EnrolArgs, token_hash, ID, .required = true),
    FIELD(EnrolArgs, public_key, BYTES, .required = true, .min = SECRET_PUBLIC_KEY_SIZE,
          .max = SECRET_PUBLIC_KEY_SIZE),
    FIELD(EnrolArgs, id, ID),
    FIELD(EnrolArgs, role, ENUM, .names = role_names),
};
static const Shape enrol_shape = SHAPE(EnrolArgs, enrol_fields);

static const void *enrol(Txn *txn, const void *given)
{
    const EnrolArgs *args = given;
    const Terminal *old = txn_need(txn, &terminal_table, txn_actor(txn)->id);
    if (!old)
        return NULL;
    if (!id_is_none(args->id) && (!id_equal(args->id, old->row.id) || args->role != old->role))
        return txn_refuse(
            txn, &wrong_link,
            "This folder has another terminal already; nothing was changed. If a restore has lost "
            "that terminal, get its link with \"usher terminal readmit NAME --role %s --id %s\".",
            role_name(args->role), id_text(args->id).text);
    const Token *known = txn_get(txn, &token_table, args->token_hash);
    if (known && known->kind == TOKEN_TERMINAL && id_equal(known->terminal, old->row.id))
        return old; /* the first answer was lost */
    if (old->state != TERMINAL_INVITED)
        return txn_refuse(txn, &link_used,
                          "This link has already enrolled \"%s\"; ask for a new one.", old->name);

    Token *token = TXN_NEW(txn, Token);
    *token = (Token){
        .name = old->name, .role = old->role, .kind = TOKEN_TERMINAL, .terminal = old->row.id};
    if (!txn_claim_id(txn, &token_table, args->token_hash, &token->row.id))
        return NULL;
    txn_put(txn, &token_table, token);
    Terminal *terminal = txn_edit(txn, &terminal_table, old);
    terminal->state = TERMINAL_ENROLLED;
    terminal->public_key = args->public_key;
    terminal->seen_at = txn_now(txn);
    return txn_put(txn, &terminal_table, terminal);
}

const MutationType terminal_enrol = {
    .action = {.name = "terminal.enrol",
               .method = "POST",
               .route = "/enrol",
               .roles = ROLE_SET(ROLE_INVITED),
               .args = &enrol_shape,
               .result = &terminal_shape,
               .run = enrol},
};

static const void *withdraw(Txn *txn, const void *args)
{
    const Terminal *old = txn_need(txn, &terminal_table, ((const ById *)args)->id);
    if (!old)
        return NULL;
    Terminal *terminal = txn_edit(txn, &terminal_table, old);
    terminal->state = TERMINAL_REVOKED;
    return txn_put(txn, &terminal_table, terminal);
}

const MutationType terminal_revoke = {
    .action = {.name = "terminal.revoke",
               .method = "DELETE",
               .route = "/terminals/{id}",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &terminal_shape,
               .run = withdraw},
};

static const void *check_in(Txn *txn, const void *args G_GNUC_UNUSED)
{
    const Terminal *old = txn_need(txn, &terminal_table, txn_actor(txn)->id);
    if (!old)
        return NULL;
    Terminal *terminal = txn_edit(txn, &terminal_table, old);
    /* Not `now`: the terminal may have worked on while this was on its way. */
    terminal->seen_at = txn_made_at(txn);
    return txn_put(txn, &terminal_table, terminal);
}

const MutationType terminal_check_in = {
    .action = {.name = "terminal.check-in",
               .roles = ROLES_ENROLLED,
               .args = &shape_empty,
               .result = &shape_empty,
               .run = check_in},
    .unreported = true,
};

void terminal_chores(Txn *txn)
{
    const Terminal *self = txn_get(txn, &terminal_table, txn_actor(txn)->id);
    const Pause *pause = pause_last(txn);
    if (self && (ABS(txn_now(txn) - self->seen_at) >= TERMINAL_CHECK_IN_INTERVAL ||
                 (pause && self->seen_at < pause->paused_at && pause->paused_at <= txn_now(txn))))
        txn_then(txn, &terminal_check_in, "");
}

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &all_terminals}, args);
}

PAGE_SHAPE(page_shape, terminal_shape);

const Action terminals_query = {.name = "terminals",
                                .method = "GET",
                                .route = "/terminals",
                                .roles = ROLES_SELLERS,
                                .args = &page_args_shape,
                                .result = &page_shape,
                                .run = list};
