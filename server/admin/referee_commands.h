/* The steps of the admin commands with which a referee runs a tournament. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_pause, admin_resume, admin_restart_heat, admin_new_cup, admin_move, admin_standings,
    admin_remove_time;
