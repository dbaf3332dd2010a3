#include "shared/base/warnings.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

static const char overflow[] = "there are more: mend these to see them";

void warnings_add(Warnings *warnings, const char *format, ...)
{
    Error item;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(item.text, sizeof item.text, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->items[i].text, item.text) == 0)
            return;
    if (warnings->count == WARNINGS_MAX)
        error_set(&warnings->items[WARNINGS_MAX - 1], "%s", overflow);
    else
        warnings->items[warnings->count++] = item;
}

bool warnings_are_full(const Warnings *warnings)
{
    return strcmp(warnings->items[WARNINGS_MAX - 1].text, overflow) == 0;
}

void warning_list_add(WarningList *list, const char *format, ...)
{
    char item[96];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(item, sizeof item, format, arguments);
    va_end(arguments);
    if (strlen(list->items) + strlen(", ") + strlen(item) >= sizeof list->items)
        warning_list_flush(list);
    text_append(list->items, sizeof list->items, ", ", item);
}

void warning_list_flush(WarningList *list)
{
    if (list->items[0])
        warnings_add(list->warnings, "%s: %s", list->lead, list->items);
    list->items[0] = '\0';
}

void warnings_print(const Warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        fprintf(stderr, "warning: %s\n", warnings->items[i].text);
}
