/* The wind made visible. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/tuning.h"

typedef struct {
    double wind;   /* m/s²: what pushes the load now, and what the flags show */
    double at_sea; /* m/s²: what drives the rain and the waves. In a storm it never drops to zero */
    double storm;  /* 0..1: how foul the level's weather is */
} Weather;

Weather quay_weather(double wind, const CraneTuning *tuning);

/* The overcast and the flags, behind the quay. */
void quay_weather_draw_behind(const Frame *frame, Weather weather);
/* Waves, spray and rain. With reduced motion there are none. */
void quay_weather_draw_in_front(const Frame *frame, Weather weather);
