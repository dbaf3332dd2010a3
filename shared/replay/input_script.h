/* Input scripts: JSON Lines, each giving one "seat"'s whole input from its "tick" until that seat's
 * next line. */
#pragma once

#include "shared/base/error.h"
#include "shared/replay/input_track.h"

#include <stdio.h>

enum { SCRIPT_MEBIBYTES_MAX = 32, SCRIPT_LINE_MAX = 4096 /* bytes */ };

typedef struct {
    Input input;
    bool has_tick;
    uint32_t tick;
    int seat;
} ScriptLine;

/* One JSON object, whose "tick" may be absent. */
bool script_parse_line(const char *text, size_t size, GameKind game, ScriptLine *line,
                       Error *error);

/* Reads the file at `path` ("-" is stdin) into an empty track. An error names the file and
 * the line, and leaves the track empty. */
bool script_load(const char *path, GameKind game, InputTrack *track, Error *error);

/* As script_load, from text in memory. */
bool script_parse(const char *text, GameKind game, InputTrack *track, Error *error);

/* A script whose game is not known until a server names it. */
typedef struct {
    InputTrack track;
    bool suits[GAME_COUNT];
    Error objections[GAME_COUNT];
} Script;

/* As script_load. Fails if the script suits no game. */
bool script_load_any(const char *path, Script *script, Error *error);
bool script_suits(const Script *script, GameKind game, Error *error);

/* Fails if the track plays a seat that the level lacks. */
bool script_check_seats(const InputTrack *track, const Level *level, Error *error);

/* Writes a script that script_load reads back as the same track. */
void script_write(FILE *out, GameKind game, const InputTrack *track);
