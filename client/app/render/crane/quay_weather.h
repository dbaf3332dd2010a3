/* The wind made visible. `wind` is what pushes the load now, in m/s². `storm`, 0..1, is how foul
 * the level's weather is, which shows before the wind has risen. */
#pragma once

#include "client/app/gfx/frame.h"
#include "shared/sim/tuning.h"

typedef struct {
    double wind, storm;
} Weather;

Weather quay_weather(double wind, const CraneTuning *tuning);

/* The overcast and the flags, behind the quay. */
void quay_weather_draw_behind(const Frame *frame, Weather weather);
/* Waves, spray and rain. With reduced motion there are none. */
void quay_weather_draw_in_front(const Frame *frame, Weather weather);
