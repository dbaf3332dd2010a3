#pragma once

#include <check.h>
#include <string.h>

#define ASSERT_MENTIONS(text, part) \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.2000s\"", part, text)
