/* QR codes, through libqrencode. */
#pragma once

#include <stdbool.h>

/* The largest has 65 modules a side, which hold 287 bytes, and a margin. */
enum { QR_MARGIN = 4, QR_SIZE_MAX = 65 + 2 * QR_MARGIN, QR_LINE_SIZE = 3 * QR_SIZE_MAX + 1 };

typedef struct {
    int size; /* modules a side, with the light margin that a scanner needs; 0: none */
    bool dark[QR_SIZE_MAX][QR_SIZE_MAX]; /* by row, then column */
} QrCode;

/* Empty text, or too much of it, gives none. */
QrCode qr_code_of(const char *text);

/* Draws `row` and the one below it as a line of block characters, for dark ink. Returns `out`. */
const char *qr_code_line(char out[QR_LINE_SIZE], const QrCode *code, int row);
