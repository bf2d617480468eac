#include "effects/sph/solids/shapes.h"

rounded_box tarn_collider_bounds(const sph_solids *solids, const tarn_collider *collider)
{
    vec3s half = glms_vec3_scale(vector_load(collider->size), 0.5f);
    const mesh_solid *mesh = &solids->meshes[collider->mesh];
    switch (collider->shape) {
    case TARN_COLLIDER_SPHERE:
        return (rounded_box){.rounding = collider->radius};
    case TARN_COLLIDER_CAPSULE:
        return (rounded_box){.half_size.y = collider->length / 2, .rounding = collider->radius};
    case TARN_COLLIDER_MESH:
        return (rounded_box){mesh->centre, mesh->half_size, 0};
    case TARN_COLLIDER_HEIGHT_MAP:
        return (rounded_box){point3(0, -half.y, 0), point3(half.x, 2 * half.y, half.z), 0};
    default:
        return (rounded_box){.half_size = half};
    }
}

float tarn_collider_mass_properties(const sph_solids *solids, const tarn_collider *collider,
                                    mat3s *inertia)
{
    if (collider->shape == TARN_COLLIDER_MESH) {
        *inertia = solids->meshes[collider->mesh].inertia;
        return solids->meshes[collider->mesh].volume;
    }
    rounded_box box = tarn_collider_bounds(solids, collider);
    float volume = 8 * box.half_size.x * box.half_size.y * box.half_size.z;
    vec3s variance = glms_vec3_divs(glms_vec3_mul(box.half_size, box.half_size), 3);
    if (box.rounding > 0) {
        float r = box.rounding;
        float h = box.half_size.y;
        float tube = 2 * h / (2 * h + 4 * r / 3); /* its fraction of the mass */
        volume = (float)PI * r * r * (2 * h + 4 * r / 3);
        variance = glms_vec3_fill(mix_float(r * r / 5, r * r / 4, tube));
        variance.y = mix_float(h * h + 0.75f * h * r + r * r / 5, h * h / 3, tube);
    }
    *inertia = glms_mat3_zero();
    for (int axis = 0; axis < 3; axis++)
        inertia->raw[axis][axis] = variance.raw[(axis + 1) % 3] + variance.raw[(axis + 2) % 3];
    return volume;
}

void tarn_collider_extrapolate(tarn_collider *collider, double seconds)
{
    pose later =
        tarn_pose_rotated(tarn_pose_from_euler(collider->position, collider->rotation_degrees),
                          glms_vec3_scale(collider_spin(collider), (float)seconds));
    later.position =
        glms_vec3_muladds(vector_load(collider->velocity), (float)seconds, later.position);
    memcpy(collider->position, later.position.raw, sizeof collider->position);
    tarn_pose_to_euler(later, collider->rotation_degrees);
}
