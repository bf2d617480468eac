#include "gpu/environments.h"

#define WIDTH 128

static grid panorama_of(radiance_function *radiance)
{
    grid picture = grid_make(WIDTH, WIDTH / 2, 4);
    EACH_CELL (picture, x, y) {
        float heading = 2 * (float)PI * (((float)x + 0.5f) / WIDTH - 0.5f);
        float elevation = (float)PI * (2 * ((float)y + 0.5f) / WIDTH - 0.5f);
        vec3s direction = point3(cosf(elevation) * sinf(heading), sinf(elevation),
                                 -cosf(elevation) * cosf(heading));
        for (int i = 0; i < 4; i++)
            at(picture, x, y)[i] = radiance(direction);
    }
    return picture;
}

static void release(void *environment)
{
    tarn_environment_destroy(environment);
}

tarn_environment *light_with(radiance_function *radiance)
{
    tarn_environment_params params = tarn_environment_defaults();
    params.resolution = 128;
    tarn_environment *environment =
        until_test_ends(tarn_environment_create(fixture.context, &params, NULL), release);
    require(environment);
    tarn_panorama panorama = tarn_panorama_defaults();
    panorama.texture = radiance ? new_texture(panorama_of(radiance)) : 0;
    panorama.texture_size[0] = WIDTH;
    panorama.texture_size[1] = WIDTH / 2;
    assert_ok(tarn_environment_set_panorama(environment, &panorama));
    assert_ok(tarn_context_set_environment(fixture.context, environment));
    return environment;
}

double ramp_along_x(vec3s direction)
{
    return 1 + 0.8 * direction.x;
}
