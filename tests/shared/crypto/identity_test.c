#include "shared/crypto/identity.h"
#include "shared/platform/file_system.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The first test vector of RFC 8032. */
#define SEED "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
#define PUBLIC "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
#define OTHER_SEED "1111111111111111111111111111111111111111111111111111111111111111"

static const char *own_key(char out[KEY_TEXT_SIZE])
{
    Identity identity;
    Error error;
    ck_assert_msg(identity_of_user(&identity, &error), "%s", error.text);
    return key_text(out, identity.key);
}

static void import(const char *text)
{
    Error error;
    ck_assert_msg(identity_import(text, strlen(text), &error), "%s", error.text);
}

static void assert_own_key(const char *expected)
{
    char text[KEY_TEXT_SIZE];
    ck_assert_str_eq(own_key(text), expected);
}

START_TEST(a_key_is_taken_as_people_save_or_paste_it)
{
    static const char *const forms[] = {
        SEED, SEED "\r\n", "\xef\xbb\xbf" SEED "\n", "\n  " SEED " \t\n\n",
        "9D61B19DEFFD5A60BA844AF492EC2CC4\n4449C5697B326919703BAC031CAE7F60"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        import(OTHER_SEED);
        import(forms[i]);
        assert_own_key(PUBLIC);
    }
    Bytes file;
    ck_assert(identity_export(&file, &(Error){0}));
    ck_assert_uint_eq(file.size, strlen(SEED "\n"));
    ck_assert_mem_eq(file.data, SEED "\n", file.size);
    free(file.data);
}
END_TEST

START_TEST(anything_else_is_refused_in_words_and_changes_nothing)
{
    static const struct {
        const char *text;
        size_t size;
        const char *cause;
    } cases[] = {
        {"", 0, "not a key"},
        {SEED, 63, "not a key"},
        {SEED "00", 66, "not a key"},
        {SEED " mine", 69, "not a key"},
        {SEED "\0x", 66, "not text"},
        {"\xff\xfe"
         "9\0d\0",
         6, "UTF-16"},
        {PUBLIC, 64, "your public key"},
    };
    import(SEED);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert(!identity_import(cases[i].text, cases[i].size, &error));
        ck_assert_msg(strstr(error.text, cases[i].cause), "case %zu: %s", i, error.text);
        assert_own_key(PUBLIC);
    }
}
END_TEST

typedef struct {
    int count;
    bool has_first;
} Copies;

static void count_copy(void *context, const FileEntry *entry)
{
    Copies *copies = context;
    Identity identity;
    char text[KEY_TEXT_SIZE];
    if (strncmp(entry->name, "player-old-", strlen("player-old-")) != 0)
        return;
    copies->count++;
    if (identity_open(&identity, entry->path, &(Error){0}))
        copies->has_first |= strcmp(key_text(text, identity.key), PUBLIC) == 0;
}

START_TEST(every_replaced_key_is_kept_even_a_damaged_one)
{
    char path[PATH_SIZE];
    char folder[PATH_SIZE];
    ck_assert(fs_user_path(path, FOLDER_DATA, "player.key", &(Error){0}));
    fs_parent(folder, path);
    import(SEED);
    import(OTHER_SEED);
    import(OTHER_SEED);
    ck_assert(fs_write(path, SEED, 60, 0, &(Error){0}));
    import(OTHER_SEED);
    Copies copies = {0};
    fs_list(folder, ".key", count_copy, &copies);
    ck_assert_int_eq(copies.count, 2);
    ck_assert(copies.has_first);
}
END_TEST

START_TEST(an_export_is_private_and_overwrites_nothing)
{
    Error error;
    char before[KEY_TEXT_SIZE];
    own_key(before);
    ck_assert_msg(identity_export_file("mine.key", &error), "%s", error.text);
    struct stat facts;
    ck_assert(stat("mine.key", &facts) == 0 && (facts.st_mode & 077) == 0);
    import(SEED);
    ck_assert(!identity_export_file("mine.key", &error));
    ck_assert_ptr_nonnull(strstr(error.text, "already"));
    ck_assert(identity_import_file("mine.key", &error));
    assert_own_key(before);
}
END_TEST

RUN_TESTS("identity", a_key_is_taken_as_people_save_or_paste_it,
          anything_else_is_refused_in_words_and_changes_nothing,
          every_replaced_key_is_kept_even_a_damaged_one,
          an_export_is_private_and_overwrites_nothing)
