#include "client/app/ui/wardrobe_rows.h"

#include "client/app/render/race/racer_draw.h"
#include "client/app/render/race/wake_draw.h"
#include "client/app/ui/widgets.h"

enum { MIRROR_HEIGHT = 240, CAPTION_HEIGHT = 30 };

static const double mirror_metres = 3.3; /* high */

void wardrobe_rows_open(WardrobeRows *rows, Profile *profile)
{
    wardrobe_rows_close(rows);
    rows->profile = profile;
    rows->before = profile->settings.outfit;
    for (OutfitPart part = 0; part < PART_COUNT; part++)
        rows->tried[part] = *outfit_part(&profile->settings.outfit, part);
    for (CourseGroup group = 0; group <= COURSES_TEAM; group++)
        rows->times[group] = course_info_load_times(group);
}

static void count_medals(WardrobeRows *rows)
{
    for (CourseGroup group = 0; group <= COURSES_TEAM; group++) {
        if (!job_result(rows->times[group]))
            continue;
        CourseInfo infos[COURSE_INFOS_MAX];
        course_info_take_times(&rows->times[group], infos);
        medal_tally_add(&rows->tally, infos, COURSE_INFOS_MAX);
    }
}

/* What was being worn stays wearable, even if the replays that won it are gone. */
static bool may_wear(const WardrobeRows *rows, OutfitPart part, int index)
{
    Outfit before = rows->before;
    return index == *outfit_part(&before, part) ||
           garment_is_unlocked(&wardrobe[part].garments[index], &rows->tally);
}

/* A locked choice leaves the part as it was, whatever was passed on the way to it. */
static void wear_choices(WardrobeRows *rows)
{
    Outfit outfit = rows->before;
    for (OutfitPart part = 0; part < PART_COUNT; part++)
        if (may_wear(rows, part, rows->tried[part]))
            *outfit_part(&outfit, part) = (uint8_t)rows->tried[part];
    rows->profile->settings.outfit = outfit;
}

/* Where the swinging racer is, `ago` seconds before now. */
static Vec2 swing_place(const Frame *frame, Vec2 anchor, double reach, double ago)
{
    const double length = 5;
    const double now = frame->reduced_motion ? 0.25 : frame->now;
    const double x = reach * sin(2.6 * (now - ago));
    return (Vec2){anchor.x + x, anchor.y - sqrt(length * length - x * x)};
}

static void draw_swing(const Frame *frame, const PlayerInfo *who, double middle, double reach)
{
    const Vec2 anchor = {middle, 5.75};
    const Vec2 pos = swing_place(frame, anchor, reach, 0);
    const Vec2 vel = vec_scale(vec_sub(pos, swing_place(frame, anchor, reach, 0.01)), 100);
    const Vec2 up = vec_unit(vec_sub(anchor, pos));
    const double ticks = frame->reduced_motion ? 0 : frame->now * TRAIL_HZ;
    Trail trail = {.added = (uint32_t)fmod(ticks, 1e6)};
    for (int age = TRAIL_HZ; age >= 0; age--)
        trail_add(&trail, swing_place(frame, anchor, reach, (age + fmod(ticks, 1)) / TRAIL_HZ), 1);
    const Colour colour = racer_colour(who, true);
    wake_draw(frame, &trail, pos, who->outfit.wake, colour);
    canvas_line(frame->canvas, pos, vec_along(pos, up, (mirror_metres - pos.y) / up.y), 0.09,
                palette.rope);
    racer_draw(frame, &(Figure){{pos, .anchor = anchor, .attached = true, .facing_left = vel.x < 0},
                                vel,
                                up,
                                colour,
                                .opacity = 1,
                                .hat = who->outfit.hat});
}

/* It tells what the focused row's choice takes, or else what another row's still does. */
static void draw_caption(const WardrobeRows *rows, const Frame *frame, Bounds box)
{
    OutfitPart part = rows->focus;
    for (OutfitPart other = 0; other < PART_COUNT; other++)
        if (may_wear(rows, part, rows->tried[part]) && !may_wear(rows, other, rows->tried[other]))
            part = other;
    const Garment *garment = &wardrobe[part].garments[rows->tried[part]];
    const bool locked = !may_wear(rows, part, rows->tried[part]);
    char text[ROW_TEXT_SIZE] = "Medals unlock more hats and trails";
    if (locked)
        text_format(text, sizeof text, "%s takes %s on %d course%s: you have %d", garment->title,
                    medal_name(garment->medal), garment->courses, garment->courses > 1 ? "s" : "",
                    rows->tally.courses[garment->medal]);
    else if (part == PART_DYE && rows->tried[part] == DYE_AUTOMATIC)
        text_copy(text, sizeof text, "Amber to you; each room gives you a colour");
    const Vec2 at = {bounds_centre(box).x, box.max.y - CAPTION_HEIGHT / 2.0};
    text_draw(frame, at,
              (TextStyle){15, locked ? palette.accent : palette.muted, ALIGN_CENTRE,
                          .max_width = box.max.x - box.min.x},
              text);
}

static void draw_mirror(const void *context, const Frame *frame, Bounds box)
{
    const WardrobeRows *rows = context;
    PlayerInfo who = {0};
    for (OutfitPart part = 0; part < PART_COUNT; part++)
        *outfit_part(&who.outfit, part) = (uint8_t)rows->tried[part];
    draw_caption(rows, frame, box);
    box.max.y -= CAPTION_HEIGHT;
    Canvas *canvas = frame->canvas;
    canvas_panel(canvas, box, 10, colour_mix(palette.sky, palette.shade, 0.35));

    const Transform layout = canvas->space;
    const Vec2 size = vec_sub(box.max, box.min);
    const double unit = min_real(size.y / mirror_metres, size.x / 7.5);
    const double width = size.x / unit;
    const Vec2 origin = {box.min.x, box.min.y + mirror_metres * unit};
    const double tall = min_real(size.y * 0.86, size.x * 0.32);
    racer_draw_standing(frame, (Vec2){box.min.x + size.x * 0.22, bounds_centre(box).y + tall / 2},
                        tall, (Portrait){&who, .own = true, .emote = EMOTE_WAVE});
    canvas->space = (Transform){transform_to_pixels(layout, origin), layout.scale * unit, true};
    draw_swing(frame, &who, width * 0.69, min_real(width * 0.31 - 0.9, 2.8));
    canvas->space = layout;
}

void wardrobe_rows_list(WardrobeRows *rows, Menu *menu)
{
    count_medals(rows);
    wear_choices(rows);
    if (menu->focus_id == WARDROBE_ROWS)
        rows->focus = (OutfitPart)menu->focus_item;
    menu->banner = (MenuBanner){MIRROR_HEIGHT, draw_mirror, rows};
    for (OutfitPart part = 0; part < PART_COUNT; part++) {
        const GarmentList *list = &wardrobe[part];
        for (int i = 0; i < list->count; i++) {
            text_format(rows->titles[part][i], sizeof rows->titles[part][i], "%s%s",
                        list->garments[i].title, may_wear(rows, part, i) ? "" : " · locked");
            rows->options[part][i] = rows->titles[part][i];
        }
        menu_add(menu,
                 (Row){WARDROBE_ROWS, (int)part, .choice = &rows->tried[part],
                       .options = rows->options[part], .option_count = list->count},
                 list->title);
    }
}

void wardrobe_rows_close(WardrobeRows *rows)
{
    if (!rows->profile)
        return;
    wear_choices(rows);
    if (SDL_memcmp(&rows->before, &rows->profile->settings.outfit, sizeof rows->before) != 0)
        profile_save(rows->profile);
    for (CourseGroup group = 0; group <= COURSES_TEAM; group++)
        job_release(&rows->times[group]);
    *rows = (WardrobeRows){0};
}
