/* Small Tiled maps with tiles 10 pixels wide. Their JSON is written with ' in place of ". */
#pragma once

#include "shared/course/course.h"

#define MAP_START "{'class':'start','point':true,'x':0,'y':-100}"
#define MAP_FINISH "{'class':'finish','x':900,'y':-200,'width':10,'height':200}"
#define MAP_LAYER(objects) "{'type':'objectgroup','name':'things','objects':[" objects "]}"
#define MAP_OF(properties, layers)                                                         \
    "{'orientation':'orthogonal','tilewidth':10,'tileheight':20,'properties':[" properties \
    "],'layers':[" layers "]}"
/* With a start at (0, 10), and a finish from x = 90 to 91. */
#define MAP_WITH(properties, layers) \
    MAP_OF(properties, MAP_LAYER(MAP_START "," MAP_FINISH) "," layers)
/* A finish that a racer who runs right reaches within a third of a second. */
#define MAP_DASH                                                                      \
    MAP_OF("", MAP_LAYER("{'class':'start','point':true,'x':0,'y':-6},"               \
                         "{'class':'finish','x':8,'y':-200,'width':10,'height':200}," \
                         "{'class':'solid','x':-100,'y':0,'width':2000,'height':10}"))
/* The input script of such a racer. */
#define SCRIPT_RUN_RIGHT "{\"tick\": 0, \"move_x\": 1}\n"

/* Writes the map into the scratch directory. Returns `path`. */
const char *map_file(const char *path, const char *json);

/* Saves it as "pier.v2.tmj" and imports that. The test fails if it is refused. */
Course *map_load(const char *json);
bool map_hashes_match(const char *one, const char *other);
