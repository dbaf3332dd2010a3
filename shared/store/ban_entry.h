/* How a store keeps a ban: as a shared entry that expires with it. Its key is the ban's target, and
 * its value an object with the texts "reason", "name" and "by", any of which may be missing. */
#pragma once

#define BAN_KIND "ban"
