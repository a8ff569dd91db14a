#include "site/token.h"

#include "model/page.h"
#include "site/terminal.h"

static const char *const kind_names[] = {"api", "link", "terminal", "bidder", NULL};

static const char *const holder_names[] = {ROLE_NAMES, "invited", "bidder", NULL};

#define GIVEN_FIELDS(roles)                                                                        \
    FIELD(Token, name, TEXT, .required = true, .min = 1, .max = 200),                              \
        FIELD(Token, role, ENUM, .names = roles, .required = true), FIELD(Token, expires_at, TIME)

static const Field token_fields[] = {
    ROW_ID,
    GIVEN_FIELDS(holder_names),
    FIELD(Token, kind, ENUM, .names = kind_names),
    FIELD(Token, terminal, ID),
    FIELD(Token, bidder, ID),
    FIELD(Token, revoked, BOOL),
};
static const Shape token_shape = SHAPE(Token, token_fields);

static bool is_for_api(const void *row, const Actor *actor G_GNUC_UNUSED)
{
    return ((const Token *)row)->kind == TOKEN_API;
}

const Table token_table = {
    .name = "tokens",
    .noun = "token",
    .shape = &token_shape,
    .pulled_by = ROLES_MANAGERS,
    .changes = TABLE_CHANGES(token_table, "tokens"),
    .visible = is_for_api,
};

static const Index all_tokens = {.table = &token_table};

const Token *token_issue(Txn *txn, Token token)
{
    g_autofree char *text = secret_token(txn_key(txn), txn_site(txn), txn_mutation(txn));
    if (!txn_claim_id(txn, &token_table, secret_token_hash(text), &token.row.id))
        return NULL;
    return txn_put(txn, &token_table, txn_edit(txn, &token_table, &token));
}

const Actor *token_actor(Txn *txn, Id hash)
{
    const Token *token = txn_get(txn, &token_table, hash);
    if (!token)
        return txn_refuse(txn, &reason_unauthorized, "The token is not known.");
    const char *noun = token->kind == TOKEN_LINK ? "enrolment link" : "token";
    bool has_terminal = !id_is_none(token->terminal);
    const Terminal *terminal = has_terminal ? txn_get(txn, &terminal_table, token->terminal) : NULL;
    if (token->revoked || (has_terminal && (!terminal || terminal->state == TERMINAL_REVOKED)))
        return txn_refuse(txn, &reason_unauthorized, "The %s has been revoked.", noun);
    if (token->expires_at && txn_now(txn) >= token->expires_at)
        return txn_refuse(txn, &reason_unauthorized, "The %s has expired; ask for a new one.",
                          noun);

    Actor *actor = TXN_NEW(txn, Actor);
    actor->id = terminal ? token->terminal : token->kind == TOKEN_BIDDER ? token->bidder : hash;
    actor->role = token->kind == TOKEN_LINK ? ROLE_INVITED : token->role;
    actor->is_terminal = token->kind == TOKEN_TERMINAL;
    return actor;
}

static const Field create_fields[] = {GIVEN_FIELDS(role_names)};
static const Shape create_shape = SHAPE(Token, create_fields);

static const void *create(Txn *txn, const void *args)
{
    return token_issue(txn, *(const Token *)args);
}

const MutationType token_create = {
    .action = {.name = "token.create",
               .method = "POST",
               .route = "/tokens",
               .roles = ROLES_MANAGERS,
               .args = &create_shape,
               .result = &token_shape,
               .run = create},
    .creates = true,
    .reveals = REVEALS_TOKEN,
};

const Token *token_withdraw(Txn *txn, Id id)
{
    const Token *old = id_is_none(id) ? NULL : txn_get(txn, &token_table, id);
    if (!old)
        return NULL;
    Token *token = txn_edit(txn, &token_table, old);
    token->revoked = true;
    return txn_put(txn, &token_table, token);
}

static const void *withdraw(Txn *txn, const void *args)
{
    Id id = ((const ById *)args)->id;
    return txn_need(txn, &token_table, id) ? token_withdraw(txn, id) : NULL;
}

const MutationType token_revoke = {
    .action = {.name = "token.revoke",
               .method = "DELETE",
               .route = "/tokens/{id}",
               .roles = ROLES_MANAGERS,
               .args = &shape_by_id,
               .result = &token_shape,
               .run = withdraw},
};

static const void *list(Txn *txn, const void *args)
{
    return page_scan(txn, (Scan){.index = &all_tokens}, args);
}

PAGE_SHAPE(page_shape, token_shape);

const Action tokens_query = {.name = "tokens",
                             .method = "GET",
                             .route = "/tokens",
                             .roles = ROLES_MANAGERS,
                             .args = &page_args_shape,
                             .result = &page_shape,
                             .run = list};
