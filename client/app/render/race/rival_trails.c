#include "client/app/render/race/rival_trails.h"

void rival_trails_update(RivalTrails *trails, const Scene *scene, double seconds)
{
    const RivalTrails before = *trails;
    trails->count = scene->rival_count <= RIVAL_TRAILS_MAX ? scene->rival_count : 0;
    for (int i = 0; i < trails->count; i++) {
        const Rival *rival = &scene->rivals[i];
        int was = 0;
        while (was < before.count && before.slots[was] != rival->who.slot)
            was++;
        trails->slots[i] = rival->who.slot;
        trails->trails[i] = was < before.count ? before.trails[was] : (Trail){0};
        trail_add(&trails->trails[i], rival->pose.pos, seconds);
    }
}
