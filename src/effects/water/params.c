/* The water's parameter tables. */
#include "effects/water/params.h"
#include "core/table.h"
#include "effects/water/state.h"
#include "render/lighting.h"

static const char *const MODES[] = {"refractive", "reflective", "simple", NULL};
static const char *const DYE_MODES[] = {"absorb", "add", NULL};

static const char *const MODELS[] = {"ripples", "shallow", "dispersive", NULL};
static const char *const EDGES[] = {"wall", "open", "periodic", NULL};

#define PARAMS tarn_water_params
/* clang-format off */
static const tarn_param WATER_ROWS[] = {
    {PARAM_CHOICE(mode, TARN_WATER_REFRACTIVE, MODES,
        "What the surface shows: a reflection and a refraction; a reflection over a colour; or colours alone.")},
    {PARAM(FLOAT, size), {2, 1}, {1e-4, 1e6}, {0.5, 10}, "m", "The domain's size, along x and y."},
    {PARAM(FLOAT, origin), {0, 0, 0}, {-MAX_POSITION, MAX_POSITION}, {-10, 10}, "m",
        "The domain's bottom left, at rest, in the world."},
    {PARAM(FLOAT, depth), {0.35}, {1e-4, 1e4}, {0.1, 2}, "m",
        "How deep the water is, where there is no bed."},

    {PARAM_BOOL(ripples, 1, "Simulates a height field, which dimples and foam need too.")},
    {PARAM(INT, grid), {512, 256}, {4, 8192}, {64, 1024}, "cells",
        "The height field's grid. A finer one has shorter waves, and is slower."},
    {PARAM(FLOAT, wave_speed), {0.4}, {0, 100}, {0.1, 2}, "m/s", "How fast a ring spreads, if the model is ripples."},
    {PARAM(FLOAT, wave_damping), {0.5}, {0, 1000}, {0, 4}, "1/s", "How fast ripples die away."},
    {PARAM(FLOAT, rainfall), {0}, {0, 10000}, {0, 50}, "1/m²s",
        "How many raindrops land at random and make rings."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "", "Chooses where the rain lands."},
    {PARAM_BOOL(flow, 1, "Lets the fluid's current carry the ripples, the foam and the bumps.")},
    {PARAM(FLOAT, dimples), {1}, {0, 10}, {0, 3}, "",
        "How far the fluid's vortices pull the surface down."},
    {PARAM(FLOAT, foam), {1}, {0, 100}, {0, 4}, "", "How much foam churning water makes."},
    {PARAM(FLOAT, foam_time), {1.4}, {0.01, 1000}, {0.2, 4}, "s",
        "How long foam lasts: it falls to 1/e in this time."},

    {PARAM(FLOAT, bump_strength), {0.15}, {0, 10}, {0, 1}, "",
        "The strength of the bumps: fine waves that a normal map draws, and that are not simulated."},
    {PARAM(FLOAT, first_bump_size), {1.1}, {1e-4, 1e6}, {0.2, 4}, "m",
        "The size of the tile in the first of the two layers of bumps."},
    {PARAM(FLOAT, first_bump_velocity), {0.05, 0.025}, {-100, 100}, {-0.3, 0.3}, "m/s",
        "The velocity at which the first layer of bumps scrolls."},
    {PARAM(FLOAT, second_bump_size), {0.67}, {1e-4, 1e6}, {0.2, 4}, "m",
        "The size of the tile in the second layer of bumps."},
    {PARAM(FLOAT, second_bump_velocity), {-0.035, 0.04}, {-100, 100}, {-0.3, 0.3}, "m/s",
        "The velocity at which the second layer of bumps scrolls."},

    {PARAM(FLOAT, refractive_index), {1.333}, {1, 4}, {1, 2}, "",
        "How strongly the surface bends and reflects light. Water is 1.333."},
    {PARAM(FLOAT, reflection_shift), {1}, {0, 100}, {0, 3}, "",
        "How far bumps move the reflection; 1 is true to life."},
    {PARAM(FLOAT, refraction_shift), {1}, {0, 100}, {0, 3}, "",
        "How far bumps move the refraction; 1 is true to life."},
    {PARAM_COLOR(tint, 1, 1, 1, "Multiplies the colour of what is seen through the water.")},
    {PARAM(FLOAT, absorption), {0.34, 0.0565, 0.00922}, {0, 10000}, {0, 4}, "1/m",
        "How fast the water absorbs red, green and blue light. The default is pure water (Pope and Fry 1997)."},
    {PARAM(FLOAT, turbidity), {0.1}, {0, 10000}, {0, 4}, "1/m",
        "How murky it is: the rate at which `water_color` hides the floor."},
    {PARAM(FLOAT, shore_softness), {0.01}, {0, 1000}, {0, 0.2}, "m",
        "The depth over which the surface fades in at a shore. 0 gives a hard edge."},
    {PARAM_COLOR(water_color, 0.05, 0.42, 0.5, "The colour of deep water, in white light.")},
    {PARAM_COLOR(horizon_color, 0.72, 0.84, 0.95,
        "The colour that the simple mode reflects toward the horizon.")},
    {PARAM_COLOR(rim_color, 0.75, 0.88, 1, "The colour of the rim light, which is added at grazing angles.")},
    {PARAM(FLOAT, rim_strength), {0.08}, {0, 100}, {0, 2}, "", "The brightness of the rim light."},
    {PARAM(FLOAT, rim_power), {4}, {0.1, 100}, {1, 8}, "",
        "How closely the rim light keeps to the horizon. More makes it narrower."},
    {PARAM_COLOR(fog_color, 0.8, 0.87, 0.94, "The colour that far water fades to.")},
    {PARAM(FLOAT, fog_density), {0.003}, {0, 1000}, {0, 0.3}, "1/m",
        "How fast far water fades into `fog_color`."},

    LIGHT_ROWS,
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "",
        "The brightness of the sun's highlight on the water."},
    {PARAM(FLOAT, roughness), {0.008}, {0.002, 1}, {0.005, 0.3}, "",
        "How rough the surface is below the size of a pixel, which widens the sun's highlight."},

    {PARAM_CHOICE(dye_mode, TARN_DYE_ABSORB, DYE_MODES,
        "How dye is drawn: it hangs in the water and absorbs light, or is added over it.")},
    {PARAM(FLOAT, dye_strength), {1}, {0, 1000}, {0, 4}, "",
        "Multiplies the amount of dye that is drawn. 0 hides it."},
    {PARAM(FLOAT, dye_scale), {1, 1}, {-1e4, 1e4}, {0.25, 4}, "",
        "Scales the coordinates at which the dye is read: uv × `dye_scale` + `dye_offset`."},
    {PARAM(FLOAT, dye_offset), {0, 0}, {-1e4, 1e4}, {-1, 1}, "",
        "Shifts the coordinates at which the dye is read."},
    {PARAM(FLOAT, dye_depth), {0.05}, {0, 1e4}, {0, 0.3}, "m", "How deep dense dye hangs."},

    {PARAM_BOOL(caustics, 1, "Gathers the sunlight that the surface bends onto the floor.")},
    {PARAM(INT, caustics_grid), {768, 384}, {8, 4096}, {128, 2048}, "texels",
        "The size of the caustics' texture. A finer one is sharper, and slower."},
    {PARAM_BOOL(reserve_obstacles, 0,
        "Prepares for obstacles even with none, so that adding them neither compiles nor allocates.")},
    {PARAM_BOOL(sleep, 1, "Lets it sleep at rest, when it costs almost nothing until the next input.")},
    {PARAM(FLOAT, sleep_height), {0}, {0, 1000}, {0, 0.001}, "m",
        "The height below which ripples count as at rest. 0 means a millionth of their peak since the last "
        "input."},

    {PARAM_CHOICE(model, TARN_WATER_RIPPLES, MODELS,
        "How it moves. Ripples is a level pool with one wave speed, shallow flows over a bed, and dispersive "
        "also gives each wavelength its true speed.")},
    {PARAM(FLOAT, friction), {0.02}, {0, 1}, {0, 0.1}, "s/m^(1/3)",
        "How much the bed slows the flow, as Manning's n."},
    {PARAM(FLOAT, surface_tension), {0.073}, {0, 10}, {0, 0.2}, "N/m",
        "How much surface tension speeds up waves that are shorter than a few centimetres. The default is "
        "water's."},
    {PARAM(FLOAT, max_speed), {0}, {0, 1000}, {0, 5}, "m/s",
        "The fastest flow that the substeps allow for. 0 estimates it from how far the water can fall."},
    {PARAM(FLOAT, precipitation), {0}, {0, 100000}, {0, 200}, "mm/h",
        "Rain that adds water, on dry land too. `rainfall` makes its rings."},
    {PARAM(FLOAT, dye_fade), {0}, {0, 1000}, {0, 1}, "1/s", "How fast the water's own dye fades."},
    {PARAM(FLOAT, sponge), {0.125}, {0, 0.5}, {0, 0.3}, "",
        "The share of the domain, along an open edge, in which waves are absorbed."},
    {PARAM_CHOICE(left, TARN_WATER_EDGE_WALL, EDGES,
        "What the water meets at x = 0: a wall reflects waves, and an open edge lets them and rivers out.")},
    {PARAM_CHOICE(right, TARN_WATER_EDGE_WALL, EDGES, "What the water meets at the edge of greatest x.")},
    {PARAM_CHOICE(bottom, TARN_WATER_EDGE_WALL, EDGES, "What the water meets at y = 0.")},
    {PARAM_CHOICE(top, TARN_WATER_EDGE_WALL, EDGES, "What the water meets at the edge of greatest y.")},
    {PARAM(FLOAT, rotation_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far the domain is turned about its origin, anticlockwise from above."},

    {PARAM(FLOAT, wind_speed), {0}, {0, 60}, {0, 15}, "m/s",
        "The speed of the wind 10 m up, which raises waves."},
    {PARAM(FLOAT, wind_direction_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°",
        "Where the wind blows to: anticlockwise from above, from the world's x."},
    {PARAM(FLOAT, fetch), {500}, {1, 1e6}, {20, 5000}, "m",
        "The length of open water upwind. More gives longer and higher waves."},
    {PARAM(FLOAT, draw_distance), {0}, {0, MAX_POSITION}, {0, 2000}, "m",
        "How far from the domain's middle the surface is drawn, past the far plane too. 0 is the domain."},
    {PARAM(FLOAT, spray), {1}, {0, 100}, {0, 4}, "", "How much spray splashes and waterfalls throw."},
    {PARAM(INT, surface_resolution), {0}, {0, 2048}, {0, 512}, "",
        "The most cells along a side of the mesh that is drawn. Fewer are faster, and flatten small waves' "
        "outlines. 0 lets Tarn choose."},
    {PARAM_BOOL(underwater, 0,
        "Draws the surface from below too, and the fog under it, for a camera that dives.")},
    {PARAM(FLOAT, meniscus), {0}, {0, 1}, {0, 0.01}, "m",
        "The width of the surface's curve where it meets a wall or a body. It needs the refraction's depth."},
    {PARAM(FLOAT, dye_tendrils), {0}, {0, 1}, {0, 1}, "",
        "How much the dye gathers into threads as it sinks toward `dye_depth`."},
    {PARAM(FLOAT, drying_speed), {0}, {0, 1000}, {0, 0.02}, "m/s",
        "How fast the wet band that waves leave on a bank sinks back. 0 keeps no band."},
};
/* clang-format on */
DEFINE_TABLE(tarn_water_table, "water", WATER_ROWS)
#undef PARAMS

#define PARAMS tarn_drop
/* clang-format off */
static const tarn_param DROP_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m",
        "Where its centre is in the domain."},
    {PARAM(FLOAT, radius), {0.03}, {1e-6, 1e5}, {0.01, 0.2}, "m",
        "The radius of the hollow. One under a cell and a half is widened to that."},
    {PARAM(FLOAT, depth), {0.01}, {-100, 100}, {0, 0.05}, "m",
        "The depth of the hollow at its centre. Negative makes a heap."},
};
/* clang-format on */
DEFINE_TABLE(tarn_drop_table, "drop", DROP_ROWS)
#undef PARAMS

#define PARAMS tarn_water_bed
/* clang-format off */
static const tarn_param BED_ROWS[] = {
    {PARAM_OBJECT(texture, "The height map, in red. 0 gives the flat floor.")},
    {PARAM(INT, texture_size), {0, 0}, {0, 32768}, {0, 2048}, "texels", "The texture's width and height."},
    {PARAM(FLOAT, range), {0, 1}, {-MAX_HEIGHT, MAX_HEIGHT}, {-2, 2}, "m",
        "The heights above rest that 0 and 1 stand for."},
    {PARAM(FLOAT, corner), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {-10, 10}, "m",
        "Where the map's bottom left is in the domain."},
    {PARAM(FLOAT, size), {0, 0}, {0, MAX_POSITION}, {0, 100}, "m",
        "The size of the rectangle that the map covers. 0 is the domain's."},
};
/* clang-format on */
DEFINE_TABLE(tarn_water_bed_table, "bed", BED_ROWS)
#undef PARAMS

#define PARAMS tarn_spring
/* clang-format off */
static const tarn_param SPRING_ROWS[] = {
    {PARAM(FLOAT, position), {0, 0}, {-MAX_POSITION, MAX_POSITION}, {0, 2}, "m",
        "Where its centre is in the domain."},
    {PARAM(FLOAT, radius), {0.1}, {1e-6, 1e5}, {0.02, 0.5}, "m",
        "The radius over which it acts. One under a cell and a half is widened to that."},
    {PARAM(FLOAT, flow), {0.01}, {-1e6, 1e6}, {-0.5, 0.5}, "m³/s",
        "How much water it adds. Negative drains."},
    {PARAM_COLOR(color, 1, 1, 1, "The colour of its dye.")},
    {PARAM(FLOAT, dye), {0}, {0, 10000}, {0, 20}, "1/m",
        "How much dye its water holds, for each metre of depth."},
};
/* clang-format on */
DEFINE_TABLE(tarn_spring_table, "spring", SPRING_ROWS)
#undef PARAMS

static const char *const BODY_SHAPES[] = {"box", "sphere", "mesh", NULL};

#define PARAMS tarn_body
/* clang-format off */
static const tarn_param BODY_ROWS[] = {
    {PARAM_CHOICE(shape, TARN_BODY_BOX, BODY_SHAPES, "The shape of its hull.")},
    {PARAM(FLOAT, size), {0.2, 0.2, 0.2}, {1e-5, 2e4}, {0.02, 1}, "m", "The size of a box: x, up, and z."},
    {PARAM(FLOAT, radius), {0.1}, {1e-5, 2e4}, {0.02, 0.5}, "m", "The radius of a sphere."},
    {PARAM(INT, mesh), {0}, {0, TARN_WATER_MAX_MESHES - 1}, {0, TARN_WATER_MAX_MESHES - 1}, "",
        "The slot that holds its mesh."},
    {PARAM(FLOAT, density), {500}, {0, 1e5}, {50, 3000}, "kg/m³",
        "Its mass over the whole hull's volume. Water's is 1000. With 0, the water does not move it."},
    {PARAM(FLOAT, center_of_mass), {0, 0, 0}, {-1e4, 1e4}, {-0.3, 0.3}, "m",
        "How far its centre of mass is from the hull's centroid. Ballast lowers it."},
    {PARAM(FLOAT, drag), {1, 1, 1}, {0, 100}, {0, 2}, "",
        "Its drag coefficients, along its own axes. A boat's is about 0.1 along its keel."},
    {PARAM(FLOAT, damping), {0.3}, {0, 1000}, {0, 4}, "1/s",
        "The rate at which the water that it displaces slows it, however slowly it moves."},
    {PARAM(FLOAT, friction), {0.5}, {0, 10}, {0, 1}, "",
        "Its friction against the bed, walls and other bodies."},
    {PARAM(FLOAT, restitution), {0.2}, {0, 1}, {0, 1}, "", "The share of its speed that it keeps in a bounce."},
    {PARAM(FLOAT, wake), {1}, {0, 10}, {0, 2}, "",
        "How hard it pushes the water back, which makes its waves. 1 is true to life."},
    {PARAM_BOOL(collides, 1, "Lets it collide with other bodies.")},
    {PARAM_BOOL(keeps_water_out, 1, "Leaves the surface undrawn inside it.")},
    {PARAM_MATRIX(transform, "The matrix from its own frame to the world.")},
    {PARAM(FLOAT, velocity), {0, 0, 0}, {-MAX_BODY_SPEED, MAX_BODY_SPEED}, {-3, 3}, "m/s",
        "The velocity of its origin, in the world's axes."},
    {PARAM(FLOAT, angular_velocity), {0, 0, 0}, {-MAX_BODY_SPEED, MAX_BODY_SPEED}, {-10, 10}, "rad/s",
        "Its angular velocity, about the world's axes."},
};
/* clang-format on */
DEFINE_TABLE(tarn_body_table, "body", BODY_ROWS)
#undef PARAMS

#define PARAMS tarn_water_inputs
static const tarn_param INPUT_ROWS[] = {
    {PARAM_OBJECT(dye, "A fluid's dye, as linear colour times amount, and amount.")},
    {PARAM_OBJECT(velocity, "A fluid's staggered velocity.")},
    {PARAM_OBJECT(sunlight, "A texture over the domain: 1 in the sun and 0 in shadow.")},
    {PARAM_OBJECT(reflection, "What is above the water, mirrored.")},
    {PARAM_OBJECT(reflection_depth, "The reflection's depth texture.")},
    {PARAM_OBJECT(refraction, "What is under the water.")},
    {PARAM_OBJECT(refraction_depth, "The refraction's depth texture.")},
    {PARAM_MATRIX(reflection_matrix, "The matrix from the world to the reflection's clip space.")},
    {PARAM_MATRIX(refraction_matrix, "The matrix from the world to the refraction's clip space.")},
    {PARAM_CUBE_MAP(environment, "A cube map, which is reflected if there is no reflection.")},
    {PARAM_BOOL(srgb_encoded, 0,
                "Says that the pictures hold sRGB that sampling does not decode.")},
    {PARAM_OBJECT(mask, "A texture over the domain: no water is drawn where red is over 0.5.")},
};
DEFINE_TABLE(tarn_water_inputs_table, "water_inputs", INPUT_ROWS)

tarn_status tarn_water_import(const tarn_water_params *theirs, tarn_water_params *ours,
                              tarn_error *error)
{
    static const char *const NAMES[] = {"left", "right", "bottom", "top"};
    if (tarn_params_import(tarn_water_table(), theirs, ours, error))
        return TARN_ERROR_INVALID;
    for (int side = 0; side < 4; side++) {
        int32_t edge = water_edge(ours, side);
        if (edge != TARN_WATER_EDGE_WALL && ours->model == TARN_WATER_RIPPLES)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "water.%s is %s, which needs water.model = shallow or dispersive",
                             NAMES[side], EDGES[edge]);
        if (edge == TARN_WATER_EDGE_PERIODIC && water_edge(ours, side ^ 1) != edge)
            return tarn_fail(error, TARN_ERROR_INVALID,
                             "water.%s is periodic, so water.%s must be too", NAMES[side],
                             NAMES[side ^ 1]);
    }
    return TARN_OK;
}

tarn_status tarn_water_require_bed(const tarn_water *water, const char *what)
{
    if (water_has_bed(&water->params))
        return TARN_OK;
    return tarn_fail(tarn_gpu_error(water->context), TARN_ERROR_INVALID, "%s needs %s", what,
                     water->params.ripples ? "water.model = shallow or dispersive"
                                           : "water.ripples on");
}
