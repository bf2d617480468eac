/* Handing a scene's pictures to the library. */
#ifndef TARN_RUNTIME_PICTURES_H
#define TARN_RUNTIME_PICTURES_H

#include "renderer/picture.h"
#include "runtime/world.h"

/* Gives a texture that lives as long as the effect, or 0 if the key names no picture. */
bool effect_upload_picture(struct effect *effect, const section_text *key, picture_use use,
                           uint32_t *texture, problem *why);

/* A call of the library that copies a picture. */
typedef tarn_status (*picture_setter)(void *user, const gpu_field *picture);

/* Uploads the key's picture, if it names one, for that one call. See picture_upload. */
bool effect_send_picture(struct effect *effect, const section_text *key, picture_use use,
                         float aspect, picture_setter set, void *user, problem *why);

#endif
