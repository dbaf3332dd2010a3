/* An episode: a run with a seeded start, a reward and a time limit, which records its inputs. */
#pragma once

#include "library/course_handle.h"
#include "library/environment.h"
#include "shared/replay/input_track.h"
#include "shared/sim/random.h"

/* What the episodes of a batch share. */
typedef struct {
    HawserCourse course;
    Level *level; /* the course's, with the seeds of the episode in hand: see episode_level */
    const Environment *environment;
    double *metres_after; /* by goal: in straight lines from it, through the later ones */
    uint32_t action_repeat, tick_limit, start_ticks;
    bool vary_wind;
} EpisodeRules;

enum { RECENT_INPUTS_MAX = 16 };

/* All that an episode's replay is made from, besides the course. */
typedef struct {
    InputTrack track;
    uint32_t ticks;
    double wind_seed;
    /* These follow the track. To reach each episode's track at every step would miss the caches. */
    uint32_t recent_count;
    InputChange recent[RECENT_INPUTS_MAX];
} Recording;

/* All zero, it is ready for episode_reset. */
typedef struct {
    Random seeds;
    uint32_t start_tick;
    double noise_seed, score;
    bool terminated, truncated;
    Recording recording, previous;
    ObservedRun run;
} Episode;

/* It takes its own reference to the course. */
EpisodeRules episode_rules_create(const HawserCourse *course);
void episode_rules_destroy(EpisodeRules *rules);

/* The episode's level, until the next call. One each would not fit the caches. */
const Level *episode_level(const Episode *episode, const EpisodeRules *rules);

/* Draws the start from `seeds`. */
void episode_reset(Episode *episode, const EpisodeRules *rules);
/* Returns the reward. */
double episode_step(Episode *episode, const EpisodeRules *rules, const float *action);
/* `from` may belong to another batch, if its course has the same hash. */
void episode_copy(Episode *to, const Episode *from);
void episode_destroy(Episode *episode);

/* A replay file. Release its data with free. */
Bytes recording_replay(const Recording *recording, const EpisodeRules *rules, const char *name);
