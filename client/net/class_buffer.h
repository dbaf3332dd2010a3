/* The latest class reports, and the cranes' motion between them. */
#pragma once

#include "protocol/codec/class_messages.h"

enum { CLASS_REPORTS_KEPT = 8 };

/* All zero is empty. */
typedef struct {
    ClassReport ring[CLASS_REPORTS_KEPT];
} ClassBuffer;

/* Reports may come in any order. */
void class_buffer_add(ClassBuffer *buffer, const ClassReport *report);
/* The cranes at `tick`, or as near to it as is known. Returns false if it has no report of that
 * round. */
bool class_buffer_sample(const ClassBuffer *buffer, uint8_t round, double tick, ClassReport *out);
