/* Ends a test file: RUN_TESTS("name", first_test, second_test, ...) is its main. */
#pragma once

#include <check.h>

#define RUN_TESTS(name, ...)                                          \
    int main(void)                                                    \
    {                                                                 \
        return suite_run(name, (const TTest *[]){__VA_ARGS__, NULL}); \
    }

int suite_run(const char *name, const TTest *const *tests);
