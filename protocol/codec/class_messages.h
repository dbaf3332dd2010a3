/* The message behind the class view: a summary of every crane in a room. */
#pragma once

#include "protocol/codec/bitstream.h"
#include "shared/replay/driver.h"

enum {
    CLASS_CRANES_MAX = 60,
    CLASS_REPORT_EVERY = 2 * SNAPSHOT_EVERY, /* ticks */
};

/* On the wire, lengths are rounded to 1/16 m and angles to 0.1 degrees, and a value beyond its
 * field's range is held at the end of it. */
typedef struct {
    uint16_t slot;
    uint16_t partner; /* the slot of a team's other operator, or NO_SLOT */
    Driver driver;
    bool away; /* its connection is down */
    bool carrying, finished;
    uint32_t seated, scuffs, strikes;
    uint32_t ticks, time_ms; /* as in Progress */
    float trolley_x, rope;   /* metres */
    float theta, swing;      /* radians: the rope's angle, and the amplitude of its swing */
} CraneSummary;

typedef struct {
    uint32_t tick;
    uint8_t round;
    uint16_t total; /* the room's cranes, of which `cranes` has the first to arrive */
    uint8_t count;
    CraneSummary cranes[CLASS_CRANES_MAX];
} ClassReport;

/* Writes or reads the message's fields, as `bits` does. */
void serialize_class_report(BitStream *bits, ClassReport *report);
