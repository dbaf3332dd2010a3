#include "shared/course/meta.h"

#include "shared/course/sections.h"

/* What a later release has added to an enum reads as its first value. */
static uint32_t code_choice(StateStream *stream, uint32_t choice, uint32_t count)
{
    stream_count(stream, &choice, UINT8_MAX);
    return choice < count ? choice : 0;
}

static void code_credits(StateStream *stream, void *value)
{
    Course *course = value;
    section_text(stream, course->credits.author, CREDIT_SIZE);
    section_text(stream, course->credits.licence, CREDIT_SIZE);
}

static void code_look(StateStream *stream, void *value)
{
    Course *course = value;
    Look look = course->look;
    look.place = (Place)code_choice(stream, look.place, PLACE_COUNT);
    look.difficulty = (int)code_choice(stream, (uint32_t)look.difficulty, DIFFICULTY_MAX + 1);
    section_text(stream, look.featured, sizeof look.featured);
    uint32_t count = (uint32_t)look.area_count;
    stream_count(stream, &count, MATERIAL_AREAS_MAX);
    look.area_count = count;
    for (uint32_t i = 0; i < count; i++) {
        MaterialArea *area = &look.areas[i];
        stream_vec(stream, &area->bounds.min);
        stream_vec(stream, &area->bounds.max);
        area->material = (Material)code_choice(stream, area->material, MATERIAL_COUNT);
    }
    if (stream->mode == STREAM_READ)
        course->look = look;
}

static void code_art_hash(StateStream *stream, void *value)
{
    Course *course = value;
    for (int i = 0; i < COURSE_HASH_SIZE; i++)
        stream_byte(stream, &course->art_hash.bytes[i], UINT8_MAX);
}

static SectionCoder *const sections[] = {code_credits, code_look, code_art_hash, NULL};

Bytes course_meta_write(const Course *course)
{
    return sections_write(sections, course);
}

Course *course_meta_read(const Course *base, Bytes file)
{
    Course *course = course_derive(base);
    if (sections_read(sections, course, file))
        return course;
    course_release(course);
    return NULL;
}

bool course_names_art(const Course *course)
{
    return !course_hash_equal(course->art_hash, (CourseHash){0});
}
