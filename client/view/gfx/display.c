#include "client/view/gfx/display.h"

#include "client/view/gfx/glyphs.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

struct Display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    Glyphs *glyphs;
    Canvas canvas;
    bool fullscreen; /* as last asked for */
};

static bool start_video(Error *error)
{
    const char *advice = "run it from a desktop, or set DISPLAY or WAYLAND_DISPLAY";
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "no display (%s): %s", SDL_GetError(), advice);
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    const bool unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (unseen && !(asked && *asked))
        return error_set(error, "no display to open a window on: %s", advice);
    /* An input method would take held letters for typing. */
    SDL_StopTextInput();
    return true;
}

/* The size may have been remembered from a larger monitor. */
static SDL_Point fit_monitor(SDL_Point size)
{
    SDL_Rect usable;
    if (SDL_GetDisplayUsableBounds(0, &usable) == 0)
        size = (SDL_Point){SDL_min(size.x, usable.w), SDL_min(size.y, usable.h)};
    return size;
}

static bool open_window(Display *display, SDL_Point size, Error *error)
{
    display->window =
        SDL_CreateWindow("Hawser", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!display->window)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(display->window, 640, 480);

    /* Waiting for a slower monitor would hold the connection back too. */
    const bool vsync = display_refresh_rate(display) >= 59;
    display->renderer =
        SDL_CreateRenderer(display->window, -1, vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (display->renderer)
        display->atlas = SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_ARGB8888,
                                           SDL_TEXTUREACCESS_STATIC, ATLAS_SIZE, ATLAS_SIZE);
    if (!display->atlas)
        return error_set(error, "cannot draw in the window: %s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(display->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetTextureBlendMode(display->atlas, SDL_BLENDMODE_BLEND);
    return true;
}

Display *display_create(SDL_Point size, Error *error)
{
    Display *display = allocate(1, sizeof *display);
    if (start_video(error) && open_window(display, fit_monitor(size), error))
        display->glyphs = glyphs_create(error);
    if (display->glyphs)
        return display;
    display_destroy(display);
    return NULL;
}

void display_destroy(Display *display)
{
    canvas_release(&display->canvas);
    glyphs_destroy(display->glyphs);
    if (display->renderer)
        SDL_DestroyRenderer(display->renderer);
    if (display->window)
        SDL_DestroyWindow(display->window);
    SDL_Quit();
    free(display);
}

void display_set_fullscreen(Display *display, bool fullscreen)
{
    if (fullscreen != display->fullscreen)
        SDL_SetWindowFullscreen(display->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    display->fullscreen = fullscreen;
}

bool display_is_windowed(const Display *display)
{
    return !(SDL_GetWindowFlags(display->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED));
}

void display_hide(Display *display)
{
    SDL_HideWindow(display->window);
}

bool display_is_visible(const Display *display)
{
    return !(SDL_GetWindowFlags(display->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

double display_refresh_rate(const Display *display)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

static void to_pixels(const Display *display, int *x, int *y)
{
    int width = 1;
    SDL_GetWindowSize(display->window, &width, NULL);
    *x = (int)(*x * display->canvas.size.x / width);
    *y = (int)(*y * display->canvas.size.x / width);
}

Vec2 display_pointer(const Display *display)
{
    SDL_Point pointer = {0};
    SDL_GetMouseState(&pointer.x, &pointer.y);
    to_pixels(display, &pointer.x, &pointer.y);
    return (Vec2){pointer.x, pointer.y};
}

void display_convert_event(const Display *display, SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION)
        to_pixels(display, &event->motion.x, &event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        to_pixels(display, &event->button.x, &event->button.y);
}

Frame display_begin(Display *display, double now)
{
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(display->renderer, &size.x, &size.y);
    canvas_begin(&display->canvas, (Vec2){greater(size.x, 1), greater(size.y, 1)});
    glyphs_begin(display->glyphs);
    return (Frame){&display->canvas, display->glyphs, canvas_use_layout(&display->canvas),
                   .now = now};
}

static void upload_glyphs(Display *display)
{
    SDL_Rect changed;
    const SDL_Surface *atlas = glyphs_take_changes(display->glyphs, &changed);
    if (SDL_RectEmpty(&changed))
        return;
    const uint8_t *row = (const uint8_t *)atlas->pixels + (ptrdiff_t)changed.y * atlas->pitch;
    SDL_UpdateTexture(display->atlas, &changed, row + (size_t)changed.x * sizeof(uint32_t),
                      atlas->pitch);
}

/* SDL checks every vertex that it is given, so each batch gets only its own. */
static void submit(Display *display, const Batch *batch)
{
    const Vertex *vertices = &display->canvas.vertices[batch->first_vertex];
    const int stride = sizeof *vertices;
    SDL_RenderGeometryRaw(display->renderer, batch->glyphs ? display->atlas : NULL, &vertices->x,
                          stride, (const SDL_Color *)&vertices->colour, stride, &vertices->u,
                          stride, (int)batch->vertex_count,
                          &display->canvas.indices[batch->first_index], (int)batch->index_count,
                          sizeof(uint32_t));
}

void display_present(Display *display)
{
    upload_glyphs(display);
    SDL_RenderClear(display->renderer);
    for (size_t i = 0; i < display->canvas.batch_count; i++)
        submit(display, &display->canvas.batches[i]);
    SDL_RenderPresent(display->renderer);
}
