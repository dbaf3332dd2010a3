/* Roles: what a key may do on a server, besides playing. */
#pragma once

/* Each role may do all that those before it may. The values go on the wire. */
typedef enum {
    STAFF_NONE,
    STAFF_REFEREE,   /* runs heats and cups */
    STAFF_MODERATOR, /* also deals with players and their records */
    STAFF_ADMIN,     /* also gives roles, and changes the server */
    STAFF_COUNT,
} StaffRole;

extern const char *const staff_role_names[STAFF_COUNT];
