/* Decodes the pictures of a course's art: PNG and JPEG. */
#pragma once

#include "shared/base/error.h"
#include "shared/course/art/art.h"

/* Sets the width and the height from the file's header. Fails past ART_PICTURE_SIDE_MAX. */
bool picture_measure(ArtPicture *picture, Error *error);
/* Rows from the top, with a byte each of red, green, blue and alpha. Release it with free. NULL if
 * the file is damaged, or has another size than `picture` says. It is slow: call it in a job. */
uint8_t *picture_decode(const ArtPicture *picture, Error *error);
