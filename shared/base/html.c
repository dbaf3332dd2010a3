#include "shared/base/html.h"

#include <stdbool.h>
#include <string.h>

const char html_page_style[] =
    "body{margin:0 auto;padding:32px 20px;max-width:1060px;background:#0d1029;color:#faf6ee;"
    "font:15px/1.45 system-ui,sans-serif;color-scheme:dark;print-color-adjust:exact}\n"
    "h1{margin:0;font-size:34px;overflow-wrap:anywhere}h2{margin:0;font-size:18px}\n"
    "p{margin:2px 0 8px;color:#b2b4ce;overflow-wrap:anywhere}footer{font-size:13px}\n"
    "section,dl div{background:#14183a;border-radius:12px;padding:14px 18px}\n"
    "section{margin:14px 0;overflow-x:auto;break-inside:avoid}\n"
    "dl{display:flex;flex-wrap:wrap;gap:14px;margin:18px 0 0}dl div{flex:1;white-space:nowrap}\n"
    "dt{color:#b2b4ce;font-size:13px}dd{margin:0;font-size:28px;font-weight:bold}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "td,th{padding:6px 10px;text-align:right}tr+tr{border-top:1px solid #2a2f5c}\n"
    "th{color:#b2b4ce;font-size:13px}th:first-child{text-align:left}\n"
    "th[colspan]{font-size:15px;text-align:center}.first{border-left:1px solid #2a2f5c}\n"
    ".own{color:#ffc840}.pilot,.good{color:#48debe}.bad{color:#ff7c84}.none{color:#8084a8}\n";

/* U+FFFE and U+FFFF are valid UTF-8, but XML has no way to hold them. */
static bool is_noncharacter(const char *text)
{
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
}

void html_write_text(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (is_noncharacter(text)) {
            fputc('?', file);
            text += 2;
        } else if (strchr("<>&\"'", *text)) {
            fprintf(file, "&#%d;", *text);
        } else {
            fputc(*text, file);
        }
    }
}

void html_write_query_value(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~", *text))
            fputc(*text, file);
        else
            fprintf(file, "%%%02X", (unsigned char)*text);
    }
}
