/* Input actions: what a player can do, independent of the key or button bound to it. */
#pragma once

typedef enum {
    ACTION_NONE,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_REEL_IN,
    ACTION_REEL_OUT,
    ACTION_JUMP,
    ACTION_HOOK,
    ACTION_SHOOT,
    ACTION_CLIMB,
    ACTION_TIE,
    ACTION_RESPAWN,
    ACTION_AIM, /* comes with any mouse button that hooks or shoots */
    /* The rest are not part of an Input: screens handle them. */
    ACTION_RESTART,
    ACTION_READY,
    ACTION_CHAT,
    ACTION_EMOTE,
    ACTION_COUNT_IN, /* the team's "3, 2, 1" */
    ACTION_PING,
    ACTION_SWITCH_RUN,
    ACTION_LEADER,
    ACTION_CLASS,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_STEP_BACK,
    ACTION_STEP_ON,
    ACTION_GHOSTS,
    ACTION_BOARDS,
    ACTION_COACH,
    ACTION_WORKINGS,
    ACTION_NET_GRAPH,
    ACTION_NEXT_KIT,
    ACTION_DRAG,
    ACTION_LEAVE,
    ACTION_COUNT,
} Action;
