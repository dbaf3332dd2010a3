#include "client/app/render/places/theme.h"

const Theme *theme_for(Place place)
{
    static const Theme *const themes[PLACE_COUNT] = {&harbour_theme, &fjord_theme, &caves_theme,
                                                     &rig_theme};
    return themes[place];
}

const Theme *theme_of(const Frame *frame)
{
    return theme_for(frame->look ? frame->look->place : PLACE_HARBOUR);
}
