#include "client/app/screens/menus/open_file.h"

#include "client/app/screens/local_game.h"
#include "client/app/screens/replay_viewer.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/user.h"

#include <stdio.h>
#include <string.h>

void open_file_course(Page *page, App *app, const char *course)
{
    Error error;
    Course *opened = course ? catalogue_open(course, &error) : NULL;
    const JoinRequest join_request = {.session = {.name = app_profile(app)->name}};
    if (opened || !course)
        app_show(app, local_game_screen(&join_request, course));
    else
        menu_complain(&page->menu, &error);
    course_release(opened);
}

void open_replay(Page *page, App *app, const char *path)
{
    Error error;
    Replay replay;
    if (replay_load(&replay, path, &error))
        app_show(app, replay_viewer_screen(&replay));
    else
        menu_complain(&page->menu, &error);
}

void open_file(Page *page, App *app, const char *path)
{
    const char *suffix = strrchr(path, '.');
    if (suffix && SDL_strcasecmp(suffix, REPLAY_SUFFIX) == 0)
        open_replay(page, app, path);
    else
        open_file_course(page, app, path);
}

bool open_file_typed_path(char out[PATH_SIZE], TextField *field, Error *error)
{
    const char *text = text_field_trim(field);
    int length = (int)strlen(text);
    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text++;
        length -= 2;
    }
    const bool from_home =
        strncmp(text, "~/", 2) == 0 && user_home_folder(out, PATH_SIZE - TEXT_FIELD_SIZE);
    snprintf(out + (from_home ? strlen(out) : 0), TEXT_FIELD_SIZE, "%.*s", length - from_home,
             text + from_home);
    return length > 0 || error_set(error, "Type the file's path, or drop the file on this window.");
}
