#include "sdl_boat.h"
#include "sdl_renderer.h"

#define MASS 60.0f    /* kg */
#define INERTIA 14.0f /* kg m², about any axis */
#define THRUST 70.0f  /* N */
#define TURNING 22.0f /* N m */

const float BOAT_POSITIONS[BOAT_VERTICES][3] = {
    {-0.7f, -0.08f, -0.26f}, {-0.7f, -0.08f, 0.26f}, {0.25f, -0.1f, 0.28f}, {0.7f, -0.05f, 0},
    {0.25f, -0.1f, -0.28f},  {-0.78f, 0.2f, -0.36f}, {-0.78f, 0.2f, 0.36f}, {0.3f, 0.22f, 0.4f},
    {0.98f, 0.3f, 0},        {0.3f, 0.22f, -0.4f}};
const uint32_t BOAT_INDICES[BOAT_TRIANGLES][3] = {
    {0, 1, 2}, {0, 2, 4}, {4, 2, 3}, {0, 1, 6}, {0, 6, 5}, {1, 2, 7}, {1, 7, 6},
    {2, 3, 8}, {2, 8, 7}, {3, 4, 9}, {3, 9, 8}, {4, 0, 5}, {4, 5, 9}};

void boat_matrix(const boat *skiff, mat4 matrix)
{
    boat copy = *skiff;
    glm_translate_make(matrix, copy.position);
    glm_quat_rotate(matrix, copy.orientation, matrix);
}

/* Where the keel is under the sand, that slows the boat and sends it back out. */
static void run_aground(boat *skiff, float dt)
{
    const float *place = skiff->position;
    float under = fmaxf(renderer_terrain_height(1.15f * place[0], 1.15f * place[2]) + 0.1f, 0);
    for (int axis = 0; axis < 3; axis += 2)
        skiff->velocity[axis] -= dt * under * (20 * skiff->velocity[axis] + 4 * place[axis]);
}

void boat_step(boat *skiff, const float force[3], const float torque[3], float motor, float rudder,
               float dt)
{
    vec3 ahead;
    glm_quat_rotatev(skiff->orientation, GLM_XUP, ahead);
    for (int axis = 0; axis < 3; axis++) {
        skiff->velocity[axis] += dt * (force[axis] + THRUST * motor * ahead[axis]) / MASS;
        skiff->spin[axis] += dt * torque[axis] / INERTIA;
    }
    skiff->velocity[1] -= dt * 9.81f;
    skiff->spin[1] += dt * TURNING * rudder / INERTIA;
    run_aground(skiff, dt);

    versor turn;
    glm_quatv(turn, dt * glm_vec3_norm(skiff->spin), skiff->spin);
    glm_quat_mul(turn, skiff->orientation, turn);
    glm_quat_normalize_to(turn, skiff->orientation);
    glm_vec3_muladds(skiff->velocity, dt, skiff->position);
}
