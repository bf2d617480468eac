/* Floods the grid layer by layer, keeping its connected components in disjoint sets: the merge tree
 * of the height function. A component that joins the outside is a cup, which overflows at that
 * layer, and one that never does is sealed. Each of the six directions is tried as up. */
#include "geometry/mesh/basins.h"

#include "core/numeric.h"
#include "geometry/mesh/grouping.h"

#define OUTSIDE 0                 /* the first node of any sweep, and so the root of its set */
#define MIN_BASIN_FRACTION 0.015f /* of the grid, under which a basin is a dent or a detail */
#define CUP_BONUS 4.0f     /* lets a cup beat the solid around it, even in a heavy shot glass */
#define UPRIGHT_BONUS 1.5f /* for +y */
#define STEM_AREA 0.08f    /* of the widest layer of the bowl above it */
#define FLARE 4            /* times a stem's least area, where the foot and the bowl begin */

typedef struct candidate {
    float score;
    int seed, up;
    int spill_layer; /* the lowest that it does not reach */
} candidate;

/* Its arrays are indexed by the order in which nodes are flooded. */
typedef struct flood {
    const voxel_grid *grid;
    int up;
    int axes[3]; /* the two of a layer, and the vertical one */
    int steps[3];
    int *parents, *volumes, *areas;
    candidate cup, sealed;
} flood;

static int node_of(const flood *sweep, int column, int row, int layer)
{
    const int *strides = sweep->grid->strides;
    int height = sweep->up % 2 ? sweep->grid->counts[sweep->axes[2]] - 1 - layer : layer;
    return column * strides[sweep->axes[0]] + row * strides[sweep->axes[1]] +
           height * strides[sweep->axes[2]];
}

/* Volume over wetted area is a thickness. Its square ranks a cavity above a wall of any volume. */
static void consider(const flood *sweep, int root, int spill_layer, float bonus, candidate *best)
{
    float volume = (float)sweep->volumes[root];
    if (volume < MIN_BASIN_FRACTION * (float)sweep->grid->node_count)
        return;
    float score = bonus * volume * square(volume / (float)sweep->areas[root]);
    int seed = node_of(sweep, root % sweep->steps[1], root % sweep->steps[2] / sweep->steps[1],
                       root / sweep->steps[2]);
    if (score > best->score)
        *best = (candidate){score, seed, sweep->up, spill_layer};
}

/* The older root stays, so a root is one of its component's lowest nodes. */
static void join(flood *sweep, int a, int b, int layer)
{
    a = find_root(sweep->parents, a);
    b = find_root(sweep->parents, b);
    if (a == b)
        return;
    int root = min_int(a, b);
    int child = max_int(a, b);
    if (root == OUTSIDE && child < layer * sweep->steps[2])
        consider(sweep, child, layer,
                 CUP_BONUS * (sweep->up == DIRECTION_PLUS_Y ? UPRIGHT_BONUS : 1), &sweep->cup);
    sweep->parents[child] = root;
    sweep->volumes[root] += sweep->volumes[child];
    sweep->areas[root] += sweep->areas[child];
}

static void flood_layer(flood *sweep, int layer)
{
    const voxel_grid *grid = sweep->grid;
    const int backward[] = {2 * sweep->axes[0] + 1, 2 * sweep->axes[1] + 1, sweep->up ^ 1};
    int index = layer * sweep->steps[2];
    for (int row = 0; row < grid->counts[sweep->axes[1]]; row++) {
        for (int column = 0; column < grid->counts[sweep->axes[0]]; column++, index++) {
            int node = node_of(sweep, column, row, layer);
            sweep->parents[index] = index;
            sweep->volumes[index] = 1;
            sweep->areas[index] = 0;
            for (unsigned bits = grid->blocked[node]; bits; bits &= bits - 1)
                sweep->areas[index]++;
            const int coordinates[] = {column, row, layer};
            for (int k = 0; k < 3; k++) {
                if (coordinates[k] > 0 && !voxel_is_blocked(grid, node, backward[k]))
                    join(sweep, index, index - sweep->steps[k], layer);
            }
        }
    }
}

static void flood_grid(flood *sweep, int up)
{
    const int *counts = sweep->grid->counts;
    sweep->up = up;
    sweep->axes[0] = up / 2 == 0;
    sweep->axes[1] = up / 2 == 2 ? 1 : 2;
    sweep->axes[2] = up / 2;
    sweep->steps[0] = 1;
    sweep->steps[1] = counts[sweep->axes[0]];
    sweep->steps[2] = counts[sweep->axes[0]] * counts[sweep->axes[1]];
    for (int layer = 0; layer < counts[up / 2]; layer++)
        flood_layer(sweep, layer);
    for (int index = OUTSIDE + 1; up == DIRECTION_PLUS_Y && index < sweep->grid->node_count;
         index++) {
        if (sweep->parents[index] == index)
            consider(sweep, index, counts[up / 2], 1, &sweep->sealed);
    }
}

/* Lists the nodes in `queue`, and returns their number. */
static int fill(const voxel_grid *grid, candidate chosen, uint8_t *inside, int *queue)
{
    int count = 0;
    queue[count++] = chosen.seed;
    inside[chosen.seed] = 1;
    for (int next = 0; next < count; next++) {
        for (int direction = 0; direction < GRID_DIRECTIONS; direction++) {
            int neighbor = voxel_neighbor(grid, queue[next], direction);
            if (voxel_is_blocked(grid, queue[next], direction) || inside[neighbor] ||
                voxel_layer(grid, neighbor, chosen.up) >= chosen.spill_layer)
                continue;
            inside[neighbor] = 1;
            queue[count++] = neighbor;
        }
    }
    return count;
}

/* A wine glass with a single wall is hollow down to its foot, but means its stem to be solid.
 * Returns the layer at the top of such a stem, or 0. `areas` has the nodes in each layer. */
static int find_stem_top(const int *areas, int layer_count, int node_count)
{
    int middle = layer_count - 1;
    int widest = 0;
    for (int above = 0; above < node_count / 2; middle--) {
        above += areas[middle];
        widest = max_int(widest, areas[middle]);
    }
    int waist = middle + 1;
    for (int layer = middle; layer > 0 && areas[layer] > 0; layer--) {
        waist = areas[layer] < areas[waist] ? layer : waist;
        if ((float)areas[waist] < STEM_AREA * (float)widest &&
            areas[layer] > FLARE * areas[waist]) {
            int top = waist;
            while (top < middle && areas[top] <= FLARE * areas[waist])
                top++;
            return top;
        }
    }
    return 0;
}

static void drain_stem(const voxel_grid *grid, const int *nodes, int *areas, basin *found)
{
    int count = found->node_count;
    int layer_count = grid->counts[found->up / 2];
    memset(areas, 0, (size_t)layer_count * sizeof *areas);
    for (int i = 0; i < count; i++)
        areas[voxel_layer(grid, nodes[i], found->up)]++;
    int stem_top = find_stem_top(areas, layer_count, count);
    for (int i = 0; i < count; i++) {
        if (voxel_layer(grid, nodes[i], found->up) < stem_top) {
            found->inside[nodes[i]] = 0;
            found->node_count--;
        }
    }
}

bool tarn_basin_find(const voxel_grid *grid, basin *out)
{
    size_t count = (size_t)grid->node_count;
    int *scratch = calloc(3 * count, sizeof *scratch);
    *out = (basin){.inside = calloc(count, 1)};
    if (!scratch || !out->inside) {
        free(scratch);
        return false;
    }
    flood sweep = {
        .grid = grid, .parents = scratch, .volumes = scratch + count, .areas = scratch + 2 * count};
    for (int up = 0; up < GRID_DIRECTIONS; up++)
        flood_grid(&sweep, up);
    out->has_cup = sweep.cup.score > 0;
    out->up = out->has_cup ? sweep.cup.up : DIRECTION_PLUS_Y;
    out->is_sealed = sweep.sealed.score > sweep.cup.score;
    if (out->is_sealed || out->has_cup)
        out->node_count =
            fill(grid, out->is_sealed ? sweep.sealed : sweep.cup, out->inside, scratch);
    if (out->has_cup && !out->is_sealed)
        drain_stem(grid, scratch, scratch + count, out);
    free(scratch);
    return true;
}
