#include "tests/window/headless.h"

#include "client/app/gfx/glyph_atlas.h"
#include "shared/platform/job.h"

#include <SDL.h>
#include <check.h>
#include <stdlib.h>

App *headless_app_create(Profile *profile)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    jobs_start_threads();
    Error error;
    App *app = app_create(profile, &error);
    ck_assert_msg(app, "%s", error.text);
    return app;
}

Frame headless_frame_create(void)
{
    Error error;
    Frame frame = {calloc(1, sizeof(Canvas)), glyph_atlas_create(&error), {960, 720}, .now = 0};
    ck_assert_msg(frame.glyphs, "%s", error.text);
    canvas_begin(frame.canvas, frame.size);
    return frame;
}

void headless_frame_destroy(Frame *frame)
{
    canvas_release(frame->canvas);
    free(frame->canvas);
    glyph_atlas_destroy(frame->glyphs);
}
