/* Small holes are capped, and a flood of the voxelised model chooses the space that holds liquid.
 * If that is the inside of a closed shell, the shell is the hollow's surface. Otherwise the space
 * is contoured. */
#include "geometry/mesh/hollow.h"

#include "core/error.h"
#include "core/numeric.h"
#include "geometry/mesh/basins.h"
#include "geometry/mesh/holes.h"

#include <stdlib.h>

#define MAX_HOLE_WIDTH 0.5f /* of the model's width; a wider one is a mouth */
#define MIN_THICKNESS 1e-4f /* of the model's length */
#define MIN_VOLUME 1e-12
#define MIN_CHAMBER 0.2 /* of the hollow's volume, for a separate shell to hold liquid too */

typedef enum shell_role {
    ROLE_GLASS,
    ROLE_CONTENTS, /* a modelled liquid, which is left out */
    ROLE_CHAMBER,  /* it bounds the hollow from outside */
    ROLE_OBSTACLE  /* it bounds the hollow from inside */
} shell_role;

typedef struct model_parts {
    indexed_mesh mesh;
    int wall_count; /* the triangles after these are caps */
    mesh_shells shells;
    uint8_t *roles; /* a shell_role for each shell */
    int largest;    /* shell, by area */
    voxel_grid grid;
    basin basin;
} model_parts;

static shell_role role_of(const model_parts *model, int triangle)
{
    return model->roles[model->shells.of_triangle[triangle]];
}

static bool is_within(aabb inner, aabb outer, float slack)
{
    return glms_vec3_min(glms_vec3_minv(glms_vec3_sub(inner.min, outer.min),
                                        glms_vec3_sub(outer.max, inner.max))) >=
           -slack * aabb_width(outer);
}

static bool are_apart(aabb a, aabb b)
{
    return glms_vec3_min(
               glms_vec3_sub(glms_vec3_minv(a.max, b.max), glms_vec3_maxv(a.min, b.min))) <= 0;
}

static bool flood_model(model_parts *model)
{
    tarn_voxels_free(&model->grid);
    if (!tarn_voxels_create(tarn_mesh_bounds(&model->mesh), tarn_mesh_area(&model->mesh),
                            &model->grid))
        return false;
    for (int i = 0; i < model->mesh.triangle_count; i++) {
        if (role_of(model, i) == ROLE_CONTENTS)
            continue;
        tarn_voxels_add_triangle(&model->grid, &model->mesh, i);
        for (int edge = 3 * i; i < model->wall_count && edge < 3 * i + 3; edge++) {
            if (model->shells.edge_kinds[edge] == EDGE_BOUNDARY)
                tarn_voxels_seal_edge(&model->grid, &model->mesh, edge);
        }
    }
    free(model->basin.inside);
    model->basin.inside = NULL;
    return tarn_basin_find(&model->grid, &model->basin);
}

static float top_of(aabb box, vec3s up)
{
    return fmaxf(glms_vec3_dot(box.min, up), glms_vec3_dot(box.max, up));
}

/* A modelled liquid, or just its surface, spans the vessel, has a top, and leaves room above it. An
 * inner wall is open at the top, or reaches the vessel's top, or faces the other way. */
static bool is_contents(const mesh_shell *shell, const mesh_shell *vessel, const basin *found)
{
    vec3s up = direction_vector(found->up);
    int axis = found->up / 2;
    vec3s size = aabb_size(shell->bounds);
    vec3s vessel_size = aabb_size(vessel->bounds);
    float width = fminf(size.raw[(axis + 1) % 3], size.raw[(axis + 2) % 3]);
    float vessel_width = fminf(vessel_size.raw[(axis + 1) % 3], vessel_size.raw[(axis + 2) % 3]);
    float height = vessel_size.raw[axis];
    float top = top_of(shell->bounds, up);
    float headroom = top_of(vessel->bounds, up) - top;
    bool is_open_cup = shell->open_edges > 0 && size.raw[axis] > 0.05f * height &&
                       top - top_of(shell->open_bounds, up) < 0.02f * height;
    bool is_cavity =
        !found->has_cup && shell->open_edges == 0 && shell->was_inward != vessel->was_inward;
    return is_within(shell->bounds, vessel->bounds, 0.02f) && width > 0.4f * vessel_width &&
           headroom > fminf(vessel_width - width, 0.15f * height) + 0.02f * height &&
           headroom < 0.85f * height && !is_open_cup && !is_cavity;
}

/* Returns whether there are any. */
static bool mark_contents(model_parts *model)
{
    bool has_contents = false;
    for (int i = 0; i < model->shells.count; i++) {
        if (is_contents(&model->shells.all[i], &model->shells.all[model->largest], &model->basin)) {
            model->roles[i] = ROLE_CONTENTS;
            has_contents = true;
        }
    }
    return has_contents;
}

/* The shell that the basin is inside for most of its wetted area, or -1. It is a majority vote
 * (Boyer and Moore 1991), and then a count. A face that looks into the basin votes for no shell. */
static int find_enclosing_shell(const model_parts *model)
{
    const voxel_grid *grid = &model->grid;
    int leader = -1;
    int lead = 0;
    for (int pass = 0; pass < 2; pass++) {
        lead = 0;
        for (int i = 0; i < grid->node_count * GRID_DIRECTIONS; i++) {
            int node = i / GRID_DIRECTIONS;
            int direction = i % GRID_DIRECTIONS;
            if (!model->basin.inside[node] || !voxel_is_blocked(grid, node, direction))
                continue;
            int triangle = grid->crossings[node][direction].triangle;
            bool faces_away =
                glms_vec3_dot(mesh_normal(&model->mesh, triangle), direction_vector(direction)) > 0;
            int vote = faces_away ? model->shells.of_triangle[triangle] : -1;
            leader = pass == 0 && lead == 0 ? vote : leader;
            lead += vote == leader ? 1 : -1;
        }
    }
    return lead > 0 ? leader : -1;
}

/* Closed shells beside the first one hold liquid too. Those in it that face the other way are
 * solid. */
static void mark_chambers(model_parts *model, int first)
{
    const mesh_shell *chamber = &model->shells.all[first];
    for (int i = 0; i < model->shells.count; i++) {
        const mesh_shell *shell = &model->shells.all[i];
        if (shell->open_edges > 0 || model->roles[i] == ROLE_CONTENTS)
            continue;
        if (i == first || (are_apart(shell->bounds, chamber->bounds) &&
                           shell->volume > MIN_CHAMBER * chamber->volume))
            model->roles[i] = ROLE_CHAMBER;
        else if (shell->was_inward != chamber->was_inward &&
                 is_within(shell->bounds, chamber->bounds, 0))
            model->roles[i] = ROLE_OBSTACLE;
    }
}

/* A mesh with the model's points, and room for its triangles. */
static bool copy_points(const model_parts *model, indexed_mesh *out)
{
    if (!tarn_mesh_reserve(out, model->mesh.point_count, model->mesh.triangle_count))
        return false;
    out->point_count = model->mesh.point_count;
    memcpy(out->points, model->mesh.points, (size_t)out->point_count * sizeof *out->points);
    return true;
}

static bool copy_chambers(const model_parts *model, contour *out)
{
    if (!copy_points(model, &out->mesh))
        return false;
    for (int i = 0; i < model->mesh.triangle_count; i++) {
        const int *corners = model->mesh.triangles[i];
        bool flips = role_of(model, i) == ROLE_OBSTACLE;
        if (flips || role_of(model, i) == ROLE_CHAMBER)
            mesh_add_triangle(&out->mesh, corners[0], corners[1 + flips], corners[2 - flips]);
        if (i < model->wall_count)
            out->wall_count = out->mesh.triangle_count;
    }
    return true;
}

static bool contour_basin(const model_parts *model, contour *out)
{
    shaded_mesh shaded;
    bool ok =
        tarn_shaded_mesh_build(&model->mesh, NULL, GLMS_VEC3_ZERO, &shaded) &&
        tarn_contour_build(&model->grid, model->basin.inside, &shaded, model->wall_count, out);
    tarn_shaded_mesh_free(&shaded);
    return ok;
}

/* An inner wall is left out, because it is drawn as the hollow's surface. */
static bool copy_glass(const model_parts *model, hollow *out)
{
    out->is_boundary = calloc(3 * (size_t)model->wall_count, sizeof *out->is_boundary);
    if (!out->is_boundary || !copy_points(model, &out->glass))
        return false;
    for (int i = 0; i < model->wall_count; i++) {
        shell_role role = role_of(model, i);
        if (role == ROLE_CONTENTS || (role != ROLE_GLASS && !out->is_single_wall))
            continue;
        for (int k = 0; k < 3; k++)
            out->is_boundary[3 * out->glass.triangle_count + k] =
                model->shells.edge_kinds[3 * i + k] == EDGE_BOUNDARY;
        const int *corners = model->mesh.triangles[i];
        mesh_add_triangle(&out->glass, corners[0], corners[1], corners[2]);
    }
    return true;
}

static bool is_inner_wall(const model_parts *model, int shell)
{
    return shell != model->largest && is_within(model->shells.all[shell].bounds,
                                                model->shells.all[model->largest].bounds, 0.02f);
}

/* Leaves the surface empty if nothing holds liquid. */
static bool extract_hollow(model_parts *model, hollow *out)
{
    bool is_found = model->basin.node_count > 0;
    /* A closed coil of thin tube is too fine for the grid, and holds liquid none the less. */
    int enclosing = is_found ? find_enclosing_shell(model) : model->largest;
    const mesh_shell *shell = &model->shells.all[max_int(enclosing, 0)];
    bool is_exact = enclosing >= 0 && shell->open_edges == 0 && shell->volume > MIN_VOLUME &&
                    (model->basin.is_sealed || !is_found);
    if (!is_exact && !is_found)
        return true;
    out->is_cup = is_found && !model->basin.is_sealed;
    out->up = out->is_cup ? model->basin.up : DIRECTION_PLUS_Y;
    out->is_single_wall = enclosing >= 0 && !is_inner_wall(model, enclosing);
    if (!is_exact)
        return contour_basin(model, &out->surface) && copy_glass(model, out);

    mark_chambers(model, enclosing);
    if (!copy_chambers(model, &out->surface))
        return false;
    bool is_whole_model = out->surface.wall_count == model->mesh.triangle_count;
    return is_whole_model || copy_glass(model, out);
}

static bool analyse(model_parts *model, hollow *out)
{
    aabb bounds = tarn_mesh_bounds(&model->mesh);
    vec3s size = aabb_size(bounds);
    if (model->mesh.triangle_count == 0 ||
        glms_vec3_min(size) <= MIN_THICKNESS * glms_vec3_max(size) ||
        size.x * size.y * size.z < MIN_VOLUME)
        return true;
    model->wall_count = model->mesh.triangle_count;
    if (!tarn_shells_find(&model->mesh, &model->shells) ||
        !tarn_cap_holes(&model->mesh, &model->shells, MAX_HOLE_WIDTH * aabb_width(bounds)))
        return false;
    for (int i = 0; i < model->shells.count; i++) {
        if (model->shells.all[i].area > model->shells.all[model->largest].area)
            model->largest = i;
    }
    model->roles = calloc((size_t)model->shells.count, 1);
    return model->roles && flood_model(model) && (!mark_contents(model) || flood_model(model)) &&
           extract_hollow(model, out);
}

tarn_status tarn_hollow_find(mesh_arrays model, hollow *out, tarn_error *error)
{
    model_parts parts = {0};
    *out = (hollow){0};
    bool ok = tarn_mesh_weld(model, &parts.mesh) && analyse(&parts, out);
    tarn_mesh_free(&parts.mesh);
    tarn_shells_free(&parts.shells);
    tarn_voxels_free(&parts.grid);
    free(parts.roles);
    free(parts.basin.inside);
    if (!ok)
        return tarn_fail(error, TARN_ERROR_MEMORY, "no memory for %d triangles",
                         model.triangle_count);
    if (out->surface.mesh.triangle_count == 0)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the mesh holds no liquid: it encloses no volume, and is not a cup along "
                         "any axis; give it a floor and walls");
    return TARN_OK;
}

void tarn_hollow_free(hollow *found)
{
    tarn_mesh_free(&found->surface.mesh);
    tarn_mesh_free(&found->glass);
    free(found->surface.normals);
    free(found->is_boundary);
    *found = (hollow){0};
}
