/* Who is acting. */
#pragma once

#include "base/id.h"

typedef enum {
    ROLE_BOX_OFFICE,
    ROLE_HOST,
    ROLE_AUCTION,
    ROLE_DOOR,
    ROLE_KIOSK,
    ROLE_MANAGER,
    ROLE_INVITED, /* holds an enrolment link and nothing more */
    ROLE_BIDDER,  /* acts only as that bidder */
    ROLE_ANYONE,  /* has no token */
    ROLE_VISITOR, /* holds a pass from a show's waiting room */
    ROLE_BUYER,   /* holds the link to one order */
    ROLE_DINER,   /* holds the link to one party */
    ROLE_OWNER,   /* also the server itself */
    ROLE_ARCHIVE, /* nobody: the reader of what is kept longer than a phone number may be */
} Role;

/* The roles that can be given out, up to ROLE_MANAGER. */
#define ROLE_NAMES "box-office", "host", "auction", "door", "kiosk", "manager"
extern const char *const role_names[];

typedef unsigned RoleSet;

#define ROLE_SET(role) (1U << (role))
#define ROLES_OWNER ROLE_SET(ROLE_OWNER)
#define ROLES_MANAGERS (ROLES_OWNER | ROLE_SET(ROLE_MANAGER))
#define ROLES_SELLERS (ROLES_MANAGERS | ROLE_SET(ROLE_BOX_OFFICE))
#define ROLES_USHERS (ROLES_SELLERS | ROLE_SET(ROLE_DOOR))
#define ROLES_HOSTS (ROLES_MANAGERS | ROLE_SET(ROLE_HOST))
#define ROLES_DESK (ROLES_MANAGERS | ROLE_SET(ROLE_AUCTION))
#define ROLES_BIDDING (ROLE_SET(ROLE_KIOSK) | ROLE_SET(ROLE_BIDDER))
#define ROLES_GUESTS (ROLES_OWNER - ROLE_SET(ROLE_BIDDER)) /* on their own devices */
#define ROLES_PUBLIC (ROLES_GUESTS | ROLE_SET(ROLE_KIOSK))
#define ROLES_BUT_OWNER (ROLES_OWNER - 1)
#define ROLES_ENROLLED (ROLES_OWNER | (ROLE_SET(ROLE_INVITED) - 1))

bool role_in(Role role, RoleSet roles);
const char *role_name(Role role);

typedef struct {
    Id id; /* the terminal, API token, bidder, pass, order or party; none for the owner */
    Role role;
    bool is_terminal;
    Id staff, approver; /* who is signed in at the terminal, and who allowed this step; or none */
    Id show;            /* that a visitor's pass is for */
    Id origin;          /* a keyed hash of a guest's network address */
} Actor;

#define ACTOR_OWNER ((Actor){.role = ROLE_OWNER})

/* Its id keeps its idempotency keys apart from the owner's. */
#define ACTOR_ANYONE ((Actor){.id = {{[15] = 1}}, .role = ROLE_ANYONE})
