#include "server/sharing/qr_code.h"

#include <qrencode.h>
#include <string.h>

QrCode qr_code_of(const char *text)
{
    QrCode code = {0};
    QRcode *symbol = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    if (symbol && symbol->width + 2 * QR_MARGIN <= QR_SIZE_MAX) {
        code.size = symbol->width + 2 * QR_MARGIN;
        for (int y = 0; y < symbol->width; y++)
            for (int x = 0; x < symbol->width; x++)
                code.dark[QR_MARGIN + y][QR_MARGIN + x] = symbol->data[y * symbol->width + x] & 1;
    }
    QRcode_free(symbol);
    return code;
}

const char *qr_code_line(char out[QR_LINE_SIZE], const QrCode *code, int row)
{
    static const char *const blocks[2][2] = {{" ", "▄"}, {"▀", "█"}};
    char *end = out;
    *end = '\0';
    for (int x = 0; x < code->size; x++)
        end =
            stpcpy(end, blocks[code->dark[row][x]][row + 1 < code->size && code->dark[row + 1][x]]);
    return out;
}
