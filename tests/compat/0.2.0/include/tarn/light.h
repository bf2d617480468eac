/* The light that all of a context's effects share: an environment, point lights, and your shadow
 * map. Water, bottles and particles use them as they draw.
 *
 * Light is measured as the radiance that it gives a white surface which faces it. With no
 * daylight or environment set, each effect has the sun and the sky of its own parameters.
 *
 * Calls that return a status leave the reason in tarn_context_error(). */
#ifndef TARN_LIGHT_H
#define TARN_LIGHT_H

#include <tarn/tarn.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The environment: all that is far away -------------------------------------------------- */

/* Defaults, ranges and units are in tarn_environment_table(), and in docs/parameters.md. */
typedef struct tarn_environment_params {
    uint32_t struct_size;
    float rotation_degrees; /* anticlockwise from above */
    float strength;

    /* The sky, for when there is no picture. Before it is turned, south is -z and west is x. */
    float time_of_day, latitude_degrees;
    float clouds, haze;
    int32_t cloud_seed;
    float ground_color[3];

    int32_t resolution; /* of the sharpest reflections */
} tarn_environment_params;

/* tarn_environment_defaults(), tarn_environment_table() */
TARN_DECLARE_DEFAULTS(tarn_environment_params, tarn_environment)

/* A picture of all directions. Give one of the two textures, or neither for the sky. */
typedef struct tarn_panorama {
    uint32_t struct_size;
    uint32_t texture;        /* equirectangular: its middle is toward -z, and its right is x */
    int32_t texture_size[2]; /* in texels */
    int32_t flip_y;          /* its first row is the top, as most files have it; 0 */
    uint32_t cube_map;
    int32_t srgb_encoded; /* it holds sRGB that sampling does not decode; 0 */
} tarn_panorama;

/* tarn_panorama_defaults(), tarn_panorama_table() */
TARN_DECLARE_DEFAULTS(tarn_panorama, tarn_panorama)

/* One sun and one colour of sky, all linear. */
typedef struct tarn_daylight {
    float sun_direction[3]; /* toward it, of unit length */
    float sun[3];           /* zeros if there is none */
    float sky[3];           /* on level ground, without the sun */
} tarn_daylight;

typedef struct tarn_environment tarn_environment;

/* Queues the shaders that `create` needs, and returns at once: see tarn_context_poll_shaders.
 * `params` and `error` may be NULL. */
TARN_API tarn_status tarn_environment_precompile(tarn_context *context,
                                                 const tarn_environment_params *params,
                                                 tarn_error *error);

/* A physical sky. It is dimmer at dusk, though less so than in life, as a camera would show it.
 * `params` and `error` may be NULL. Returns NULL on failure. */
TARN_API tarn_environment *tarn_environment_create(tarn_context *context,
                                                   const tarn_environment_params *params,
                                                   tarn_error *error);

/* If it is the context's, that then has none. */
TARN_API void tarn_environment_destroy(tarn_environment *environment);

/* A change filters the environment again, and waits for the GPU. */
TARN_API tarn_status tarn_environment_set_params(tarn_environment *environment,
                                                 const tarn_environment_params *params);
TARN_API tarn_status tarn_environment_get_params(const tarn_environment *environment,
                                                 tarn_environment_params *params);

/* Copies the picture, which then gives all the light, and finds the sun in it if it has one. What
 * is negative or NaN counts as black. NULL brings back the sky. It waits for the GPU. */
TARN_API tarn_status tarn_environment_set_panorama(tarn_environment *environment,
                                                   const tarn_panorama *panorama);

/* For your own lighting and shadow map. */
TARN_API tarn_daylight tarn_environment_get_daylight(const tarn_environment *environment);

/* Draws it behind everything: on the far plane, with a depth test and no depth write. `blur` is
 * from 0 to 1, as a roughness is. */
TARN_API tarn_status tarn_environment_draw(tarn_environment *environment, float blur,
                                           const tarn_view *view);

/* The GL texture that holds it filtered, without its sun; and GLSL functions that sample that, to
 * put after your `#version` line and, on GLES, its precision statements. They are stable; the
 * layout of the texture is not. `roughness` is the root mean square slope, from 0 to 1.
 *
 *     vec3 tarn_environment_radiance(sampler2D environment, vec3 direction, float roughness)
 *     vec3 tarn_environment_irradiance(sampler2D environment, vec3 normal)    over pi */
TARN_API uint32_t tarn_environment_texture(const tarn_environment *environment);
TARN_API const char *tarn_environment_glsl(void);

/* ---- The context's light -------------------------------------------------------------------- */

/* It replaces each effect's sun and sky, and the water's fog and horizon colours. A cube map among
 * a draw's inputs is still what is reflected. NULL sets none. */
TARN_API tarn_status tarn_context_set_environment(tarn_context *context,
                                                  const tarn_environment *environment);

/* Your own directional and ambient light, in place of each effect's sun and sky, and of those that
 * an environment gives; that is still what is reflected. The direction may have any length. It
 * makes no GL call, so it may change in every frame. NULL sets none. */
TARN_API tarn_status tarn_context_set_daylight(tarn_context *context, const tarn_daylight *light);

#define TARN_MAX_POINT_LIGHTS 8

typedef struct tarn_point_light {
    uint32_t struct_size;
    float position[3];
    float color[3]; /* white */
    float strength; /* a metre away; 1 */
    float radius;   /* which widens its highlights; 0.02 */
} tarn_point_light;

/* tarn_point_light_defaults(), tarn_point_light_table() */
TARN_DECLARE_DEFAULTS(tarn_point_light, tarn_point_light)

/* Replaces them all. They cast no shadows. */
TARN_API tarn_status tarn_context_set_point_lights(tarn_context *context,
                                                   const tarn_point_light *lights, int count);

/* The sun's shadows, as you have drawn them. */
typedef struct tarn_shadow_map {
    uint32_t struct_size;
    uint32_t texture; /* a 2D texture of depth, in any comparison mode. Keep it while it is set */
    float matrix[16]; /* from the world to the light's clip space */
    int32_t zero_to_one, reversed_depth; /* as in a tarn_view; 0 */
    float bias;                          /* metres toward the sun; 0.01 */
} tarn_shadow_map;

/* tarn_shadow_map_defaults(), tarn_shadow_map_table() */
TARN_DECLARE_DEFAULTS(tarn_shadow_map, tarn_shadow_map)

/* NULL, or a texture of 0, sets none. On water, a `sunlight` among the inputs comes first. */
TARN_API tarn_status tarn_context_set_shadow_map(tarn_context *context, const tarn_shadow_map *map);

#ifdef __cplusplus
}
#endif

#endif
