#include "client/net/input_pacer.h"

#include "protocol/codec/limits.h"
#include "shared/sim/vec.h"

static const double full_interval = 1.0 / 30;
static const double watching_interval = 1.0 / 10;
/* A snapshot that takes longer than this is late, or lost. */
static const double quiet_interval = (SNAPSHOT_EVERY + 0.5) * TICK_SECONDS;

/* A link that loses many packets needs them all. */
static bool needs_full_rate(const InputPacer *pacer, const PacingNews *news)
{
    return news->changed || pacer->repeats > 0 || news->losses > 1;
}

static bool is_due(const InputPacer *pacer, const PacingNews *news, double now)
{
    if (news->urgent)
        return true;
    if (now < pacer->next)
        return false;
    return !news->playing || needs_full_rate(pacer, news) || news->snapshot != pacer->answered ||
           now >= pacer->sent + quiet_interval;
}

bool input_pacer_take(InputPacer *pacer, const PacingNews *news, double now)
{
    if (!is_due(pacer, news, now))
        return false;
    const double interval = news->playing ? full_interval : watching_interval;
    /* It keeps to its beat through uneven frames, but saves up no turns while it is quiet. */
    const bool on_beat = !news->urgent && (!news->playing || needs_full_rate(pacer, news));
    *pacer = (InputPacer){.sent = now,
                          .next = on_beat ? max_real(pacer->next + interval, now + interval / 4)
                                          : now + interval * 3 / 4,
                          .answered = news->snapshot,
                          .repeats =
                              news->changed ? news->losses : pacer->repeats - (pacer->repeats > 0)};
    return true;
}
