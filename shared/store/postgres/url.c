#include "shared/store/postgres/url.h"

#include <libpq-fe.h>
#include <stdio.h>
#include <string.h>

#define EXAMPLE "postgresql://USER@HOST:PORT/DATABASE"

static const char *value_of(const PQconninfoOption *options, const char *keyword)
{
    for (const PQconninfoOption *option = options; option->keyword; option++)
        if (option->val && strcmp(option->keyword, keyword) == 0)
            return option->val;
    return "";
}

/* A password with a bare @ or / in it spills over into the host, the port or the database. */
static bool has_spilt(const char *text, const PQconninfoOption *options)
{
    const char *authority = strstr(text, "://") + 3;
    const char *rest = authority + strcspn(authority, "@/");
    const char *port = value_of(options, "port");
    return port[strspn(port, "0123456789,")] != '\0' ||
           (*rest && rest[1 + strcspn(rest + 1, "@?")] == '@');
}

/* libpq's own account of a malformed URL quotes it, so that is never passed on. */
bool store_url_parse(StoreUrl *url, const char *text, Error *error)
{
    if (strncmp(text, "postgresql://", 13) != 0 && strncmp(text, "postgres://", 11) != 0)
        return error_set_code(error, ERROR_INVALID, "a store's URL has the form " EXAMPLE);
    if (strlen(text) >= sizeof url->text)
        return error_set_code(error, ERROR_TOO_LARGE, "a store's URL has at most %zu bytes",
                              sizeof url->text - 1);
    PQconninfoOption *options = PQconninfoParse(text, NULL);
    const bool valid = options && !has_spilt(text, options);
    if (valid) {
        const char *port = value_of(options, "port");
        snprintf(url->text, sizeof url->text, "%s", text);
        text_format(url->shown, sizeof url->shown, "postgresql://%s%s%s/%s",
                    value_of(options, "host"), *port ? ":" : "", port, value_of(options, "dbname"));
        snprintf(url->secrets[0], sizeof url->secrets[0], "%s", value_of(options, "password"));
        snprintf(url->secrets[1], sizeof url->secrets[1], "%s", value_of(options, "sslpassword"));
    }
    PQconninfoFree(options);
    return valid || error_set_code(error, ERROR_INVALID,
                                   "the store's URL is malformed, or has an unknown parameter: "
                                   "write " EXAMPLE ", with %%40 for @, %%2F for /, %%25 for %% "
                                   "and %%26 for & in the password");
}

/* The length of the secret that `text` starts with, or 0. */
static size_t secret_at(const StoreUrl *url, const char *text)
{
    for (size_t i = 0; i < COUNT_OF(url->secrets); i++) {
        const size_t size = strlen(url->secrets[i]);
        if (size > 0 && strncmp(text, url->secrets[i], size) == 0)
            return size;
    }
    return 0;
}

bool store_url_fail(const StoreUrl *url, ErrorCode code, const char *message, Error *error)
{
    char whole[2 * STORE_URL_SIZE], clean[sizeof error->text];
    snprintf(whole, sizeof whole, "%s: %s", url->shown, message);
    size_t size = 0;
    for (const char *next = whole; *next && *next != '\n' && size + 1 < sizeof clean;) {
        const size_t hidden = secret_at(url, next);
        clean[size++] = *(hidden > 0 ? "*" : next);
        next += hidden > 0 ? hidden : 1;
    }
    clean[size] = '\0';
    return error_set_code(error, code, "%s", clean);
}
