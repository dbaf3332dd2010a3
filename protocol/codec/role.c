#include "protocol/codec/role.h"

const char *const staff_role_names[STAFF_COUNT] = {"none", "referee", "moderator", "admin"};
