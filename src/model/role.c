#include "model/role.h"

const char *const role_names[] = {"box-office", "host",    "auction", "door",
                                  "kiosk",      "manager", NULL};

bool role_in(Role role, RoleSet roles)
{
    return roles & ROLE_SET(role);
}

const char *role_name(Role role)
{
    return role == ROLE_OWNER ? "owner" : role == ROLE_INVITED ? "invited" : role_names[role];
}
