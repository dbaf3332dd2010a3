#include "client/app/render/course_picture.h"

#include "client/app/gfx/rasteriser.h"
#include "client/app/render/game_renderer.h"
#include "client/app/render/places/backdrop.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/platform/job.h"

#include <stdlib.h>

static const Vec2 race_span = {56, 31.5}; /* metres in view */

/* It looks ahead of the racer and below, and stays within the course. */
static Framing race_framing(const Level *level, Vec2 racer)
{
    const Bounds course = level->geometry.bounds;
    const Vec2 half = vec_scale(race_span, 0.5);
    return (Framing){
        {max_real(min_real(racer.x + 6, course.max.x - half.x), course.min.x + half.x),
         max_real(min_real(racer.y - 3, course.max.y - half.y + 4), course.min.y + half.y)},
        race_span};
}

/* A good picture has a racer on a rope, among many kinds of thing, with some sky. */
static double interest_of(const Course *course, const RunState *state)
{
    const Level *level = &course->level;
    const Pose pose = game_pose(state, 0, level);
    const Vec2 centre = race_framing(level, pose.pos).centre;
    const Bounds view = {vec_along(centre, race_span, -0.36), vec_along(centre, race_span, 0.36)};
    double interest = pose.attached ? 2 : 0;
    bool seen[MATERIAL_COUNT] = {0};
    for (size_t i = 0; i < course->look.area_count; i++) {
        const MaterialArea *area = &course->look.areas[i];
        if (!seen[area->material] && bounds_overlap(area->bounds, view)) {
            seen[area->material] = true;
            interest += area->material == MATERIAL_HULL ? 2 : 1;
        }
    }
    int devices = 0;
    for (int i = 0; i < level->devices.count; i++)
        devices += bounds_overlap(level->devices.items[i].bounds, view);
    for (int i = 0; i < level->moving.count; i++)
        devices += bounds_overlap(level->moving.items[i].sweep, view);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const Vec2 at = {lerp(view.min.x, view.max.x, column / 2.0),
                             lerp(view.min.y, view.max.y, row / 2.0)};
            interest += 0.3 * geometry_is_clear(&level->geometry, ROLES_BLOCKING, at, 0);
        }
    }
    return interest + min_real(devices, 3);
}

/* The start, for a crane or a course with no kept route. */
static void choose_moment(const Course *course, RunState *chosen)
{
    game_start(chosen, &course->level);
    Route route;
    if (kit_game(course->level.kit) != GAME_RACE || !kept_routes_find(course, SKILL_ACE, &route))
        return;
    RunState state;
    TrackPlayer player =
        track_player_start(&route.track, &course->level, route.progress.ticks * 9 / 10, &state);
    double best = 0;
    for (uint32_t tick = 1; track_player_step(&player); tick++) {
        const double interest = tick % (TICK_HZ / 3) == 0 ? interest_of(course, &state) : 0;
        if (interest > best) {
            best = interest;
            *chosen = state;
        }
    }
    input_track_destroy(&route.track);
}

static void draw(Canvas *canvas, const Scene *scene)
{
    const Course *course = scene->course;
    const GameRenderer *renderer = game_renderer_for(course);
    const Framing framing = kit_game(course->level.kit) == GAME_RACE
                                ? race_framing(&course->level, scene_racer_pos(scene, 0))
                                : renderer->framing(scene);
    RenderState *render_state = allocate(1, sizeof *render_state);
    for (int i = 0; i < TICK_HZ / 4; i++) /* until the ropes have settled */
        renderer->animate(render_state, scene, 2 * TICK_SECONDS);
    const Frame frame = {canvas, .size = canvas_use_layout(canvas), .now = course->hash.bytes[0],
                         .look = &course->look};
    const Vec2 eye = vec_sub(framing.centre, course->level.geometry.start);
    backdrop_draw(&frame, eye);
    canvas->space = camera_space(&(Camera){framing, framing, true}, canvas->size);
    renderer->world(&frame, scene, render_state);
    backdrop_draw_weather(&frame, eye);
    free(render_state);
}

SDL_Surface *course_picture_render(const Course *course)
{
    Scene *scene = allocate(1, sizeof *scene);
    scene->course = course;
    scene->has_focus = scene->focus_is_own = true;
    choose_moment(course, &scene->focus);
    /* The low density gives it the full layout, in small. */
    Canvas canvas = {.density = 0.1};
    canvas_begin(&canvas, (Vec2){COURSE_PICTURE_WIDTH, COURSE_PICTURE_HEIGHT});
    draw(&canvas, scene);
    SDL_Surface *picture = rasterise(&canvas);
    canvas_release(&canvas);
    free(scene);
    return picture;
}

typedef struct {
    const CatalogueEntry *entry;
    SDL_Surface *picture;
} PictureJob;

static struct {
    SDL_Surface **pictures; /* by place in the catalogue */
    size_t count;
    const CatalogueEntry *wanted; /* the first that the last frame lacked */
    Job *job;
} cache;

static void render_in_job(void *data)
{
    PictureJob *job = data;
    job->picture = course_picture_render(catalogue_course(job->entry));
}

SDL_Surface *course_picture(const CatalogueEntry *entry)
{
    if (!cache.pictures) {
        while (catalogue[cache.count].name)
            cache.count++;
        cache.pictures = allocate(cache.count, sizeof(SDL_Surface *));
    }
    SDL_Surface *picture = cache.pictures[entry - catalogue];
    if (!picture && !cache.wanted)
        cache.wanted = entry;
    return picture;
}

void course_pictures_update(void)
{
    static const JobKind kind = {render_in_job, .ordered = true};
    const PictureJob *done = job_result(cache.job);
    if (done) {
        cache.pictures[done->entry - catalogue] = done->picture;
        job_release(&cache.job);
    }
    if (!cache.job && cache.wanted && !cache.pictures[cache.wanted - catalogue]) {
        PictureJob *job = allocate(1, sizeof *job);
        job->entry = cache.wanted;
        cache.job = job_start(&kind, job);
    }
    cache.wanted = NULL;
}
