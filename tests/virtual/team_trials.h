/* Lag trials for teams, as in lag_trials.h, and what tests of teams share. */
#pragma once

#include "tests/virtual/lag_trials.h"
#include "tests/virtual/world.h"

#define TEAM_LINK "rtt=150,loss=5"

/* A guest in that seat of that team in the team room, who plays the seat's part of `track`. */
Guest *world_take_seat(World *world, const char *team, int seat, const InputTrack *track,
                       const char *bad_link);

/* Each of `runs` teams plays the course's route. A run is exact if it is so for every seat. */
ScriptTrial trial_team_script(const char *course, const char *transport, int runs);

/* Metres between where a body was drawn, and where the server later had it at that tick. */
typedef struct {
    uint32_t frames;
    double own_95, own_99, partner_95, partner_99;
} AccuracyTrial;

/* One team plays the course's route, or for `mashing_seconds` (if not 0) presses keys at random. */
AccuracyTrial trial_team_accuracy(const char *course, const char *transport,
                                  double mashing_seconds);
