#include "client/app/render/places/backdrop.h"

#include "client/app/render/places/theme.h"

static Vista vista_from(const Frame *frame, Vec2 eye)
{
    if (frame->reduced_motion)
        eye = (Vec2){0, 0};
    return (Vista){eye, frame->size.y * (0.64 + 0.14 * tanh(eye.y / 40)),
                   frame->reduced_motion ? 0 : frame->now};
}

void backdrop_draw(const Frame *frame, Vec2 eye)
{
    canvas_use_layout(frame->canvas);
    const Vista vista = vista_from(frame, eye);
    theme_of(frame)->backdrop(frame, &vista);
}

void backdrop_draw_weather(const Frame *frame, Vec2 eye)
{
    canvas_use_layout(frame->canvas);
    const Vista vista = vista_from(frame, eye);
    if (theme_of(frame)->weather && !frame->reduced_motion)
        theme_of(frame)->weather(frame, &vista);
}
