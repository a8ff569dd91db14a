/* The roles of the stored tokens that this node has seen pass, so that the loop can tell staff from
 * guests without the store. It only ranks callers: each call's token is still checked. */
#pragma once

#include "server/readers.h"

typedef struct Roster Roster;

Roster *roster_new(Readers *readers);
void roster_free(Roster *roster);

/* These take a token's hash. The role is ROLE_ANYONE for one that it does not have. */
Role roster_role(const Roster *roster, Id token);
void roster_forget(Roster *roster, Id token);

/* `actor` is NULL if the token did not pass, and the verdict says why. Neither outlasts the call.
 */
typedef void RosterAnswer(void *context, const Actor *actor, Verdict verdict);

/* Has a reader look the token up, and notes the outcome. A suspect one waits with the public. To
 * cancel the answer, clear the `sender` of the call that is returned. */
Call *roster_look_up(Roster *roster, const char *token, Id hash, bool is_suspect,
                     RosterAnswer *answer, void *context);
