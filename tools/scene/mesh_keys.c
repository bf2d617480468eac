#include "scene/mesh_keys.h"

#include "core/table.h"

const char *const MESH_UP_NAMES[] = {"x", "-x", "y", "-y", "z", "-z", NULL};

/* clang-format off */
#define PARAMS mesh_frame
static const tarn_param MESH_ROWS[] = {
    {PARAM(FLOAT, mesh_scale), {1}, {1e-9, 1e9}, {0.001, 2}, "",
        "Scales the mesh, in metres for each of its units: 0.01 for centimetres."},
    {PARAM_CHOICE(mesh_up, 2, MESH_UP_NAMES, "The mesh's axis that is turned to point up.")},
    {PARAM(FLOAT, mesh_offset), {0, 0, 0}, {-1e5, 1e5}, {-0.5, 0.5}, "m", "Moves the mesh, after it is scaled and turned."},
};
DEFINE_TABLE(mesh_frame_table, "mesh", MESH_ROWS)
/* clang-format on */

mat4s mesh_frame_matrix(const mesh_frame *frame)
{
    /* Where the file's axes go: a quarter or a half turn about z, or about x. */
    static const float TURNS[][3][3] = {
        {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
        {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    };
    mat4s matrix = glms_translate_make(vector_load(frame->mesh_offset));
    for (int axis = 0; axis < 3; axis++)
        matrix.col[axis] = glms_vec4(
            glms_vec3_scale(vector_load(TURNS[frame->mesh_up][axis]), frame->mesh_scale), 0);
    return matrix;
}

bool section_mesh(const section_text *mesh, const section_text *object, const mesh_frame *frame,
                  triangle_mesh *out, problem *why)
{
    return mesh_extract(&mesh->file->mesh, object->text, mesh_frame_matrix(frame), out, why);
}
