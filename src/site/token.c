#include "site/token.h"

#include "model/page.h"
#include "site/terminal.h"

static const char *const kind_names[] = {"api", "link", "terminal", NULL};

#define GIVEN_FIELDS                                                                               \
    FIELD(Token, name, TEXT, .required = true, .min = 1, .max = 200),                              \
        FIELD(Token, role, ENUM, .names = role_names, .required = true),                           \
        FIELD(Token, expires_at, TIME)

static const Field token_fields[] = {
    ROW_ID,
    GIVEN_FIELDS,
    FIELD(Token, kind, ENUM, .names = kind_names),
    FIELD(Token, terminal, ID),
    FIELD(Token, revoked, BOOL),
};
static const Shape token_shape = SHAPE(Token, token_fields);

const Table token_table = {.name = "tokens", .noun = "token", .shape = &token_shape};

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
    const Terminal *terminal =
        token->kind == TOKEN_API ? NULL : txn_get(txn, &terminal_table, token->terminal);
    if (token->revoked ||
        (token->kind != TOKEN_API && (!terminal || terminal->state == TERMINAL_REVOKED)))
        return txn_refuse(txn, &reason_unauthorized, "The %s has been revoked.", noun);
    if (token->expires_at && txn_now(txn) >= token->expires_at)
        return txn_refuse(txn, &reason_unauthorized, "The %s has expired; ask for a new one.",
                          noun);

    Actor *actor = TXN_NEW(txn, Actor);
    actor->id = terminal ? token->terminal : hash;
    actor->role = token->kind == TOKEN_LINK ? ROLE_INVITED : token->role;
    actor->is_terminal = token->kind == TOKEN_TERMINAL;
    return actor;
}

static const Field create_fields[] = {GIVEN_FIELDS};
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

static const void *withdraw(Txn *txn, const void *args)
{
    const Token *old = txn_need(txn, &token_table, ((const ById *)args)->id);
    if (!old)
        return NULL;
    Token *token = txn_edit(txn, &token_table, old);
    token->revoked = true;
    return txn_put(txn, &token_table, token);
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

const Action tokens_query = {.server_only = true,
                             .name = "tokens",
                             .method = "GET",
                             .route = "/tokens",
                             .roles = ROLES_MANAGERS,
                             .args = &page_args_shape,
                             .result = &page_shape,
                             .run = list};
