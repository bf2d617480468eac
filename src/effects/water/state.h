/* The water's state, shared by its files. */
#ifndef TARN_EFFECTS_WATER_STATE_H
#define TARN_EFFECTS_WATER_STATE_H

#include "core/clock.h"
#include "core/error.h"
#include "core/numeric.h"
#include "core/random.h"
#include "effects/rest.h"
#include "effects/water/wind.h"
#include "geometry/grid_mesh.h"
#include "geometry/matrix.h"
#include "geometry/obstacles.h"
#include "render/textures.h"
#include "solve/screened.h"
#include "solve/sum.h"

#include <tarn/water_bodies.h>

#define MAX_DISTURBANCES 4096 /* between two steps */
#define MAX_HEIGHT 1e4f       /* metres, of the bed and of the surface */
#define MIN_RADIUS 1.5f       /* cells: the grid cannot resolve a narrower ring */
#define WATER_DENSITY 1000.0f
#define MAX_BODY_SPEED 1e4f /* m/s, and rad/s */
#define MAX_RAINDROPS 256
#define MAX_LANDINGS 32 /* of spray, that make rings in one step */
#define DISTURBANCE_BATCH 32

/* A drop or a stroke, as water/displacement.glsl reads it. */
typedef struct disturbance {
    float place[4], push[4];
} disturbance;

/* What only the ripples model has. Its state is in water/ripples/grid.glsl. */
typedef struct water_ripples {
    gpu_field openings; /* from the solid map */
    gpu_program *advect, *sum_heights, *propagate, *find_openings, *shift;
} water_ripples;

/* What only the shallow and the dispersive model have. Their state is in water/shallow/grid.glsl.
 */
typedef struct water_shallow {
    gpu_pair bed, foam, dye;
    gpu_field flux, drive;
    gpu_field flow; /* see water/shallow/compute_surface.glsl */
    gpu_program *move_water, *find_drive, *accelerate, *sum_gain, *drift_state;
    gpu_program *transport[2], *drift[2], *shift[2]; /* of four channels, and of one */
    gpu_program *lay_bed, *settle, *add_dye, *add_inflows, *mix_dyes;
    bool has_dye;
    bool is_started; /* the drive has been found for this state */

    /* With dispersion: the smoothed head, in the solver, and that of the substep before. */
    screened_solver solver;
    gpu_field smoothed_before, guess;
    gpu_program *prepare_dispersion;
    bool is_smoothed; /* the two are up to date */
} water_shallow;

/* The surface and the flow, at a time other than the present: see interpolate.c. */
typedef struct water_history {
    gpu_field earlier[2], between[2];
    gpu_program *mix;
    bool has_earlier, is_between;
    float shift[2]; /* cells by which the domain has moved since `earlier` */
} water_history;

/* The simulated height field. It is empty while `ripples` is off. */
typedef struct water_grid {
    gpu_pool pool;
    gpu_pair state;
    gpu_field surface; /* slopes, height and foam, for drawing */
    gpu_field dimples;
    gpu_pair high_water;
    solid_map solid;
    field_sum total;
    rest_monitor rest;
    gpu_program *disturb, *compute_surface, *dry;
    water_history history;
    water_ripples ripples;
    water_shallow shallow;
} water_grid;

/* The bed as it was last set, and bounds on the water over it, from which the substeps follow. */
typedef struct water_terrain {
    gpu_pool pool;
    gpu_field map;               /* in metres; it has no texture if the floor is flat */
    double corner[2], extent[2]; /* of the map, in the domain; an extent of 0 is the domain's */
    float lowest, highest;       /* of the map */

    bool has_run, is_dug; /* since the last reset */
    float dug;            /* the most that digging may have lowered the bed, or raised it */
    float raised;         /* the most that the level is thought to stand above rest */
    float fall;           /* from the highest water to the lowest, after a write or a spring */
} water_terrain;

typedef struct water_caustics {
    gpu_pool pool;
    gpu_mesh mesh;
    gpu_field gathered, downsampled, light;
    gpu_program *downsample;
} water_caustics;

typedef struct water_mesh {
    gpu_pool pool;
    gpu_mesh mesh;
} water_mesh;

typedef struct water_programs {
    gpu_program *surface[2]; /* from above, and from below */
    gpu_program *underwater, *gather, *tint, *probe;
} water_programs;

/* What the host has asked for, beyond the parameters. */
typedef struct water_uses {
    bool obstacles, probes, bodies;
} water_uses;

/* The pressure of hulls on water that has a bed: see water/wake.frag. */
typedef struct water_wakes {
    gpu_pool pool;
    gpu_field splats, pressure;
    gpu_program *program;
    int count;    /* of the splats */
    vec3s anchor; /* in the world: the splats are placed from it */
} water_wakes;

/* Each of these is NULL until it is needed. */
typedef struct water_probes water_probes;
typedef struct water_bodies water_bodies;
typedef struct water_spray water_spray;

struct tarn_water {
    tarn_context *context;
    tarn_water_params params;
    double time;
    draw_time shown;
    bool is_interpolated; /* ever */
    bool is_following;
    double followed[2]; /* metres that tarn_water_recenter has moved the domain along its axes */

    water_grid grid;
    water_terrain terrain;
    water_caustics caustics;
    water_mesh mesh;
    water_programs programs;
    owned_field normal_map, foam_pattern;
    wind_sea wind;
    wind_maps wind_maps;

    water_uses uses;
    bool has_changed; /* since the last step: what the bodies lie in, on or against */
    water_wakes wakes;
    water_probes *probes;
    water_bodies *bodies;
    water_spray *spray;

    tarn_spring springs[TARN_WATER_MAX_SPRINGS];
    int spring_count;
    tarn_parcel inflows[TARN_WATER_MAX_PARCELS];
    int inflow_count;
    obstacle_list obstacles;
    disturbance disturbances[MAX_DISTURBANCES + MAX_RAINDROPS + TARN_MAX_OBSTACLES +
                             2 * TARN_WATER_MAX_BODIES + MAX_LANDINGS + TARN_WATER_MAX_PARCELS];
    int disturbance_count;
    random_stream rain;
    double raindrops_due; /* drops */
};

static inline bool grid_has_solids(const water_grid *grid)
{
    return grid->solid.cells.now.texture != 0;
}

/* Whether it is simulated by the shallow or the dispersive model. */
static inline bool water_has_bed(const tarn_water_params *params)
{
    return params->ripples && params->model != TARN_WATER_RIPPLES;
}

static inline float water_cell_size(const tarn_water_params *params, int axis)
{
    return params->size[axis] / (float)params->grid[axis];
}

/* A radius, widened to what the grid can resolve. */
static inline float resolved_radius(const tarn_water_params *params, float radius)
{
    return fmaxf(radius,
                 MIN_RADIUS * fmaxf(water_cell_size(params, 0), water_cell_size(params, 1)));
}

/* Left, right, bottom and top are 0 to 3. */
static inline int32_t water_edge(const tarn_water_params *params, int side)
{
    return (const int32_t[]){params->left, params->right, params->bottom, params->top}[side];
}

/* The domain's x or y axis, in the world. */
static inline vec3s water_axis(const tarn_water_params *params, int axis)
{
    float angle = wrapped_radians(params->rotation_degrees);
    return axis == 0 ? point3(cosf(angle), 0, -sinf(angle)) : point3(-sinf(angle), 0, -cosf(angle));
}

static inline vec2s water_to_domain(const tarn_water_params *params, vec3s position)
{
    vec3s offset = glms_vec3_sub(position, vector_load(params->origin));
    return (vec2s){{glms_vec3_dot(offset, water_axis(params, 0)),
                    glms_vec3_dot(offset, water_axis(params, 1))}};
}

/* A vector of the domain's, in the world. */
static inline vec3s water_direction(const tarn_water_params *params, const float vector[2])
{
    return glms_vec3_muladds(water_axis(params, 0), vector[0],
                             glms_vec3_scale(water_axis(params, 1), vector[1]));
}

static inline vec3s water_to_world(const tarn_water_params *params, const float point[2])
{
    return glms_vec3_add(vector_load(params->origin), water_direction(params, point));
}

static inline void water_wake(tarn_water *water)
{
    rest_wake(&water->grid.rest);
    water->has_changed = true;
}

static inline void water_clear_history(tarn_water *water)
{
    water->shown = (draw_time){0};
    water->grid.history.has_earlier = water->grid.history.is_between = false;
    water->wind_maps.is_current = false;
}

static inline double water_shown_time(const tarn_water *water)
{
    return water->time - water->shown.lag;
}

static inline uint32_t water_shown_surface(const water_grid *grid)
{
    return (grid->history.is_between ? grid->history.between[0] : grid->surface).texture;
}

static inline uint32_t water_shown_flow(const water_grid *grid)
{
    return (grid->history.is_between ? grid->history.between[1] : grid->shallow.flow).texture;
}

/* Whether the bed may be other than the flat floor. */
static inline bool water_has_terrain(const tarn_water *water)
{
    return water_has_bed(&water->params) && (water->terrain.map.texture || water->terrain.is_dug);
}

#define WATER_GRID_INPUTS(water)                                      \
    GPU_FIELD("state", (water)->grid.state.now),                      \
        GPU_FIELD("solid", (water)->grid.solid.cells.now),            \
        GPU_ARRAY("grid", (water)->params.grid, 2),                   \
        GPU_FLOATS("cell_size", water_cell_size(&(water)->params, 0), \
                   water_cell_size(&(water)->params, 1))

#endif
