#include "client/app/hud/chat/speech_bubbles.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/layout.h"
#include "client/game/emotes.h"

#include <string.h>

enum { TEXT_WIDTH = 220, PADDING = 9, TAIL = 8, ABOVE_NAME = 13, GAP = 2 };
/* How far a bubble may be from its speaker, sideways and upwards, and in what steps it moves. */
enum { REACH = 42, LIFT_MAX = 120, STEP = 6 };

static SpeechBubble *bubble_for(SpeechBubbles *bubbles, const char *name)
{
    SpeechBubble *chosen = bubbles->items;
    for (int i = 0; i < BUBBLES_MAX; i++) {
        if (strcmp(bubbles->items[i].name, name) == 0)
            return &bubbles->items[i];
        if (bubbles->items[i].until < chosen->until)
            chosen = &bubbles->items[i];
    }
    return chosen;
}

static void add(SpeechBubbles *bubbles, const char *name, const char *text, double until)
{
    static const char ellipsis[] = "…";
    if (!name[0])
        return;
    SpeechBubble *bubble = bubble_for(bubbles, name);
    text_copy(bubble->name, sizeof bubble->name, name);
    text_copy(bubble->text, sizeof bubble->text - strlen(ellipsis), text);
    if (strlen(bubble->text) < strlen(text))
        text_append(bubble->text, sizeof bubble->text, "", ellipsis);
    bubble->until = until;
}

void speech_bubbles_hear(SpeechBubbles *bubbles, const ChatLine *line, double now)
{
    if (line->sender == SENDER_PLAYER)
        add(bubbles, line->name, line->text,
            now + min_real(4 + (double)strlen(line->text) / 20, 8));
}

void speech_bubbles_emote(SpeechBubbles *bubbles, const char *name, Emote emote, double now)
{
    static const char *const cries[EMOTE_COUNT] = {[EMOTE_NONE] = "",
                                                   [EMOTE_WAVE] = "Ahoy!",
                                                   [EMOTE_CHEER] = "Hooray!",
                                                   [EMOTE_LAUGH] = "Ha ha!",
                                                   [EMOTE_CRY] = "Boo hoo"};
    add(bubbles, name, cries[emote], now + EMOTE_SECONDS);
}

/* A racer speaks from where their name is, and a crane from its trolley, clear of the load. */
static Vec2 speaking_place(const Level *level, Pose pose, Vec2 offset)
{
    if (kit_game(level->kit) == GAME_CRANE)
        return pose.anchor;
    return vec_add(pose.pos, (Vec2){offset.x, offset.y + FIGURE_TOP + 0.7});
}

static bool find_speaker(const Scene *scene, const char *name, Vec2 *place)
{
    const Level *level = &scene->course->level;
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        if (strcmp(scene_player(scene, seat)->name, name) == 0) {
            *place = speaking_place(level, game_pose(&scene->focus, seat, level),
                                    scene->focus_offsets[seat]);
            return true;
        }
    }
    for (int i = 0; i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        if (strcmp(rival->who.name, name) == 0) {
            *place = speaking_place(level, rival->pose, (Vec2){0, rival->name_lift});
            return true;
        }
    }
    return false;
}

/* Claims the lowest free place above `tip`, as nearly centred on it as can be. */
static bool place_bubble(const Frame *frame, Vec2 tip, Vec2 size, Bounds *box)
{
    const int shifts = (int)((size.x / 2 + REACH) / STEP);
    for (int lift = 0; lift <= LIFT_MAX; lift += STEP) {
        for (int i = 0; i <= 2 * shifts; i++) {
            const int shift = (i + 1) / 2 * (i % 2 ? STEP : -STEP);
            const Vec2 corner = {tip.x - size.x / 2 + shift, tip.y - TAIL - lift - size.y};
            *box = (Bounds){corner, vec_add(corner, size)};
            if (layout_claim(frame, *box))
                return true;
        }
    }
    return false;
}

static TextStyle style_at(double opacity)
{
    return (TextStyle){15, colour_fade(palette.shade, opacity), .max_width = TEXT_WIDTH};
}

static Vec2 size_of(const Frame *frame, const char *text)
{
    const double width = text_draw_width(frame, (TextStyle){.size = style_at(1).size}, text);
    return (Vec2){clamp(width, 16, TEXT_WIDTH) + 2 * PADDING + GAP,
                  text_paragraph_height(frame, style_at(1), text) + PADDING + GAP};
}

static void draw_bubble(const Frame *frame, const SpeechBubble *bubble, Bounds box, Vec2 tip)
{
    const double opacity = min_real(3 * (bubble->until - frame->now), 1);
    const Colour paper = colour_fade(palette.ink, opacity);
    const double root = clamp(tip.x, box.min.x + 16, box.max.x - 16);
    const Vec2 tail[] = {{root - 6, box.max.y - 1}, {root + 6, box.max.y - 1}, tip};
    canvas_polygon(frame->canvas, tail, 3, paper);
    canvas_panel(frame->canvas, (Bounds){vec_add(box.min, (Vec2){GAP, GAP}), box.max}, 10, paper);
    text_draw_paragraph(frame, (Vec2){box.min.x + GAP + PADDING, box.min.y + GAP + 15},
                        style_at(opacity), isolated(bubble->text).text);
}

void speech_bubbles_draw(const SpeechBubbles *bubbles, const Frame *frame, Transform world,
                         const Scene *scene)
{
    const SpeechBubble *shown[BUBBLES_MAX];
    Bounds boxes[BUBBLES_MAX];
    Vec2 tips[BUBBLES_MAX];
    int count = 0;
    for (int i = 0; i < BUBBLES_MAX; i++) {
        const SpeechBubble *bubble = &bubbles->items[i];
        Vec2 tip;
        if (bubble->until <= frame->now || !find_speaker(scene, bubble->name, &tip))
            continue;
        tip = vec_scale(transform_to_pixels(world, tip), 1 / canvas_layout_scale(frame->canvas));
        if (!bounds_contain((Bounds){{0, 0}, frame->size}, tip))
            continue;
        tip.y -= ABOVE_NAME;
        if (!place_bubble(frame, tip, size_of(frame, isolated(bubble->text).text), &boxes[count]))
            continue;
        tips[count] = tip;
        shown[count++] = bubble;
    }
    /* The tail of one that has risen passes behind those below it. */
    while (count-- > 0)
        draw_bubble(frame, shown[count], boxes[count], tips[count]);
}
