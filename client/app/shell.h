/* What differs between the game on a desktop (native/shell.c) and in a page (web/shell.c). */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Whether the player has files whose paths they can type, and sockets that others can reach. */
extern const bool shell_is_desktop;

void shell_set_fullscreen(SDL_Window *window, bool fullscreen);

/* Puts the text on the clipboard. Returns false if that is known to have failed. */
bool shell_copy(const char *text);

/* A closing server has sent the player to `address`. A page makes that its server from now on. */
void shell_note_redirect(const char *address);
