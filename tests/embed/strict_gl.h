/* A get_proc that notes the calls which a specification forbids and Mesa lets pass. On GLES it also
 * poses as WebGL 2, and has only the functions that WebGL has. */
#ifndef TARN_TESTS_STRICT_GL_H
#define TARN_TESTS_STRICT_GL_H

#include "support/fixture.h"

typedef struct strict_gl {
    bool hides_get_buffer_sub_data;
    bool shifts_centroids; /* in odd columns, as a triangle's edge may */
    int draws, dispatches;
    const char *fault; /* the first, or NULL */
} strict_gl;

extern strict_gl strict;

tarn_gl_function strict_get_proc(void *user, const char *name);

#endif
