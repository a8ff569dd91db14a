/* Bearer tokens. A row's id is the hash of its token, which is stored nowhere. */
#pragma once

#include "model/action.h"

typedef enum { TOKEN_API, TOKEN_LINK, TOKEN_TERMINAL, TOKEN_BIDDER } TokenKind;

typedef struct {
    Row row;
    const char *name;
    Role role;
    TokenKind kind;
    Id terminal, bidder;
    Time expires_at;
    bool revoked;
} Token;

extern const Table token_table;
extern const MutationType token_create, token_revoke;
extern const Action tokens_query;

/* Stores the token that the running mutation reveals, with the other fields of `token`. NULL after
 * refusing, when another mutation with the same id has revealed it. */
const Token *token_issue(Txn *txn, Token token);

/* The id may be none. */
const Token *token_withdraw(Txn *txn, Id id);

/* Who holds the token with this hash, or NULL after refusing. */
const Actor *token_actor(Txn *txn, Id hash);
