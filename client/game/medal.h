/* Medals, which grade a time against the course's par. */
#pragma once

#include <stdint.h>

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDAL_ACE } Medal;

/* The slowest time that wins it. */
uint32_t medal_time(Medal medal, uint32_t par_ms);
/* A time or a par of 0 is not known, and wins nothing. */
Medal medal_for(uint32_t time_ms, uint32_t par_ms);
const char *medal_name(Medal medal);
