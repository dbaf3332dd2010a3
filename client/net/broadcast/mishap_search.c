#include "client/net/broadcast/mishap_search.h"

static void note_mishap(void *context, RunNews news, const AiredRun *run)
{
    (void)run;
    MishapSearch *search = context;
    const double position = search->number + search->player.share;
    if (news == RUN_MISHAP && position <= search->before)
        search->found = position;
}

void mishap_search_destroy(MishapSearch *search)
{
    segment_player_clear(&search->player);
}

void mishap_search_start(MishapSearch *search, const char *name, double before)
{
    mishap_search_destroy(search);
    const uint32_t last = (uint32_t)max_real(ceil(before) - 1, 0);
    const uint32_t group = last - last % SEGMENT_KEY_EVERY;
    *search = (MishapSearch){.before = before,
                             .found = -1,
                             .group = group,
                             .number = group,
                             .player = {note_mishap, search, .only = search->name}};
    text_copy(search->name, sizeof search->name, name);
}

SearchOutcome mishap_search_continue(MishapSearch *search, SegmentFeed *feed, const Course *course,
                                     Segment *scratch)
{
    for (; search->number - search->group < SEGMENT_KEY_EVERY && search->number < search->before;
         search->number++) {
        const SegmentOutcome outcome = segment_feed_get(feed, search->number, scratch);
        if (outcome == SEGMENT_PENDING)
            return SEARCH_GOING;
        if (outcome == SEGMENT_MISSING)
            continue;
        if (!course_hash_equal(scratch->round.hash, course->hash)) {
            search->is_last_group = true;
            continue;
        }
        segment_player_enter(&search->player, scratch, &course->level);
        segment_player_advance(&search->player, 1);
    }
    segment_player_clear(&search->player);
    if (search->found >= 0)
        return SEARCH_FOUND;
    if (search->is_last_group || search->group <= feed->index.first)
        return SEARCH_NONE;
    search->number = search->group -= SEGMENT_KEY_EVERY;
    return SEARCH_GOING;
}
