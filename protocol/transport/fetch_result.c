#include "protocol/transport/fetch_result.h"

static ErrorCode code_of_status(int status)
{
    if (status == 404 || status == 410)
        return ERROR_NOT_FOUND;
    return status == 401 || status == 403 ? ERROR_REFUSED : ERROR_IO;
}

FetchResult fetch_answered(int status, const uint8_t *bytes, size_t size)
{
    FetchResult result = {.ok = status == 200, .status = status, .bytes = bytes, .size = size};
    if (!result.ok)
        error_set_code(&result.error, code_of_status(status), "the server answered with status %d",
                       status);
    return result;
}

FetchResult fetch_too_large(size_t size_max)
{
    FetchResult result = {0};
    error_set_code(&result.error, ERROR_TOO_LARGE, "the answer is larger than %zu bytes", size_max);
    return result;
}

FetchResult fetch_failed(const char *cause)
{
    FetchResult result = {0};
    error_set_code(&result.error, ERROR_IO, "%s", cause);
    return result;
}
