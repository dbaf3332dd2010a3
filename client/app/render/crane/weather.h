/* The wind and the swell made visible. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/render/crane/site_layout.h"

typedef struct {
    double wind;   /* m/s²: what pushes the load now, and what the flags show */
    double at_sea; /* m/s²: what drives the rain and the waves. In a storm it never drops to zero */
    double storm;  /* 0..1: how foul the level's weather is */
    double swell;  /* 0..1: how rough the sea is that moves its ship */
} Weather;

Weather weather_of(double wind, const Level *level);

/* In the camera's space. `scale` is the site's. */
void weather_draw_flag(const Frame *frame, Vec2 foot, double scale, double wind, Colour colour);
void weather_draw_windsock(const Frame *frame, Vec2 foot, double scale, double wind);

/* Selects the weather's space, in which any site is as high as the quay and has its water at
 * WATERLINE_Y. Returns the camera's space, which it replaces. The functions below draw in it. */
Transform weather_use_space(Canvas *canvas, const SiteLayout *layout);

/* The overcast. */
void weather_draw_sky(const Frame *frame, Weather weather);
/* Waves and spray, from `left` on. With reduced motion there are none. */
void weather_draw_sea(const Frame *frame, Weather weather, double left);
/* Streaks and rain. With reduced motion there are none. */
void weather_draw_air(const Frame *frame, Weather weather);
