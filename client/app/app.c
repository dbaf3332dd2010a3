#include "client/app/app.h"

#include "client/app/audio/audio_device.h"
#include "client/app/gfx/window.h"
#include "client/app/input/controls.h"
#include "client/app/input/pad_settings.h"
#include "client/app/ui/text_field.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"

#include <SDL.h>
#include <stdlib.h>

static const double longest_sleep = 0.008; /* seconds; the network is polled between frames too */

struct App {
    Window *window;
    AudioDevice *audio;
    Profile *profile;
    Keymap keymap;
    Touch touch;
    bool resized;
    Screen *screen, *next;
    Screen *(*home)(App *app);
    bool quitting;
    int status;
};

App *app_create(Profile *profile, Error *error)
{
    const UserSettings *settings = &profile->settings;
    Window *window =
        window_create((SDL_Point){settings->window_width, settings->window_height}, error);
    if (!window)
        return NULL;
    App *app = allocate(1, sizeof *app);
    app->window = window;
    app->audio = audio_device_create();
    app->profile = profile;
    if (!keymap_load(&app->keymap, settings, &profile->settings.error))
        error_report("hawser", &settings->error);
    if (!pad_settings_load(&app->keymap.buttons, settings, &profile->settings.error))
        error_report("hawser", &settings->error);
    /* If this fails, the keyboard and the mouse still work. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return app;
}

void app_destroy(App *app)
{
    jobs_finish();
    profile_update(app->profile);
    audio_device_destroy(app->audio);
    window_destroy(app->window);
    free(app);
}

void app_show(App *app, Screen *next)
{
    if (app->next)
        app->next->destroy(app->next);
    app->next = next;
}

void app_quit(App *app)
{
    app->quitting = true;
}

void app_set_home(App *app, Screen *(*home)(App *app))
{
    app->home = home;
}

bool app_has_home(const App *app)
{
    return app->home != NULL;
}

void app_leave(App *app)
{
    if (app->home)
        app_show(app, app->home(app));
    else
        app_quit(app);
}

void app_report(App *app, const Error *error)
{
    const int status = error_report("hawser", error);
    if (!app->home)
        app->status = status;
}

void app_clear_error(App *app)
{
    app->status = EXIT_SUCCESS;
}

Profile *app_profile(const App *app)
{
    return app->profile;
}

Keymap *app_keymap(App *app)
{
    return &app->keymap;
}

void app_expect_touch(App *app)
{
    app->keymap.touch = true;
    app->keymap.pad = PAD_NONE;
}

Vec2 app_pointer(const App *app)
{
    return window_pointer(app->window);
}

void screen_await_leave(Screen *screen, App *app, const SDL_Event *event)
{
    (void)screen;
    if (controls_event(&(Controls){0}, event) == ACTION_LEAVE)
        app_leave(app);
}

static bool asks_for_fullscreen(const SDL_Event *event)
{
    const Key key = event->type == SDL_KEYDOWN ? key_of(event) : NO_KEY;
    const bool enter = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
    return key == SDL_SCANCODE_F11 || (enter && (event->key.keysym.mod & KMOD_ALT));
}

static void toggle_fullscreen(App *app)
{
    app->profile->settings.fullscreen ^= true;
    profile_save(app->profile);
}

static void note_size(App *app, const SDL_Event *event)
{
    if (event->type != SDL_WINDOWEVENT || event->window.event != SDL_WINDOWEVENT_RESIZED ||
        !window_is_windowed(app->window))
        return;
    app->profile->settings.window_width = event->window.data1;
    app->profile->settings.window_height = event->window.data2;
    app->resized = true;
}

static void note_device(App *app, const SDL_Event *event)
{
    const GamepadStyle pad = gamepad_touched(event);
    if (pad != PAD_NONE || key_is_press(event) || event->type == SDL_CONTROLLERDEVICEREMOVED)
        app->keymap.pad = pad;
    /* An on-screen keyboard sends keys too. */
    const bool typed = event->type == SDL_KEYDOWN && SDL_IsTextInputActive();
    if (event->type == SDL_FINGERDOWN)
        app_expect_touch(app);
    else if (pad != PAD_NONE || (key_is_press(event) && !typed))
        app->keymap.touch = false;
}

/* SDL reports a finger as a mouse too, and a mouse or a trackpad as a finger. */
static bool is_echo(const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION)
        return event->motion.which == SDL_TOUCH_MOUSEID;
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        return event->button.which == SDL_TOUCH_MOUSEID;
    return event->type == SDL_FINGERDOWN &&
           (event->tfinger.touchId == SDL_MOUSE_TOUCHID ||
            SDL_GetTouchDeviceType(event->tfinger.touchId) > SDL_TOUCH_DEVICE_DIRECT);
}

static void handle_events(App *app)
{
    for (SDL_Event event; !app->next && SDL_PollEvent(&event);) {
        if (is_echo(&event))
            continue;
        window_convert_event(app->window, &event);
        gamepad_plug(&event);
        note_device(app, &event);
        note_size(app, &event);
        touch_translate(&app->touch, &event);
        if (event.type == SDL_QUIT)
            app_quit(app);
        else if (asks_for_fullscreen(&event))
            toggle_fullscreen(app);
        else
            app->screen->event(app->screen, app, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
        else if (event.type == SDL_TEXTEDITING_EXT)
            SDL_free(event.editExt.text);
    }
}

static void draw_screen(App *app, double now)
{
    Frame frame = window_begin(app->window, now);
    frame.keymap = &app->keymap;
    frame.touch = app->keymap.touch ? &app->touch : NULL;
    touch_clear_targets(&app->touch);
    frame.audio = app->audio;
    frame.reduced_motion = app->profile->settings.reduced_motion;
    audio_device_update(app->audio, now);
    audio_device_set_volume(app->audio, app->profile->settings.volume);
    audio_device_set_music_volume(app->audio, app->profile->settings.music_volume);
    app->screen->draw(app->screen, &frame);
    window_present(app->window);
}

static void change_screen(App *app)
{
    if (!app->next)
        return;
    app->screen->destroy(app->screen);
    app->screen = app->next;
    app->next = NULL;
    app->touch = (Touch){0};
    text_field_allow_typing(false);
}

void app_start(App *app, Screen *first)
{
    app->screen = first;
}

bool app_frame(App *app, double now, bool draw)
{
    handle_events(app);
    window_set_fullscreen(app->window, app->profile->settings.fullscreen);
    /* Ctrl-C also stops our own server, which an update would report as a failure. */
    if (app->quitting)
        return false;
    profile_update(app->profile);
    app->screen->update(app->screen, app, now);
    if (draw && window_is_visible(app->window))
        draw_screen(app, now);
    change_screen(app);
    return !app->quitting;
}

int app_stop(App *app)
{
    /* Hide the window first, since a screen may have to wait for its server to end. */
    window_hide(app->window);
    change_screen(app);
    app->screen->destroy(app->screen);
    if (app->resized)
        profile_save(app->profile);
    return app->status;
}

int app_run(App *app, Screen *first)
{
    app_start(app, first);
    for (double draw_at = 0;;) {
        const double now = clock_seconds();
        const bool draw = now >= draw_at;
        /* A little quicker than the monitor, so that where vsync works it alone sets the pace. */
        if (draw)
            draw_at = max_real(draw_at + 0.97 / window_refresh_rate(app->window), now);
        if (!app_frame(app, now, draw))
            return app_stop(app);
        const double spare = min_real(draw_at - clock_seconds(), longest_sleep);
        if (spare > 0)
            SDL_Delay((uint32_t)ceil(spare * 1000));
    }
}
