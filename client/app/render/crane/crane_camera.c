#include "client/app/render/crane/crane_camera.h"

#include "client/app/render/crane/site_layout.h"
#include "shared/replay/crane_grading.h"

/* In metres on the quay; they grow with the crane's height. */
static const double view_height = 40, widest_view = 110, upright_width = 34;

/* Where the load last latched or seated. */
static Vec2 last_goal(const Crane *crane, const CraneTask *task)
{
    const uint32_t seated = crane->progress.stage;
    const bool latched = crane->carrying || seated == 0;
    const TaskBox *box = &task->boxes[latched ? seated : seated - 1];
    return vec_add(latched ? box->start.base : box->cell.base, (Vec2){0, box->size.y});
}

/* How large a close view is beside the quay's. It holds the largest box, so it never changes. */
static double close_scale(const CraneTask *task, const SiteLayout *layout)
{
    const Vec2 usual = quay_task.boxes[0].size;
    double scale = 0.9 * min_real(layout->scale, 1);
    for (const TaskBox *box = task->boxes; box < task->boxes + task->box_count; box++)
        scale = max_real(scale, max_real(box->size.x / usual.x, box->size.y / usual.y / 2));
    return scale;
}

/* The view is close at both ends of a move, so that it does not leap when the goal changes. */
static Framing drawn_closer(Framing far, const Scene *scene, const SiteLayout *layout,
                            Vec2 close_span)
{
    const Crane *crane = &scene->focus.crane;
    const Level *level = &scene->course->level;
    const Vec2 centre = {crane->trolley_x, level->task.boom.y - crane->swing.length};
    const Vec2 span = vec_scale(close_span, close_scale(&level->task, layout));
    const double nearness =
        max_real(grading_nearness(crane, level, crane_goal(crane, level)),
                 grading_nearness(crane, level, last_goal(crane, &level->task)));
    /* A small crane is seen well enough from where all of it shows. */
    const double share = nearness * clamp(4 * layout->scale - 1.5, 0, 1);
    return (Framing){vec_lerp(far.centre, centre, share), vec_lerp(far.span, span, share)};
}

static Framing whole_site(const Level *level, const SiteLayout *layout)
{
    Bounds work = layout->work;
    const double scale = layout->scale;
    if (!level->task.drawn)
        return (Framing){{23, 9.5}, {70, view_height}};
    /* Some more of a ship shows, so that it is seen to be one. */
    if (layout->has_hull) {
        work.min.x = clamp(layout->hull.min.x, work.min.x - 8 * scale, work.min.x);
        work.max.x = clamp(layout->hull.max.x, work.max.x, work.max.x + 8 * scale);
    }
    return (Framing){{bounds_centre(work).x, work.min.y + 9.5 * scale},
                     {work.max.x - work.min.x + 16 * scale, view_height * scale}};
}

/* A part of `whole`, at most `width` across, that follows the trolley and leans towards its goal.
 */
static Framing following(Framing whole, const Scene *scene, double width)
{
    const Crane *crane = &scene->focus.crane;
    const Level *level = &scene->course->level;
    if (whole.span.x <= width)
        return whole;
    const double most = width * 0.18, room = (whole.span.x - width) / 2 + width * 0.06;
    const double lead = clamp((crane_goal(crane, level).x - crane->trolley_x) / 2, -most, most);
    const double x = clamp(crane->trolley_x + lead, whole.centre.x - room, whole.centre.x + room);
    return (Framing){{x, whole.centre.y}, {width, whole.span.y}};
}

static Framing framing(const Scene *scene, double width, Vec2 close_span)
{
    const Level *level = &scene->course->level;
    const SiteLayout layout = site_layout(level, NULL);
    const Framing whole = whole_site(level, &layout);
    if (!scene->has_focus)
        return whole;
    const double scale = max_real(layout.scale, close_scale(&level->task, &layout));
    return drawn_closer(following(whole, scene, width * scale), scene, &layout, close_span);
}

Framing crane_camera_framing(const Scene *scene)
{
    return framing(scene, widest_view, (Vec2){24, 24});
}

Framing crane_camera_upright_framing(const Scene *scene)
{
    return framing(scene, upright_width, (Vec2){20, 26});
}
