// The semi-Lagrangian backtrace.
#include "fluid/velocity.glsl"

const int MAX_WALK = 64; // cells

// From `position` to where its fluid was a step ago, by the midpoint rule.
vec2 trace_back(vec2 position, vec2 velocity_there)
{
    float cells_per_speed = dt / cell_size;
    vec2 reach = vec2(grid);
    vec2 guess = clamp(-cells_per_speed * velocity_there, -reach, reach);
    return clamp(-cells_per_speed * velocity_at(position + 0.5 * guess), -reach, reach);
}

vec2 trace_back(vec2 position)
{
    return trace_back(position, velocity_at(position));
}

// Cuts `offset` short at the first solid, walking cell by cell (Amanatides and Woo 1987). `last` is
// the fluid cell that it ends in.
vec2 stop_at_solids(vec2 position, vec2 offset, out ivec2 last)
{
    last = ivec2(floor(position));
    vec2 per_cell = 1.0 / max(abs(offset), 1e-9);
    vec2 crossing = abs(floor(position) + step(0.0, offset) - position) * per_cell;
    for (int i = 0; i < MAX_WALK && min(crossing.x, crossing.y) < 1.0; i++) {
        ivec2 along = crossing.x <= crossing.y ? unit(0) : unit(1);
        ivec2 next = last + along * ivec2(sign(offset));
        if (is_solid(next))
            break;
        last = next;
        crossing += vec2(along) * per_cell;
    }
    return offset * min(min(crossing.x, crossing.y), 1.0);
}
