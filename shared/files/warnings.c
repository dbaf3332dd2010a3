#include "shared/files/warnings.h"

#include "shared/base/text.h"

#include <stdio.h>

void warnings_add(Warnings *warnings, const char *format, ...)
{
    if (warnings->count == WARNINGS_MAX) {
        error_set(&warnings->items[WARNINGS_MAX - 1], "there are more: mend these to see them");
        return;
    }
    Error *item = &warnings->items[warnings->count++];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(item->text, sizeof item->text, format, arguments);
    va_end(arguments);
}

void warnings_print(const Warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        fprintf(stderr, "warning: %s\n", warnings->items[i].text);
}
