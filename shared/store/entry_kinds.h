/* The kinds of shared entry that more than one module knows. */
#pragma once

/* A ban, which expires with its entry. The key is its target, and the value an object with the
 * texts "reason", "name" and "by", any of which may be missing. */
#define BAN_KIND "ban"

/* A running server, by its address. It expires unless that server renews it. */
#define SERVER_KIND "server"

/* The note of a withheld record, by its id: see withheld.h. */
#define WITHHELD_KIND "withheld"

/* Servers keep no entry in memory whose kind starts so. */
#define BULKY_KIND_PREFIX "bulky/"
