// Neighbour lists, which the density pass writes and the passes after it read.
//
// A particle's neighbours lie in nine rows of cells, and in each row within a span of consecutive
// particles. Its list has a word for each row: a bit for each of the span's first MASK_BITS
// particles, set for a neighbour, and above those how many cells before its own the span starts. A
// last word holds its cell. Whatever the list does not cover is searched for again, so none is
// dropped.
//
// Textures have no lists, so each pass searches.
#include "sph/particles.glsl"

const uint MASK_BITS = 29u, FULL_MASK = (1u << MASK_BITS) - 1u;
const uint OVERFLOWED = 0x80000000u; // in the last word: a span is longer than MASK_BITS

uniform float support_squared;

#if BUFFERS
#include "sph/lists.glsl"
#endif

// Shifts in a bit that is set for a neighbour.
uint push_mask_bit(uint mask, float distance_squared)
{
    return mask << 1 | floatBitsToUint(distance_squared - support_squared) >> 31;
}

uint without_self(uint mask, uint first, uint index)
{
    return mask & ~(index - first < 32u ? 1u << (index - first) : 0u);
}

// A run is the index of a particle, and a bit mask for it and those after it. Particles that lie to
// one side of their cell have many neighbours in one row and few in the opposite one, so two such
// runs are visited in one loop, which keeps a group's threads in step.
struct Search {
    uvec2 run, next_run;
    uint index, header;
    int pass_index; // five through the list, and then one for each row that is searched again
    uint searched;  // up to this particle
};

const int LISTED_PASSES = 5;

#if BUFFERS
Search start_search(uint index)
{
    bool has_list = index < uint(listed);
    return Search(uvec2(0u), uvec2(0u), index,
                  has_list ? lists[list_word(index, ROWS)] : OVERFLOWED,
                  has_list ? 0 : LISTED_PASSES, 0u);
}

uvec2 listed_run(Search search, int row)
{
    uint word = lists[list_word(search.index, row)];
    // A row beyond the grid has an empty mask, and its cell means nothing.
    uint cell = (search.header & ~OVERFLOWED) + row_offset(side_of_row(row));
    return uvec2(start_of(min(cell - (word >> MASK_BITS), uint(cell_count))), word & FULL_MASK);
}
#else
Search start_search(uint index)
{
    return Search(uvec2(0u), uvec2(0u), index, OVERFLOWED, LISTED_PASSES, 0u);
}
#endif

// The next 32 particles that the list does not cover.
uvec2 searched_run(inout Search search, vec3 position, mat4 to_grid)
{
    int row = search.pass_index - LISTED_PASSES;
    uvec2 span = span_of(cells_near(grid_point(to_grid, position), side_of_row(row)));
#if BUFFERS
    if (search.index < uint(listed))
        span.x = max(span.x, listed_run(search, row).x + MASK_BITS);
#endif
    uint first = max(span.x, search.searched), end = min(span.y, first + 32u), mask = 0u;
    for (uint other = end; other > first; other--) {
        vec3 apart = position_of(other - 1u) - position;
        mask = push_mask_bit(mask, dot(apart, apart));
    }
    search.searched = max(search.searched, end);
    search.pass_index += int(end == span.y);
    return uvec2(first, without_self(mask, first, search.index));
}

// `to_grid` is `to_unit_cube` as it was for the sort. Use it as:
//
//     for (Search search = start_search(index); load_runs(search, position, to_grid);)
//         while (has_neighbor(search))
//             visit(take_neighbor(search));
bool load_runs(inout Search search, vec3 position, mat4 to_grid)
{
    bool is_left =
        search.pass_index < (search.header >= OVERFLOWED ? LISTED_PASSES + ROWS : LISTED_PASSES);
#if BUFFERS
    if (search.pass_index < LISTED_PASSES) {
        search.run = listed_run(search, search.pass_index);
        search.next_run = listed_run(search, ROWS - 1 - search.pass_index);
        search.next_run.y = ++search.pass_index < LISTED_PASSES ? search.next_run.y : 0u;
        return true;
    }
#endif
    if (is_left)
        search.run = searched_run(search, position, to_grid);
    return is_left;
}

bool has_neighbor(Search search)
{
    return (search.run.y | search.next_run.y) != 0u;
}

uint take_neighbor(inout Search search)
{
    if (search.run.y == 0u) {
        search.run = search.next_run;
        search.next_run.y = 0u;
    }
    return search.run.x + take_bit(search.run.y);
}
