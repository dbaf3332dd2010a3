#include "client/net/class_buffer.h"

#include "shared/sim/vec.h"

void class_buffer_add(ClassBuffer *buffer, const ClassReport *report)
{
    ClassReport *place = &buffer->ring[report->tick / CLASS_REPORT_EVERY % CLASS_REPORTS_KEPT];
    if (report->tick > place->tick)
        *place = *report;
}

/* A crane whose ticks have gone back was restarted, and does not glide to the start. */
static void move_towards(CraneSummary *crane, const ClassReport *next, double share)
{
    for (const CraneSummary *to = next->cranes; to < next->cranes + next->count; to++) {
        if (to->slot != crane->slot || to->ticks < crane->ticks)
            continue;
        crane->ticks += (uint32_t)((to->ticks - crane->ticks) * share);
        crane->trolley_x = (float)lerp((double)crane->trolley_x, (double)to->trolley_x, share);
        crane->rope = (float)lerp((double)crane->rope, (double)to->rope, share);
        crane->theta = (float)lerp((double)crane->theta, (double)to->theta, share);
        return;
    }
}

bool class_buffer_sample(const ClassBuffer *buffer, uint8_t round, double tick, ClassReport *out)
{
    const ClassReport *before = NULL, *after = NULL;
    for (const ClassReport *kept = buffer->ring; kept < buffer->ring + CLASS_REPORTS_KEPT; kept++) {
        if (kept->tick == 0 || kept->round != round)
            continue;
        if (kept->tick <= tick && (!before || kept->tick > before->tick))
            before = kept;
        if (kept->tick > tick && (!after || kept->tick < after->tick))
            after = kept;
    }
    if (!before && !after)
        return false;
    *out = before ? *before : *after;
    for (int i = 0; before && after && i < out->count; i++)
        move_towards(&out->cranes[i], after, (tick - before->tick) / (after->tick - before->tick));
    return true;
}
