#include "shared/files/password.h"

#include "shared/base/text.h"
#include "shared/files/document.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool password_parse(Password *password, const char *text, Error *error)
{
    static const char blank[] = " \t\r\n";
    text += strspn(text, blank);
    size_t size = strlen(text);
    while (size > 0 && strchr(blank, text[size - 1]))
        size--;
    if (size == 0)
        return error_set(error, "the password is empty");
    if (size > PASSWORD_BYTES_MAX)
        return error_set(error, "the password is longer than %d bytes", PASSWORD_BYTES_MAX);
    char word[PASSWORD_BYTES_MAX + 1];
    snprintf(word, sizeof word, "%.*s", (int)size, text);
    if (!text_is_plain(word))
        return error_set(error,
                         "the password must be one line of UTF-8, without invisible characters");
    password->set = true;
    crypto_generichash(password->digest, sizeof password->digest, (const uint8_t *)word, size, NULL,
                       0);
    return true;
}

bool password_load(Password *password, const char *path, Error *error)
{
    Document document;
    const bool loaded =
        document_read(path, 1, &document, error) && password_parse(password, document.text, error);
    free(document.text);
    return loaded || error_within(error, "%s", path);
}
