#include "client/game/rival_teams.h"

#include "shared/sim/race/team_rope.h"

/* As Rival's `partner` counts. */
static int number_of(const Scene *scene, uint16_t slot)
{
    for (int i = 0; i < scene->rival_count; i++)
        if (scene->rivals[i].who.slot == slot)
            return i + 1;
    return 0;
}

void rival_teams_link(Scene *scene, const Standings *standings)
{
    const Level *level = &scene->course->level;
    const int ropes = kit_game(level->kit) == GAME_RACE ? team_rope_count(level) : 0;
    for (const Standing *team = standings->leaders; team < standings->leaders + standings->count;
         team++) {
        /* With a seat empty, it is not known who are neighbours. */
        if (team->partners.count != ropes)
            continue;
        int last = number_of(scene, team->slot);
        for (int i = 0; i < ropes; i++) {
            const int next = number_of(scene, team->partners.slots[i]);
            if (last > 0)
                scene->rivals[last - 1].partner = next;
            last = next;
        }
    }
}
