#include "client/game/podium.h"

int podium_step_count(const Standings *standings)
{
    int count = 0;
    while (count < standings->count && standings->leaders[count].finished &&
           standings->leaders[count].place <= PODIUM_PLACES)
        count++;
    return count;
}

int podium_cup_leaders(const Standings *standings, uint16_t slots[LEADERS_MAX + 2])
{
    if (standings->cup_leader == NO_SLOT)
        return 0;
    int count = 0;
    slots[count++] = standings->cup_leader;
    for (int i = 0; i <= standings->count; i++) {
        const Standing *row = i < standings->count ? &standings->leaders[i] : &standings->followed;
        bool listed = false;
        for (int k = 0; k < count; k++)
            listed |= slots[k] == row->slot;
        if (!listed && row->points == standings->cup_points)
            slots[count++] = row->slot;
    }
    return count;
}

uint32_t podium_own_place(const Round *round, const Standings *standings, uint32_t run_start)
{
    const bool in_heat = round->entrant && run_start == round->heat_start;
    return in_heat && standings->followed.finished ? standings->followed.place : 0;
}

const char *podium_ordinal(char out[ORDINAL_SIZE], uint32_t place)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    const uint32_t digit = place % 10;
    text_format(out, ORDINAL_SIZE, "%u%s", place,
                endings[digit > 3 || place / 10 % 10 == 1 ? 0 : digit]);
    return out;
}

bool podium_is_out(const CupTable *cup, uint16_t slot)
{
    for (int i = 0; i < cup->count; i++)
        if (cup->rows[i].slot == slot)
            return cup->rows[i].out_in > 0;
    return cup->own.slot == slot && cup->own.out_in > 0;
}
