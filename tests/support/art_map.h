/* Small maps with art, for tests/support/map_file.h. Their cells are 10 by 20 pixels. */
#pragma once

#include "tests/support/map_file.h"

/* Tiles 1 to 4 are the quarters of "sheet.png". Tile 4 shows 1 for 100 ms, then 2 for 300 ms. */
#define ART_TILESET                                                                           \
    "{'firstgid':1,'name':'sheet','image':'sheet.png','tilewidth':10,'tileheight':20,"        \
    "'transparentcolor':'#ff00ff','tiles':[{'id':3,'animation':[{'tileid':0,'duration':100}," \
    "{'tileid':1,'duration':300}]}]}"
#define ART_ROLES MAP_LAYER(MAP_START "," MAP_FINISH)
/* `members` of the map end with a comma. */
#define ART_MAP(members, layers) \
    "{" members "'tilewidth':10,'tileheight':20,'tilesets':[" ART_TILESET "],'layers':[" layers "]}"
#define ART_CELLS(members, width, data) \
    "{" members "'type':'tilelayer','width':" #width ",'height':1,'data':[" data "]}"

/* Writes seeded noise, whose first pixel is magenta. A `path` that ends in ".jpg" gets a JPEG. */
void picture_file(const char *path, int width, int height);
/* As map_load, beside a "sheet.png" of 20 by 40 pixels. */
Course *art_map_load(const char *json);
