/* Many headless clients in one process, each on a socket of its own. */
#pragma once

#include "client/cli/bot/controller.h"
#include "client/cli/bot/route_cache.h"
#include "client/cli/bot/run_recorder.h"
#include "client/net/session.h"
#include "shared/replay/input_script.h"

typedef struct {
    SessionConfig session; /* without its input source; names are numbered if there are several */
    /* The source of inputs: a controller for each, else the script, else the routes of shared/bot.
     */
    ControllerSpec controller;
    const Script *script;
    RecordingFiles *recording;
    uint32_t count;
    uint32_t runs;  /* each stops after this many; 0: no limit */
    double seconds; /* 0: no limit */
} SwarmOptions;

typedef struct {
    uint32_t connected, disconnects;
    uint32_t failed; /* never joined, or were disconnected */
    uint32_t broken; /* those of them whose controller or script failed */
    Error failure;   /* the first of a broken bot, or else the first of all */
    Result *results; /* release with free */
    size_t result_count, result_capacity;
    uint32_t saved;        /* runs that are on the server's disk, or no better than one that is */
    uint32_t unanswered;   /* runs of which the server did not say */
    const char *refusal;   /* why the last one was not saved, or NULL */
    double client_seconds; /* in the room, summed */
    NetStats stats;        /* only the counters, summed */
} SwarmReport;

/* Returns when the runs or the time are used up, every client has failed, or on an interrupt. */
SwarmReport bot_swarm_run(const SwarmOptions *options);
