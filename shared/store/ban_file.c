#include "shared/store/ban_file.h"

#include "shared/base/text.h"
#include "shared/platform/text_file.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static bool is_date(const json_t *value)
{
    const double seconds = json_number_value(value);
    return json_is_number(value) && seconds == floor(seconds) && fabs(seconds) < 0x1p63;
}

static bool read_members(BanFile *ban, const json_t *object, Error *error)
{
    const char *target = json_string_value(json_object_get(object, "target"));
    const json_t *reason = json_object_get(object, "reason");
    const json_t *expires = json_object_get(object, "expires");
    if (!target)
        return error_set(error, "it needs a \"target\": a key or an address, in quotes");
    if (!json_is_null(expires) && !is_date(expires))
        return error_set(error, "\"expires\" is neither null nor seconds since 1970");
    if (reason && !json_is_null(reason) && !json_is_string(reason))
        return error_set(error, "\"reason\" is not text");
    text_format(ban->target, sizeof ban->target, "%s", target);
    text_copy(ban->reason, sizeof ban->reason,
              json_is_string(reason) ? json_string_value(reason) : "");
    ban->expires = (int64_t)json_number_value(expires);
    return true;
}

bool ban_file_read(BanFile *ban, const char *path, Error *error)
{
    TextFile file;
    if (!text_file_read(path, 1, &file, error))
        return false;
    json_error_t fault;
    json_t *object = json_loadb(file.text, file.size, 0, &fault);
    free(file.text);
    const bool read = object ? read_members(ban, object, error)
                             : error_set(error, "line %d is not JSON (%s)", fault.line, fault.text);
    json_decref(object);
    return read;
}
