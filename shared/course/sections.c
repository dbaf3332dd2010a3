#include "shared/course/sections.h"

#include "shared/base/plain_text.h"

#include <string.h>

static size_t write_one(SectionCoder *code, const void *value, uint8_t *out, size_t size)
{
    StateStream stream = stream_writer(out, size);
    stream.coarse = true;
    code(&stream, (void *)value); /* a writer changes nothing */
    return stream.used;
}

static size_t write_all(SectionCoder *const *coders, const void *value, uint8_t *out, size_t room)
{
    StateStream file = stream_writer(out, room);
    for (uint32_t tag = 1; coders[tag - 1]; tag++) {
        uint32_t size = (uint32_t)write_one(coders[tag - 1], value, NULL, SIZE_MAX);
        stream_count(&file, &(uint32_t){tag}, UINT32_MAX);
        stream_count(&file, &size, UINT32_MAX);
        if (out)
            write_one(coders[tag - 1], value, out + file.used, size);
        file.used += size;
    }
    return file.used;
}

Bytes sections_write(SectionCoder *const *coders, const void *value)
{
    const size_t size = write_all(coders, value, NULL, SIZE_MAX);
    const Bytes file = {allocate(size, 1), size};
    write_all(coders, value, file.data, size);
    return file;
}

bool sections_read(SectionCoder *const *coders, void *value, Bytes file)
{
    StateStream stream = stream_reader(file.data, file.size);
    for (uint32_t last = 0, tag = 0; stream.used < stream.size; last = tag) {
        Bytes body = {0};
        stream_count(&stream, &tag, UINT32_MAX);
        section_span(&stream, &body);
        if (stream.failed || tag <= last || (*coders && tag != last + 1))
            return false;
        if (!*coders)
            continue;
        StateStream section = stream_reader(body.data, body.size);
        section.coarse = true;
        (*coders++)(&section, value);
        if (section.failed || section.used != section.size)
            return false;
    }
    return !*coders;
}

void section_span(StateStream *stream, Bytes *span)
{
    uint32_t size = (uint32_t)span->size;
    stream_count(stream, &size, UINT32_MAX);
    stream->failed |= size > stream->size - stream->used;
    if (stream->failed)
        return;
    if (stream->mode == STREAM_READ)
        *span = (Bytes){(uint8_t *)stream->in + stream->used, size};
    else if (stream->out && span->data)
        memcpy(stream->out + stream->used, span->data, size);
    stream->used += size;
}

void section_text(StateStream *stream, char *text, size_t size)
{
    Bytes span = {(uint8_t *)text, strlen(text)};
    section_span(stream, &span);
    stream->failed |= span.size >= size;
    if (stream->mode != STREAM_READ || stream->failed)
        return;
    if (span.size > 0)
        memcpy(text, span.data, span.size);
    text[span.size] = '\0';
    stream->failed |= strlen(text) != span.size || !text_is_plain(text);
}
