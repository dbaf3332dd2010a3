#include "client/app/hud/cup/photo_finish.h"

#include "client/app/gfx/unicode.h"
#include "client/app/ui/widgets.h"
#include "client/game/playback.h"
#include "shared/base/memory.h"

enum { RUN_IN_TICKS = 3 * TICK_HZ, SLOW_TICKS = TICK_HZ / 2, CHASE_TICKS = 2 * TICK_HZ };
static const double slow_speed = 0.3;
static const double reach = 40; /* metres: the camera leaves out a rival who is farther behind */

typedef struct {
    Replay replays[2];
    Playback playbacks[2];
} Pair;

static void prepare(void *data)
{
    Pair *pair = data;
    for (int i = 0; i < 2; i++)
        pair->playbacks[i] = playback_create(&pair->replays[i]);
}

static void clear(void *data)
{
    Pair *pair = data;
    for (int i = 0; i < 2; i++) {
        playback_destroy(&pair->playbacks[i]);
        replay_destroy(&pair->replays[i]);
    }
}

void photo_finish_load(PhotoFinish *finish, const Replay *faster, const Replay *slower)
{
    static const JobKind kind = {prepare, .clear = clear};
    Pair *pair = allocate(1, sizeof *pair);
    for (int i = 0; i < 2; i++) {
        const Replay *replay = i == 0 ? faster : slower;
        pair->replays[i] = *replay;
        pair->replays[i].course = course_retain(replay->course);
        pair->replays[i].track = input_track_copy(&replay->track);
    }
    photo_finish_clear(finish);
    finish->job = job_start(&kind, pair);
}

void photo_finish_clear(PhotoFinish *finish)
{
    job_release(&finish->job);
    finish->playing = false;
}

bool photo_finish_play(PhotoFinish *finish)
{
    const Pair *pair = job_result(finish->job);
    if (!pair)
        return false;
    finish->playing = true;
    finish->tick = max_real((double)pair->playbacks[0].end.ticks - RUN_IN_TICKS, 0);
    finish->renderer = (SceneRenderer){0};
    finish->camera = (Camera){0};
    return true;
}

static void pose_scene(PhotoFinish *finish, const Pair *pair, const PlayerInfo players[2])
{
    Scene *scene = &finish->scene;
    const Playback *slower = &pair->playbacks[1];
    playback_scene(slower, min_real(finish->tick, slower->end.ticks), scene);
    const int seats = scene_seats(scene);
    Rival rivals[SEATS_MAX];
    for (int seat = 0; seat < seats; seat++) {
        rivals[seat] = (Rival){players[1], game_pose(&scene->focus, seat, &scene->course->level),
                               .lined_up = 1, .name_lift = 1.25};
        rivals[seat].pose.pos = vec_add(rivals[seat].pose.pos, scene->focus_offsets[seat]);
        text_copy(rivals[seat].who.name, NAME_SIZE, pair->replays[1].authors[seat].name);
    }
    playback_scene(&pair->playbacks[0], min_real(finish->tick, pair->playbacks[0].end.ticks),
                   scene);
    scene->focus_who = players[0];
    scene->focus_is_own = false;
    for (scene->rival_count = 0; scene->rival_count < seats; scene->rival_count++)
        scene->rivals[scene->rival_count] = rivals[scene->rival_count];
}

/* It closes in on the winner as far as it can while the other is in view. */
static Framing framing_of(const Scene *scene)
{
    const Vec2 winner = game_pose(&scene->focus, 0, &scene->course->level).pos;
    const Vec2 away = vec_sub(scene->rivals[0].pose.pos, winner);
    const Vec2 gap = {clamp(away.x, -reach, reach), clamp(away.y, -reach, reach)};
    return (Framing){vec_add(vec_along(winner, gap, 0.5), (Vec2){0, 2}),
                     {22 + 1.2 * fabs(gap.x), 20 + 1.4 * fabs(gap.y)}};
}

static void draw_caption(const Frame *frame, const Pair *pair, const PlayerInfo players[2])
{
    const uint32_t gap = pair->playbacks[1].end.time_ms - pair->playbacks[0].end.time_ms;
    const Vec2 top = {frame->size.x / 2, BELOW_BUTTONS};
    const double width = layout_fit_width(frame, 440);
    widget_sheet(frame, top, (Vec2){width, 62});
    text_draw(frame, (Vec2){top.x, top.y + 18},
              (TextStyle){13, palette.muted, ALIGN_CENTRE, .bold = true}, "THE CLOSEST FINISH");
    char text[2 * NAME_SIZE + 48];
    if (gap == 0)
        text_format(text, sizeof text, "%s and %s tie", isolated(players[0].name).text,
                    isolated(players[1].name).text);
    else
        text_format(text, sizeof text, "%s beats %s by %.3f s", isolated(players[0].name).text,
                    isolated(players[1].name).text, gap / 1000.0);
    text_draw(frame, (Vec2){top.x, top.y + 42},
              (TextStyle){18, palette.ink, ALIGN_CENTRE, .bold = true, .max_width = width - 20},
              text);
}

void photo_finish_draw(PhotoFinish *finish, const Frame *frame, const PlayerInfo players[2])
{
    const Pair *pair = job_result(finish->job);
    const double line = pair->playbacks[0].end.ticks;
    const double speed = fabs(finish->tick - line) < SLOW_TICKS ? slow_speed : 1;
    const double seconds = speed * min_real(frame->now - finish->renderer.drawn_at, 0.25);
    finish->tick += seconds * TICK_HZ;
    pose_scene(finish, pair, players);
    scene_renderer_update(&finish->renderer, &finish->scene, min_real(seconds, 0.1));
    camera_follow(&finish->camera, framing_of(&finish->scene), seconds / slow_speed);
    scene_renderer_show_from(&finish->renderer, frame, &finish->scene, finish->camera.shown);
    draw_caption(frame, pair, players);
    finish->playing =
        finish->tick < min_real(pair->playbacks[1].end.ticks, line + CHASE_TICKS) + SLOW_TICKS;
}
