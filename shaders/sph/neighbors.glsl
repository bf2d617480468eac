// Neighbour lists, which the density pass writes and the passes after it read.
//
// A particle's neighbours lie in nine rows of cells, and in each row within a span of consecutive
// particles. Its list has a word for each row: a bit for each of the span's first MARKS particles,
// set for a neighbour, and above those how many cells before its own the span starts. A last word
// holds its cell. Whatever the list does not cover is searched for again, so none is dropped.
//
// Textures have no lists, so each pass searches.
#include "sph/particles.glsl"

const uint MARKS = 29u, ALL_MARKS = (1u << MARKS) - 1u;
const uint OVERFLOWED = 0x80000000u; // in the last word: a span is longer than MARKS

uniform float support_squared;

#if BUFFERS
#include "sph/lists.glsl"
#endif

// Shifts in a bit that is set for a neighbour.
uint with_mark(uint marks, float distance_squared)
{
    return marks << 1 | floatBitsToUint(distance_squared - support_squared) >> 31;
}

uint without_self(uint marks, uint first, uint index)
{
    return marks & ~(index - first < 32u ? 1u << (index - first) : 0u);
}

// A run is the index of a particle, and marks for it and those after it. Particles that lie to one
// side of their cell have many neighbours in one row and few in the opposite one, so two such runs
// are visited in one loop, which keeps a group's threads in step.
struct Search {
    uvec2 run, next_run;
    uint index, header;
    int turn;      // five through the list, and then one for each row that is searched again
    uint searched; // up to this particle
};

const int LIST_TURNS = 5;

#if BUFFERS
Search start_search(uint index)
{
    bool has_list = index < uint(listed);
    return Search(uvec2(0u), uvec2(0u), index,
                  has_list ? lists[list_word(index, ROWS)] : OVERFLOWED, has_list ? 0 : LIST_TURNS,
                  0u);
}

uvec2 listed_run(Search search, int row)
{
    uint word = lists[list_word(search.index, row)];
    // A row beyond the grid has no marks, and its cell means nothing.
    uint cell = (search.header & ~OVERFLOWED) + row_offset(side_of_row(row));
    return uvec2(start_of(min(cell - (word >> MARKS), uint(cell_count))), word & ALL_MARKS);
}
#else
Search start_search(uint index)
{
    return Search(uvec2(0u), uvec2(0u), index, OVERFLOWED, LIST_TURNS, 0u);
}
#endif

// The next 32 particles that the list does not cover.
uvec2 searched_run(inout Search search, vec3 position, mat4 to_grid)
{
    int row = search.turn - LIST_TURNS;
    uvec2 span = span_of(cells_near(grid_point(to_grid, position), side_of_row(row)));
#if BUFFERS
    if (search.index < uint(listed))
        span.x = max(span.x, listed_run(search, row).x + MARKS);
#endif
    uint first = max(span.x, search.searched), end = min(span.y, first + 32u), marks = 0u;
    for (uint other = end; other > first; other--) {
        vec3 apart = position_of(other - 1u) - position;
        marks = with_mark(marks, dot(apart, apart));
    }
    search.searched = max(search.searched, end);
    search.turn += int(end == span.y);
    return uvec2(first, without_self(marks, first, search.index));
}

// `to_grid` is `to_unit_cube` as it was for the sort. Use it as:
//
//     for (Search search = start_search(index); load_runs(search, position, to_grid);)
//         while (has_neighbor(search))
//             visit(take_neighbor(search));
bool load_runs(inout Search search, vec3 position, mat4 to_grid)
{
    bool is_left = search.turn < (search.header >= OVERFLOWED ? LIST_TURNS + ROWS : LIST_TURNS);
#if BUFFERS
    if (search.turn < LIST_TURNS) {
        search.run = listed_run(search, search.turn);
        search.next_run = listed_run(search, ROWS - 1 - search.turn);
        search.next_run.y = ++search.turn < LIST_TURNS ? search.next_run.y : 0u;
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
