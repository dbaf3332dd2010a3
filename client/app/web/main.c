/* The game in a page. page.js calls the functions named game_*, and the browser calls for frames.
 * Those that can fail return the reason, or "". */
#include "client/app/screens/broadcast_viewer.h"
#include "client/app/screens/menus/first_run.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/replay_viewer.h"
#include "client/app/ui/text_field.h"
#include "client/app/web/site.h"
#include "protocol/transport/web/browser_socket.h"
#include "shared/crypto/identity.h"
#include "shared/platform/clock.h"

#include <SDL.h>
#include <emscripten.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT(type, name, parameters) \
    type name parameters;              \
    EMSCRIPTEN_KEEPALIVE type name parameters

static Profile profile;
static App *app; /* NULL until the game has been opened */
static double updated_at;
static Error error;

static void run_frame(bool draw)
{
    updated_at = clock_seconds();
    if (app)
        app_frame(app, updated_at, draw);
}

static void on_animation_frame(void)
{
    run_frame(true);
}

/* Where frames are slow, or have stopped as in a hidden tab, the server's packets set the pace. */
static void on_packet(void)
{
    if (clock_seconds() > updated_at + 1.5 * TICK_SECONDS)
        run_frame(false);
}

static const char *outcome(bool ok)
{
    return ok ? "" : error.text;
}

/* "" if the player has never chosen one. */
EXPORT(const char *, game_remembered_name, (void))
{
    return profile.settings.name;
}

EXPORT(const char *, game_set_name, (const char *name))
{
    profile.name[0] = '\0'; /* so that the default, too, is remembered once it is chosen */
    const bool fit = profile_rename(&profile, name, &error);
    if (!fit)
        profile_load(&profile);
    return outcome(fit);
}

/* Opens the window, on the main menu. */
EXPORT(const char *, game_open, (const char *socket_url, bool touch_screen))
{
    site_set_server(socket_url);
    /* Then the page's own inputs get their keys. */
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
    profile.settings.fullscreen = false; /* a page may not start so */
    app = app_create(&profile, &error);
    if (!app)
        return outcome(false);
    if (touch_screen)
        app_expect_touch(app);
    app_start(app, main_menu_screen(app));
    return outcome(true);
}

EXPORT(void, game_show_menu, (void))
{
    app_show(app, profile.settings.welcomed ? main_menu_screen(app) : first_run_screen(app));
    run_frame(false);
}

/* `room`, `follow` and `team` may be "". */
EXPORT(const char *, game_join,
       (bool spectator, const char *room, const char *follow, const char *team))
{
    if (team[0] && !name_check(team, &error))
        return outcome(error_within(&error, "the link's team"));
    const SitePlace place = {room[0] ? room : NULL, follow[0] ? follow : NULL,
                             team[0] ? team : NULL};
    app_show(app, site_screen(app, spectator ? SITE_WATCH : SITE_PLAY, place));
    return outcome(true);
}

EXPORT(void, game_watch_class, (const char *room))
{
    app_show(app, site_screen(app, SITE_CLASS, (SitePlace){.room = room}));
}

/* `site` is the front page's address. `room` and `follow` may be "". */
EXPORT(const char *, game_watch_broadcast, (const char *site, const char *room, const char *follow))
{
    BroadcastLink link;
    const bool valid = broadcast_link_parse(&link, site, &error) &&
                       broadcast_link_choose(&link, room, follow, &error);
    if (valid)
        app_show(app, broadcast_viewer_screen(&link));
    return outcome(valid);
}

EXPORT(const char *, game_show_replay, (const char *path))
{
    Replay replay;
    const bool loaded = replay_load(&replay, path, &error);
    if (loaded)
        app_show(app, replay_viewer_screen(&replay));
    return outcome(loaded);
}

/* Handles the events that are waiting, so that the page can act within the same gesture. */
EXPORT(void, game_update, (void))
{
    run_frame(false);
}

EXPORT(void, game_note_fullscreen, (bool fullscreen))
{
    profile.settings.fullscreen = fullscreen;
}

/* 0 while nothing is being typed, 1 for plain text, and 2 for a password. */
EXPORT(int, game_typing, (void))
{
    const TextField *field = text_field_being_edited();
    return !field ? 0 : field->masked ? 2 : 1;
}

EXPORT(const char *, game_typed_text, (void))
{
    const TextField *field = text_field_being_edited();
    return field ? field->text : "";
}

static void press(SDL_Scancode key, uint16_t modifiers)
{
    const SDL_Keysym keysym = {
        .scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
}

/* Types `text` at the cursor, or in place of all that is there. */
EXPORT(void, game_type, (const char *text, bool replace))
{
    if (!text_field_being_edited())
        return;
    /* Any key's release also ends the shortcut that may have asked for a paste. */
    press(replace ? SDL_SCANCODE_U : SDL_SCANCODE_UNKNOWN, KMOD_LCTRL);
    while (*text) {
        SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
        text += SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
        SDL_PushEvent(&event);
    }
}

/* Shows what an input method has not yet made text. */
EXPORT(void, game_compose, (const char *text))
{
    SDL_Event event = {.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text)}};
    if (SDL_PushEvent(&event) <= 0)
        SDL_free(event.editExt.text);
} // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event from the queue frees its text

EXPORT(int, game_cursor_x, (void))
{
    return text_field_cursor_place().x;
}

EXPORT(int, game_cursor_y, (void))
{
    return text_field_cursor_place().y;
}

EXPORT(void, game_end_typing, (bool accept))
{
    press(accept ? SDL_SCANCODE_RETURN : SDL_SCANCODE_ESCAPE, KMOD_NONE);
}

/* Writes the player's key file to `path`. */
EXPORT(const char *, game_export_key, (const char *path))
{
    Bytes file = {0};
    const bool written =
        identity_export(&file, &error) && fs_write(path, file.data, file.size, 0, &error);
    free(file.data);
    return outcome(written);
}

EXPORT(const char *, game_import_key, (const char *text))
{
    return outcome(identity_import(text, strlen(text), &error));
}

int main(void)
{
    if (sodium_init() < 0)
        return EXIT_FAILURE;
    profile_load(&profile);
    browser_socket_set_listener(on_packet);
    /* Before there is a window, since SDL sets this loop's timing when it opens one. */
    emscripten_set_main_loop(on_animation_frame, 0, false);
    return EXIT_SUCCESS;
}
