#include "shared/sim/crane/score.h"

void score_note(Crane *crane, CraneEvent event)
{
    crane->last_event = (uint8_t)event;
    crane->last_event_tick = crane->progress.ticks + 1;
}

bool score_strike(Crane *crane)
{
    crane->in_contact = true;
    if (crane->struck)
        return false;
    crane->struck = true;
    crane->strikes++;
    score_note(crane, CRANE_STRIKE);
    return true;
}

void score_seat(Crane *crane, Landing landing, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    Progress *progress = &crane->progress;
    landing.scuffed = fabs(landing.offset) >= tuning->clean_offset ||
                      fabs(landing.sideways) >= tuning->clean_sideways ||
                      landing.descent >= tuning->clean_descent;
    crane->scuffs += landing.scuffed;
    landing.time_ms = crane_clock(crane, tuning);
    landing.strikes = crane->strikes;
    for (uint32_t box = 0; box < progress->stage; box++)
        landing.strikes -= crane->landings[box].strikes;
    crane->landings[progress->stage++] = landing;
    progress->split_ms = landing.time_ms;
    progress->finished = progress->stage == level->task.box_count;
    crane->carrying = false;
    score_note(crane, landing.scuffed ? CRANE_SCUFF : CRANE_SEAT);
}

bool score_is_gentle(const Landing *landing, const CraneTuning *tuning)
{
    return fabs(landing->sideways) <= tuning->latch_sideways &&
           landing->descent <= tuning->latch_descent;
}
