/* The keys of the configuration file: where each belongs, and which setting it gives. */
#pragma once

#include "server/settings.h"

typedef enum { SECTION_SERVER, SECTION_LIMITS, SECTION_ROOM, SECTION_COUNT } ConfigSection;
typedef enum {
    AS_NUMBER,
    AS_SWITCH,
    AS_WORD,
    AS_PATH,
    AS_PUBLIC_URL,
    AS_STORE,
    AS_WEBSOCKET,
    AS_ON_AIR,
    AS_PROXIES,
    AS_KEYS,
    AS_BOT_LEVEL,
    AS_NAME,
    AS_WELCOME,
    AS_MODE,
    AS_VOTES,
    AS_STARTER,
    AS_SPECTATORS,
    AS_POINTS,
    AS_OPENS,
    AS_CLOSES,
    AS_ADVANCE_TO,
    AS_ROTATION
} ConfigValueKind;

extern const char *const config_section_names[SECTION_COUNT];

enum { CONFIG_KEYS_MAX = 80 };

typedef struct {
    ConfigSection section;
    ConfigValueKind kind;
    Option option;
} ConfigKey;

typedef struct {
    ConfigKey items[CONFIG_KEYS_MAX]; /* up to one without a name */
} ConfigKeys;

/* Their options point into `settings` and `room`. Those of a section stand together. */
ConfigKeys config_keys(ServerSettings *settings, RoomSettings *room);
