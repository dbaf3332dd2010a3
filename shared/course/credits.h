/* Who made a course, and on what terms it may be used. */
#pragma once

enum { CREDIT_SIZE = 129 };

/* Plain text. Either may be "". */
typedef struct {
    char author[CREDIT_SIZE], licence[CREDIT_SIZE];
} Credits;

typedef struct {
    char text[2 * CREDIT_SIZE + 8];
} CreditLine;

/* "by AUTHOR · LICENCE", or as much of it as there is. */
CreditLine credits_line(const Credits *credits);
