#include "client/app/audio/sound_bank.h"

#define D3 146.83
#define A3 220.00
#define D4 293.66
#define A4 440.00
#define D5 587.33
#define F_SHARP5 739.99
#define A5 880.00
#define D6 1174.66

const SoundDef sound_bank[GAME_EVENT_COUNT] = {
    [GAME_EVENT_HOOK] = {.notes = {{TIMBRE_HISS, 0.3, 0.05, 3200, 0, 0},
                                   {TIMBRE_METAL, 0.1, 0.16, D6, 0, 0},
                                   {TIMBRE_PLUCK, 0.26, 0.26, D3, 0.3, 0.015}},
                         .varies = true},
    [GAME_EVENT_RELEASE] = {.notes = {{TIMBRE_GUST, 0.4, 0.3, 700, 1.6, 0},
                                      {TIMBRE_PLUCK, 0.1, 0.12, A3, -0.5, 0}},
                            .varies = true},
    [GAME_EVENT_SHOT] = {.notes = {{TIMBRE_HISS, 0.9, 0.3, 1800, -2.6, 0},
                                   {TIMBRE_THUD, 0.55, 0.26, 130, -1.6, 0},
                                   {TIMBRE_HISS, 0.15, 0.04, 2600, 0, 0.24}},
                         .varies = true},
    [GAME_EVENT_JUMP] = {.notes = {{TIMBRE_THUD, 0.25, 0.2, A3, 1.3, 0},
                                   {TIMBRE_HISS, 0.16, 0.08, 1000, 0, 0}},
                         .varies = true},
    [GAME_EVENT_LANDING] = {.notes = {{TIMBRE_THUD, 0.55, 0.2, 120, -1.1, 0},
                                      {TIMBRE_HISS, 0.5, 0.14, 600, -1, 0}},
                            .varies = true},
    [GAME_EVENT_CHECKPOINT] = {.notes = {{TIMBRE_PLUCK, 0.22, 0.6, A5, 0, 0},
                                         {TIMBRE_PLUCK, 0.22, 0.9, D6, 0, 0.09}}},
    [GAME_EVENT_FALL] = {.notes = {{TIMBRE_HISS, 0.6, 0.5, 2200, -2, 0},
                                   {TIMBRE_THUD, 0.3, 0.25, 330, -2, 0}}},
    [GAME_EVENT_RESPAWN] = {.notes = {{TIMBRE_PLUCK, 0.13, 0.3, D4, 0, 0.14},
                                      {TIMBRE_PLUCK, 0.13, 0.4, A4, 0, 0.22}}},
    [GAME_EVENT_FINISH] = {.notes = {{TIMBRE_PLUCK, 0.2, 0.8, D5, 0, 0},
                                     {TIMBRE_PLUCK, 0.2, 0.8, F_SHARP5, 0, 0.11},
                                     {TIMBRE_PLUCK, 0.2, 0.9, A5, 0, 0.22},
                                     {TIMBRE_PLUCK, 0.22, 1.8, D6, 0, 0.36},
                                     {TIMBRE_HORN, 0.12, 1.7, D3, 0, 0.33},
                                     {TIMBRE_HORN, 0.09, 1.7, A3, 0, 0.33}}},
    [GAME_EVENT_LATCH] = {.notes = {{TIMBRE_METAL, 0.22, 0.14, D4, 0, 0},
                                    {TIMBRE_HISS, 0.3, 0.04, 2400, 0, 0},
                                    {TIMBRE_METAL, 0.26, 0.3, A4, 0, 0.1},
                                    {TIMBRE_HISS, 0.3, 0.04, 3000, 0, 0.1}}},
    [GAME_EVENT_SEAT] = {.notes = {{TIMBRE_THUD, 0.5, 0.5, 90, -0.5, 0},
                                   {TIMBRE_METAL, 0.14, 0.5, D3, 0, 0},
                                   {TIMBRE_PLUCK, 0.16, 0.6, D5, 0, 0.16},
                                   {TIMBRE_PLUCK, 0.16, 0.9, A5, 0, 0.27}}},
    [GAME_EVENT_SCUFF] = {.notes = {{TIMBRE_THUD, 0.45, 0.4, 100, -0.6, 0},
                                    {TIMBRE_GUST, 0.5, 0.5, 2600, -0.9, 0},
                                    {TIMBRE_METAL, 0.14, 0.6, 520, -0.25, 0.04}}},
    [GAME_EVENT_STRIKE] = {.notes = {{TIMBRE_THUD, 0.55, 0.6, 75, -0.6, 0},
                                     {TIMBRE_METAL, 0.34, 1.3, 123, 0, 0},
                                     {TIMBRE_METAL, 0.24, 1, 174, 0, 0},
                                     {TIMBRE_HISS, 0.7, 0.25, 1400, -1.5, 0}}},
    [GAME_EVENT_COUNTDOWN] = {.notes = {{TIMBRE_PLUCK, 0.32, 0.5, A4, 0, 0},
                                        {TIMBRE_HISS, 0.1, 0.03, 1800, 0, 0}}},
    [GAME_EVENT_GO] = {.notes = {{TIMBRE_PLUCK, 0.24, 0.9, D5, 0, 0},
                                 {TIMBRE_HORN, 0.16, 0.9, D4, 0, 0},
                                 {TIMBRE_HORN, 0.14, 0.9, A3, 0, 0}}},
    [GAME_EVENT_MENU] = {.notes = {{TIMBRE_PLUCK, 0.09, 0.07, A5, 0, 0},
                                   {TIMBRE_HISS, 0.05, 0.02, 2400, 0, 0}}},
};
