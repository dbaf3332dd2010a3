#include "tests/support/errors.h"

#include "shared/base/memory.h"

#include <assert.h>
#include <stdlib.h>

void errors_add(Errors *errors, double value)
{
    errors->values = reserve(errors->values, &errors->capacity, errors->count + 1, sizeof(double));
    errors->values[errors->count++] = value;
}

static int compare(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double errors_percentile(Errors *errors, double percent)
{
    assert(errors->count > 0);
    qsort(errors->values, errors->count, sizeof(double), compare);
    return errors->values[(size_t)((double)(errors->count - 1) * percent / 100)];
}
