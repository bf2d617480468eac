/* The keys that go with a `mesh`, in any section that has one. */
#ifndef TARN_SCENE_MESH_KEYS_H
#define TARN_SCENE_MESH_KEYS_H

#include "scene/scene.h"

typedef struct mesh_frame {
    uint32_t struct_size;
    float mesh_scale;
    int32_t mesh_up; /* an index of MESH_UP_NAMES */
    float mesh_offset[3];
} mesh_frame;

const tarn_param_table *mesh_frame_table(void);

#define MESH_OBJECT_KEY(type)              \
    TEXT_KEY(type, mesh_object, TEXT_NAME, \
             "The object, group or node of the mesh to use, with its children. By default all.")

/* The names of the directions of geometry/mesh/voxels.h, which end with NULL. */
extern const char *const MESH_UP_NAMES[];

/* From the file's frame to the section's: it scales, turns `mesh_up` to y, and then offsets. */
mat4s mesh_frame_matrix(const mesh_frame *frame);

/* The chosen object of a section's `mesh`, in the section's frame. Free `out` even after a failure.
 */
bool section_mesh(const section_text *mesh, const section_text *object, const mesh_frame *frame,
                  triangle_mesh *out, problem *why);

#endif
