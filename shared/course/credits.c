#include "shared/course/credits.h"

#include "shared/base/text.h"

CreditLine credits_line(const Credits *credits)
{
    CreditLine line = {""};
    if (credits->author[0])
        text_format(line.text, sizeof line.text, "by %s", credits->author);
    if (credits->licence[0])
        text_append(line.text, sizeof line.text, " · ", credits->licence);
    return line;
}
