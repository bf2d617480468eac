// Reads an older state with its bed, and the current bed and solids. Writes the state on them.
// Where the older grid did not reach, the water is at rest.
#include "water/old_grid.glsl"
#include "water/shallow/grid.glsl"

uniform sampler2D old_state, old_bed, bed, solid;
uniform bool has_solids;
uniform bool keeps_depth; // and so the volume; else it keeps the level

float floor_at(ivec2 cell)
{
    return has_solids && fetch(solid, cell).r > 0.5 ? SOLID : fetch(bed, cell).x;
}

vec4 kernel(ivec2 cell)
{
    float height = texelFetch(bed, cell, 0).x, old_height = old_value(old_bed, cell).x;
    vec3 water = was_covered(cell) ? old_value(old_state, cell).xyz : vec3(0.0);
    if (was_covered(cell) && water.x <= old_height)
        water.x = height;
    else if (was_covered(cell) && keeps_depth)
        water.x += height - old_height;
    water.yz *= vec2(has_face(cell, 0), has_face(cell, 1)) *
                vec2(lessThan(max(vec2(floor_at(cell + X), floor_at(cell + Y)), floor_at(cell)),
                              vec2(SOLID)));
    return vec4(max(water.x, height), water.yz, floor_at(cell));
}
