/* The admin commands that take records off the boards, and put withheld ones back. */
#pragma once

#include "server/admin/command.h"

AdminStep admin_withheld, admin_withhold_record, admin_withhold_records, admin_restore_record,
    admin_restore_records;

/* Sets the steps that withhold each record of the key, and add their count to the result. */
void admin_withhold_records_of(AdminCommand *command, PublicKey key);
