#include "effects/bottle/surface/film.h"

/* The film's top edge is kept as a signed height on a coarse grid. That is linear wherever one
 * plane has left it, so it interpolates to a crisp edge. */
static void wet_wall(bottle_film *film, const bottle_slosh *slosh, vec3s half_size, float drained)
{
    vec3s slant = glms_vec3_mul(slosh->frame.col[1], half_size);
    float step = 2.0f / (FILM_SIDE - 1);
    float *node = film->height;
    int draining = 0;
    for (int z = 0; z < FILM_SIDE; z++) {
        for (int y = 0; y < FILM_SIDE; y++) {
            float row = slant.z * ((float)z * step - 1) + slant.y * ((float)y * step - 1) -
                        slant.x - slosh->level;
            for (int x = 0; x < FILM_SIDE; x++, node++) {
                float height = row + slant.x * step * (float)x;
                draining += *node + drained < height;
                *node = *node + drained < height ? *node + drained : height;
            }
        }
    }
    film->is_draining = draining > 0;
}

void tarn_film_dry(bottle_film *film, const bottle_slosh *slosh, vec3s half_size)
{
    wet_wall(film, slosh, half_size, INFINITY);
}

void tarn_film_step(bottle_film *film, const bottle_slosh *slosh, vec3s half_size, float viscosity,
                    float dt)
{
    float speed = 0.3f * powf(1e-6f / fmaxf(viscosity, 1e-6f), 0.38f);
    wet_wall(film, slosh, half_size, speed * dt);
}
