/* The signature that starts a replay file. Readers of other files know it too, so that they can say
 * what they were given by mistake. */
#pragma once

#define REPLAY_MAGIC "\x89HAWSER\n"
