#include "client/app/gfx/window.h"

#include "client/app/gfx/art_textures.h"
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/shell.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const SDL_Surface *thumbnail;
    SDL_Texture *texture;
} ThumbnailTexture;

struct Window {
    SDL_Window *sdl_window;
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    GlyphAtlas *glyphs;
    ArtStore art;
    ArtTextures art_textures;
    Canvas canvas;
    bool fullscreen; /* as last asked for */
    ThumbnailTexture *thumbnails;
    size_t thumbnail_count, thumbnail_capacity;
};

static bool start_video(Error *error)
{
    const char *advice = "run it from a desktop, or set DISPLAY or WAYLAND_DISPLAY";
    /* Or else a long composition comes in pieces. */
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "no display (%s): %s", SDL_GetError(), advice);
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    const bool unseen = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (unseen && !(asked && *asked))
        return error_set(error, "no display to open a window on: %s", advice);
    /* With text input on, an input method would treat held keys as typing. */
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

static bool open_window(Window *window, SDL_Point size, Error *error)
{
    window->sdl_window =
        SDL_CreateWindow("Hawser", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->sdl_window)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->sdl_window, 320, 320);

    /* Vsync on a slower monitor would also delay the network updates. */
    const bool vsync = window_refresh_rate(window) >= 59;
    window->renderer =
        SDL_CreateRenderer(window->sdl_window, -1, vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (window->renderer)
        window->atlas = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_ARGB8888,
                                          SDL_TEXTUREACCESS_STATIC, ATLAS_SIZE, ATLAS_SIZE);
    if (!window->atlas)
        return error_set(error, "cannot draw in the window: %s", SDL_GetError());
    SDL_SetRenderDrawBlendMode(window->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetTextureBlendMode(window->atlas, SDL_BLENDMODE_BLEND);
    return true;
}

Window *window_create(SDL_Point size, Error *error)
{
    Window *window = allocate(1, sizeof *window);
    if (start_video(error) && open_window(window, fit_monitor(size), error))
        window->glyphs = glyph_atlas_create(error);
    if (window->glyphs)
        return window;
    window_destroy(window);
    return NULL;
}

void window_destroy(Window *window)
{
    canvas_release(&window->canvas);
    glyph_atlas_destroy(window->glyphs);
    art_store_clear(&window->art);
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->sdl_window)
        SDL_DestroyWindow(window->sdl_window);
    SDL_Quit();
    free(window->thumbnails);
    free(window);
}

void window_set_fullscreen(Window *window, bool fullscreen)
{
    if (fullscreen != window->fullscreen)
        shell_set_fullscreen(window->sdl_window, fullscreen);
    window->fullscreen = fullscreen;
}

bool window_is_windowed(const Window *window)
{
    return !(SDL_GetWindowFlags(window->sdl_window) &
             (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED));
}

void window_hide(Window *window)
{
    SDL_HideWindow(window->sdl_window);
}

bool window_is_visible(const Window *window)
{
    return !(SDL_GetWindowFlags(window->sdl_window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

double window_refresh_rate(const Window *window)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl_window), &mode);
    return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

static void to_pixels(const Window *window, int *x, int *y)
{
    int width = 1;
    SDL_GetWindowSize(window->sdl_window, &width, NULL);
    *x = (int)(*x * window->canvas.size.x / width);
    *y = (int)(*y * window->canvas.size.x / width);
}

Vec2 window_pointer(const Window *window)
{
    SDL_Point pointer = {0};
    SDL_GetMouseState(&pointer.x, &pointer.y);
    to_pixels(window, &pointer.x, &pointer.y);
    return (Vec2){pointer.x, pointer.y};
}

static void to_layout(const Window *window, SDL_TouchFingerEvent *finger)
{
    const Canvas *canvas = &window->canvas;
    if (canvas->size.x == 0)
        return;
    finger->x *= (float)(canvas->size.x / canvas_layout_scale(canvas));
    finger->y *= (float)(canvas->size.y / canvas_layout_scale(canvas));
}

void window_convert_event(const Window *window, SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION)
        to_pixels(window, &event->motion.x, &event->motion.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        to_pixels(window, &event->button.x, &event->button.y);
    else if (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION)
        to_layout(window, &event->tfinger);
}

Frame window_begin(Window *window, double now)
{
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(window->renderer, &size.x, &size.y);
    int points = 1;
    SDL_GetWindowSize(window->sdl_window, &points, NULL);
    window->canvas.density = size.x / max_real(points, 1);
    canvas_begin(&window->canvas, (Vec2){max_real(size.x, 1), max_real(size.y, 1)});
    glyph_atlas_begin(window->glyphs);
    return (Frame){&window->canvas, window->glyphs, canvas_use_layout(&window->canvas), .now = now,
                   .art_store = &window->art};
}

static void upload_glyphs(Window *window)
{
    SDL_Rect changed;
    const SDL_Surface *atlas = glyph_atlas_take_changes(window->glyphs, &changed);
    if (SDL_RectEmpty(&changed))
        return;
    const uint8_t *row = (const uint8_t *)atlas->pixels + (ptrdiff_t)changed.y * atlas->pitch;
    SDL_UpdateTexture(window->atlas, &changed, row + (size_t)changed.x * sizeof(uint32_t),
                      atlas->pitch);
}

static SDL_Texture *texture_of(const Window *window, uint32_t texture)
{
    if (texture >= TEXTURE_FIRST_PICTURE)
        return window->art_textures.items[texture - TEXTURE_FIRST_PICTURE];
    return texture == TEXTURE_GLYPHS ? window->atlas : NULL;
}

/* SDL checks every vertex that it is given, so each batch gets only its own. */
static void submit(Window *window, const DrawBatch *batch)
{
    const Vertex *vertices = &window->canvas.vertices[batch->first_vertex];
    const int stride = sizeof *vertices;
    SDL_RenderGeometryRaw(window->renderer, texture_of(window, batch->texture), &vertices->x,
                          stride, (const SDL_Color *)&vertices->colour, stride, &vertices->u,
                          stride, (int)batch->vertex_count,
                          &window->canvas.indices[batch->first_index], (int)batch->index_count,
                          sizeof(uint32_t));
}

static SDL_Texture *thumbnail_texture(Window *window, SDL_Surface *thumbnail)
{
    for (size_t i = 0; i < window->thumbnail_count; i++)
        if (window->thumbnails[i].thumbnail == thumbnail)
            return window->thumbnails[i].texture;
    SDL_Texture *texture = SDL_CreateTextureFromSurface(window->renderer, thumbnail);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    window->thumbnails = reserve(window->thumbnails, &window->thumbnail_capacity,
                                 window->thumbnail_count + 1, sizeof(ThumbnailTexture));
    window->thumbnails[window->thumbnail_count++] = (ThumbnailTexture){thumbnail, texture};
    return texture;
}

static SDL_Rect rect_of(Bounds box, int scale_x, int scale_y)
{
    return (SDL_Rect){(int)lround(box.min.x * scale_x), (int)lround(box.min.y * scale_y),
                      (int)lround((box.max.x - box.min.x) * scale_x),
                      (int)lround((box.max.y - box.min.y) * scale_y)};
}

static void copy_thumbnail(Window *window, const ThumbnailCopy *copy)
{
    const SDL_Rect source = rect_of(copy->source, copy->thumbnail->w, copy->thumbnail->h);
    const SDL_Rect target = rect_of(copy->pixels, 1, 1);
    SDL_RenderCopy(window->renderer, thumbnail_texture(window, copy->thumbnail), &source, &target);
}

void window_present(Window *window)
{
    upload_glyphs(window);
    art_textures_update(&window->art_textures, window->renderer, &window->art);
    SDL_RenderClear(window->renderer);
    const Canvas *canvas = &window->canvas;
    for (size_t i = 0, copied = 0; i < canvas->batch_count; i++) {
        if (copied < canvas->copy_count && canvas->copies[copied].batch == i)
            copy_thumbnail(window, &canvas->copies[copied++]);
        if (canvas->batches[i].index_count > 0)
            submit(window, &canvas->batches[i]);
    }
    SDL_RenderPresent(window->renderer);
}
