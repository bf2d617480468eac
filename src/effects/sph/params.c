/* The particle liquid's parameter tables. */
#include "core/table.h"
#include "render/lighting.h"

#include <tarn/sph.h>

static const char *const STYLES[] = {"surface", "particles", "traced", NULL};
static const char *const SHAPES[] = {"sphere", "box", "capsule", "mesh", "height_map", NULL};
static const char *const BLOCK_SHAPES[] = {"box", "cylinder", NULL};
static const char *const WALLS[] = {"closed", "floor", "none", NULL};
static const char *const BACKENDS[] = {"auto", "fragment", "compute", NULL};

/* clang-format off */
#define PLACE(member, x, y, z, help) PARAM(FLOAT, member), {x, y, z}, {-1e4, 1e4}, {0, 2}, "m", help
#define VELOCITY(y, help) PARAM(FLOAT, velocity), {0, y, 0}, {-1000, 1000}, {-5, 5}, "m/s", help
#define RADIUS(first, help) PARAM(FLOAT, radius), {first}, {1e-5, 1000}, {0.02, 1}, "m", help
#define COLOR PARAM_COLOR(color, 1, 1, 1, "The colour of its particles. White is clear.")

#define PARAMS tarn_sph_params
static const tarn_param SPH_ROWS[] = {
    {PARAM(FLOAT, tank), {1.6, 1, 0.6}, {1e-3, 1000}, {0.2, 15}, "m",
        "The tank's size, from its corner at the origin. With open walls, the box where most of the liquid is."},
    {PARAM(FLOAT, spacing), {0.025}, {1e-5, 10}, {0.005, 0.1}, "m",
        "The distance between particles at rest. Halving it makes 8 times as many, and 16 times the work."},
    {PARAM(INT, max_particles), {262144}, {1, TARN_SPH_MAX_PARTICLES}, {1000, 2000000}, "",
        "How many particles memory is taken for. A scene works it out."},
    {PARAM(INT, seed), {0}, {INT32_MIN, INT32_MAX}, {0, 100}, "",
        "Chooses the slight disorder of new particles."},

    {PARAM(FLOAT, gravity), {0, -9.81, 0}, {-1000, 1000}, {-10, 10}, "m/s²",
        "The acceleration of the liquid and of free bodies, in the world's axes."},
    {PARAM(FLOAT, density), {1000}, {1, 30000}, {500, 2000}, "kg/m³",
        "The liquid's density at rest, which decides what floats."},
    {PARAM(FLOAT, viscosity), {1e-6}, {0, 100}, {0, 0.05}, "m²/s",
        "How thick the liquid is, as a kinematic viscosity. Water is 1e-6, and honey 7e-3."},
    {PARAM(FLOAT, surface_tension), {0.072}, {0, 1000}, {0, 10}, "N/m",
        "How strongly the liquid pulls into drops and sheets. Water's, the default, shows only below a "
        "centimetre."},
    {PARAM(FLOAT, sound_speed), {18}, {0.01, 2000}, {5, 60}, "m/s",
        "How stiff the liquid is: more is less compressible, and slower to run. A scene works it out."},
    {PARAM(FLOAT, max_speed), {12}, {0.01, 2000}, {2, 40}, "m/s",
        "The speed limit, relative to the tank; a fast collider raises it. A scene works it out."},
    {PARAM(FLOAT, artificial_viscosity), {0.04}, {0, 1}, {0, 0.3}, "", "Damps particles that approach each other."},
    {PARAM(FLOAT, color_mixing), {0.6}, {0, 1000}, {0, 5}, "1/s", "How fast a particle takes its neighbours' colour."},
    {PARAM(FLOAT, foam), {1}, {0, 100}, {0, 3}, "", "How readily it makes foam and spray. 0 makes none."},
    {PARAM(FLOAT, foam_time), {0.9}, {0.01, 1000}, {0.2, 4}, "s",
        "How long foam lasts: it falls to 1/e in this time."},
    {PARAM(INT, max_substeps), {400}, {1, 100000}, {4, 400}, "",
        "The most substeps in 1/60 s. If stability asks for more, the liquid is made softer."},

    {PARAM_CHOICE(style, TARN_SPH_SURFACE, STYLES, 
        "How it is drawn: as a surface in screen space, as plain balls for debugging, or by tracing rays "
        "through voxels.")},
    {PARAM(FLOAT, smoothing), {2.2}, {0, 16}, {0, 6}, "spacings",
        "The radius of the filter that smooths the particles into a surface."},
    {PARAM(FLOAT, ripple_strength), {1}, {0, 10}, {0, 3}, "",
        "The strength of the fine ripples that are drawn where the liquid moves."},
    {PARAM(FLOAT, absorption), {1.6, 0.42, 0.26}, {0, 10000}, {0, 8}, "1/m",
        "How fast the liquid absorbs red, green and blue light."},
    {PARAM(FLOAT, color_depth), {0.15}, {1e-4, 1e4}, {0.02, 2}, "m",
        "The depth of liquid through which white takes a particle's colour. More makes it paler."},
    {PARAM(FLOAT, turbidity), {0.25}, {0, 1e4}, {0, 5}, "1/m", "How cloudy the liquid is."},
    {PARAM(FLOAT, refractive_index), {1.333}, {1, 4}, {1, 2}, "",
        "How strongly the liquid bends and reflects light. Water is 1.333."},
    {PARAM(FLOAT, highlight), {1}, {0, 100}, {0, 3}, "",
        "The brightness of the sun's highlight on the liquid."},
    LIGHT_ROWS,

    {PARAM_CHOICE(walls, TARN_WALLS_CLOSED, WALLS,
        "What holds the liquid in: all six sides of the tank, an endless floor, or nothing.")},
    {PARAM_CHOICE(backend, TARN_BACKEND_AUTO, BACKENDS,
        "Which shaders run the particles; auto is compute wherever there is any. It cannot change later.")},
    {PARAM(FLOAT, glass_thickness), {0}, {0, 100}, {0, 0.05}, "m", "The thickness of a closed tank's glass sides. 0 draws none."},
    {PARAM(FLOAT, condensation), {0}, {0, 1}, {0, 1}, "",
        "How thickly drops bead the tank's glass, in the traced style."},
    {PARAM(FLOAT, motion_blur), {1}, {0, 10}, {0, 4}, "",
        "Scales the length of the streaks that fast drops are drawn as."},
};
DEFINE_TABLE(tarn_sph_table, "sph", SPH_ROWS)
#undef PARAMS

#define PARAMS tarn_block
static const tarn_param BLOCK_ROWS[] = {
    {PLACE(min, 0, 0, 0, "One corner of the box, in the tank's frame.")},
    {PLACE(max, 0.4, 0.6, 0.6, "The box's opposite corner.")},
    {VELOCITY(0, "The velocity that its particles start with.")},
    {COLOR},
    {PARAM_CHOICE(shape, TARN_BLOCK_BOX, BLOCK_SHAPES,
        "Fills the whole box, or a cylinder that stands upright in it.")},
};
DEFINE_TABLE(tarn_block_table, "block", BLOCK_ROWS)
#undef PARAMS

#define PARAMS tarn_spout
static const tarn_param SPOUT_ROWS[] = {
    {PLACE(position, 0.8, 0.8, 0.3,
        "Where its mouth is, in the tank's frame. A scene's default is high over the tank's middle.")},
    {VELOCITY(-2, "The jet's velocity at the mouth.")},
    {RADIUS(0.06, "The jet's radius at the mouth.")},
    {COLOR},
    {PARAM(FLOAT, turbulence), {0}, {0, 0.5}, {0, 0.2}, "", "The speed of the eddies that break the jet up, as a share of the jet's speed."},
    {PARAM(FLOAT, aeration), {0}, {0, 1}, {0, 1}, "", "The foam that the jet starts with: 0 is clear, and 1 is white water."},
};
DEFINE_TABLE(tarn_spout_table, "spout", SPOUT_ROWS)
#undef PARAMS

#define PARAMS tarn_drain
static const tarn_param DRAIN_ROWS[] = {
    {PLACE(min, 0, 0, 0, "One corner of the box, in the tank's frame.")},
    {PLACE(max, 0.2, 0.05, 0.2, "The box's opposite corner.")},
};
DEFINE_TABLE(tarn_drain_table, "drain", DRAIN_ROWS)
#undef PARAMS

#define PARAMS tarn_push
static const tarn_param PUSH_ROWS[] = {
    {PLACE(position, 0.8, 0.1, 0.3, "Where its centre is, in the tank's frame.")},
    {VELOCITY(2, "The velocity that it drags the liquid toward.")},
    {RADIUS(0.2, "The distance beyond which it does nothing.")},
    {PARAM(FLOAT, rate), {30}, {0, 1e6}, {0, 100}, "1/s",
        "How fast the liquid at its centre takes that velocity."},
};
DEFINE_TABLE(tarn_push_table, "push", PUSH_ROWS)
#undef PARAMS

#define PARAMS tarn_collider
static const tarn_param COLLIDER_ROWS[] = {
    {PARAM_CHOICE(shape, TARN_COLLIDER_SPHERE, SHAPES, "The solid's shape. A capsule lies along its own y.")},
    {PLACE(position, 0.8, 0.1, 0.3, "Where its centre or its mesh's origin is, in the tank's frame.")},
    {PARAM(FLOAT, rotation_degrees), {0, 0, 0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far it is turned: about x, then y, then z."},
    {RADIUS(0.1, "The radius of a sphere or a capsule.")},
    {PARAM(FLOAT, length), {0.3}, {0, 1000}, {0, 2}, "m", "The length of a capsule's straight part."},
    {PARAM(FLOAT, size), {0.2, 0.2, 0.2}, {1e-5, 1000}, {0.05, 2}, "m", "The full extent of a box or a height map."},
    {VELOCITY(0, "Its velocity in the tank's frame.")},
    {PARAM(FLOAT, spin_degrees), {0, 0, 0}, {-1e5, 1e5}, {-360, 360}, "°/s",
        "Its angular velocity, as a vector along the axis that it turns about."},
    {PARAM(INT, mesh), {0}, {0, TARN_SPH_MAX_MESHES - 1}, {0, TARN_SPH_MAX_MESHES - 1}, "", "The slot that holds its mesh."},
    {PARAM(FLOAT, density), {0}, {0, 30000}, {0, 3000}, "kg/m³",
        "Above 0, makes it a free body that floats or sinks. Water's is 1000."},
    {PARAM(FLOAT, friction), {0.5}, {0, 10}, {0, 1.5}, "", "Coulomb's coefficient, where a free body touches another solid."},
    {PARAM_BOOL(measure_load, 0, "Sums the liquid's force and torque on it.")},
};
DEFINE_TABLE(tarn_collider_table, "collider", COLLIDER_ROWS)
#undef PARAMS

#define PARAMS tarn_sink
static const tarn_param SINK_ROWS[] = {
    {PARAM(FLOAT, origin), {0, 0, 0}, {-MAX_POSITION, MAX_POSITION}, {-10, 10}, "m",
        "Where its corner is in the world."},
    {PARAM(FLOAT, size), {1, 1}, {1e-4, 1e6}, {0.1, 10}, "m", "Its extent along x, and along -z."},
    {PARAM(FLOAT, rotation_degrees), {0}, {-1e6, 1e6}, {-180, 180}, "°",
        "How far it is turned about its origin, anticlockwise from above."},
    {PARAM_OBJECT(height_map,
        "A texture of metres above the origin. Without it, the sink is level.")},
    {PARAM(INT, height_channel), {0}, {0, 3}, {0, 3}, "", "Which of the height map's channels holds the height: 0 is red."},
};
DEFINE_TABLE(tarn_sink_table, "sink", SINK_ROWS)
#undef PARAMS

#define PARAMS tarn_sph_inputs
static const tarn_param INPUT_ROWS[] = {
    {PARAM_OBJECT(background, "A copy of the viewport so far.")},
    {PARAM_OBJECT(background_depth, "A copy of the viewport's depth.")},
    {PARAM_CUBE_MAP(environment, "A cube map to reflect.")},
    {PARAM_BOOL(srgb_encoded, 0, "Says that the pictures hold sRGB that sampling does not decode.")},
};
DEFINE_TABLE(tarn_sph_inputs_table, "sph_inputs", INPUT_ROWS)
/* clang-format on */
