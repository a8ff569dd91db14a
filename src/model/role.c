#include "model/role.h"

const char *const role_names[] = {ROLE_NAMES, NULL};

bool role_in(Role role, RoleSet roles)
{
    return roles & ROLE_SET(role);
}

const char *role_name(Role role)
{
    static const char *const others[] = {
        [ROLE_INVITED] = "invited", [ROLE_BIDDER] = "bidder", [ROLE_ANYONE] = "anyone",
        [ROLE_VISITOR] = "visitor", [ROLE_BUYER] = "buyer",   [ROLE_DINER] = "diner",
        [ROLE_OWNER] = "owner"};
    return role <= ROLE_MANAGER ? role_names[role] : others[role];
}
