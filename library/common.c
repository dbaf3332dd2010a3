#include "shared/sim/tuning.h"

#include <hawser/common.h>

const char *hawser_status_text(HawserStatus status)
{
    switch (status) {
    case HAWSER_OK:
        return "no error";
    case HAWSER_NULL_ARGUMENT:
        return "an argument is NULL";
    case HAWSER_OUT_OF_RANGE:
        return "a value is out of range, or is not a number";
    case HAWSER_UNKNOWN_KEY:
        return "there is no such tuning key";
    case HAWSER_TUNING_CONFLICT:
        return "the value contradicts another tuning value";
    case HAWSER_OUT_OF_REACH:
        return "the anchor is beyond max_rope";
    case HAWSER_BLOCKED:
        return "something solid is in that place";
    case HAWSER_OTHER_COURSE:
        return "the two are not on the same course with the same tuning";
    }
    return "unknown status";
}

const char *hawser_version(void)
{
    return HAWSER_VERSION;
}

int hawser_physics_version(void)
{
    return RULESET_1;
}
