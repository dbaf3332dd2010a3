#include "server/http/web_root.h"

#include <fcntl.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum { ASSET_NAME_MAX = 128 };

static const char page_name[] = "play.html";

WebRoot web_root_beside(const char *program)
{
    char bin[PATH_SIZE], prefix[PATH_SIZE], above[PATH_SIZE];
    fs_parent(bin, program);
    fs_parent(prefix, bin);
    fs_parent(above, prefix);
    WebRoot root = {0};
    Error unused;
    if (!fs_join(root.folder, prefix, "share/hawser/web", &unused))
        return (WebRoot){0};
    const char *const builds[] = {prefix, above};
    for (size_t i = 0; i < COUNT_OF(builds) && !web_root_has_game(&root); i++) {
        const char *slash = strrchr(builds[i], '/');
        if (slash && strcmp(slash, "/build") == 0 &&
            fs_join(root.folder, builds[i], "web", &unused))
            break;
    }
    return root;
}

WebRoot web_root_find(const char *chosen)
{
    WebRoot root = {0};
    char program[PATH_SIZE];
    if (chosen)
        snprintf(root.folder, sizeof root.folder, "%s", chosen);
    else if (uv_exepath(program, &(size_t){sizeof program}) == 0)
        root = web_root_beside(program);
    return root;
}

bool web_root_has_game(const WebRoot *root)
{
    char path[PATH_SIZE];
    return root->folder[0] && fs_join(path, root->folder, page_name, &(Error){0}) &&
           access(path, R_OK) == 0;
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".ttf", "font/ttf"},
        {".woff2", "font/woff2"},
    };
    const char *suffix = strrchr(name, '.');
    for (size_t i = 0; suffix && i < COUNT_OF(types); i++)
        if (strcmp(suffix, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

/* Accept-Encoding is a list such as "br, gzip;q=0.5", in which a weight of 0 is a refusal. */
static bool accepts_gzip(const char *list)
{
    for (; list && *list; list += strcspn(list, ",")) {
        list += strspn(list, ", \t");
        if (strcspn(list, ",; \t") != 4 || strncasecmp(list, "gzip", 4) != 0)
            continue;
        const char *weight = memchr(list, '=', strcspn(list, ","));
        return !weight || weight[1 + strspn(weight + 1, "0. ")] > ',';
    }
    return false;
}

static bool open_file(const WebRoot *root, const char *name, bool gzipped, HttpReply *reply)
{
    char path[PATH_SIZE + ASSET_NAME_MAX + 16];
    snprintf(path, sizeof path, "%s/%s%s", root->folder, name, gzipped ? ".gz" : "");
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* it may be a FIFO */
    if (descriptor < 0)
        return false;
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        close(descriptor);
        return false;
    }
    *reply = (HttpReply){.code = MHD_HTTP_OK,
                         .type = type_of(name),
                         .file = {.open = true,
                                  .gzipped = gzipped,
                                  .descriptor = descriptor,
                                  .size = (uint64_t)facts.st_size}};
    /* Packages fix the time of modification, and two versions of the page have one size. */
    snprintf(reply->file.etag, sizeof reply->file.etag, "\"%" PRIx64 "-%" PRIx64 "-%" PRIx64 "%s\"",
             (uint64_t)facts.st_ctim.tv_sec, (uint64_t)facts.st_ctim.tv_nsec, reply->file.size,
             gzipped ? "-gz" : "");
    return true;
}

static bool open_either(const WebRoot *root, const char *name, const HttpRequest *request,
                        CachePolicy cache, HttpReply *reply)
{
    if (!root->folder[0])
        return false;
    if (!(accepts_gzip(request->accept_encoding) && open_file(root, name, true, reply)) &&
        !open_file(root, name, false, reply))
        return false;
    if (request->if_none_match && strstr(request->if_none_match, reply->file.etag))
        reply->code = MHD_HTTP_NOT_MODIFIED;
    reply->cache = cache;
    reply->is_game = true;
    return true;
}

bool web_root_open_page(const WebRoot *root, const HttpRequest *request, HttpReply *reply)
{
    return open_either(root, page_name, request, CACHE_REVALIDATE, reply);
}

bool web_root_open_asset(const WebRoot *root, const char *name, const HttpRequest *request,
                         HttpReply *reply)
{
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-");
    if (name[length] != '\0' || name[0] == '.' || length > ASSET_NAME_MAX)
        return false;
    char path[sizeof "assets/" + ASSET_NAME_MAX];
    snprintf(path, sizeof path, "assets/%.*s", (int)length, name);
    return open_either(root, path, request, CACHE_FOR_EVER, reply);
}
