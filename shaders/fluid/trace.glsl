// The semi-Lagrangian backtrace.
#include "fluid/velocity.glsl"

const int MAX_TRACE_STEPS = 256; // a leg is a jump, or a step to the next cell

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

struct Trace {
    float fraction; // of the offset that is in the fluid
    ivec2 last;     // the fluid cell that it ends in
    bool hit;
};

// Follows `offset` up to the first solid. It jumps over what is known to be clear, as in sphere
// tracing, and elsewhere walks cell by cell (Amanatides and Woo 1987).
Trace trace_to_solid(vec2 position, vec2 offset)
{
    bool was_far = far_from_edges;
    far_from_edges = false;
    Trace trace = Trace(0.0, ivec2(floor(position)), false);
    vec2 per_cell = 1.0 / max(abs(offset), 1e-9);
    for (int leg = 0; leg < MAX_TRACE_STEPS; leg++) {
        float clear = SHORTCUTS == 1 ? clearance_at(trace.last) : 0.0;
        if (clear > 0.0) {
            trace.fraction = min(trace.fraction + (clear - 1.0) * min(per_cell.x, per_cell.y), 1.0);
            trace.last = ivec2(floor(position + trace.fraction * offset));
        } else {
            vec2 crossing = abs(vec2(trace.last) + step(0.0, offset) - position) * per_cell;
            ivec2 next = trace.last + unit(int(crossing.x > crossing.y)) * ivec2(sign(offset));
            trace.fraction = min(min(crossing.x, crossing.y), 1.0);
            trace.hit = trace.fraction < 1.0 && is_solid(next);
            trace.last = trace.hit || trace.fraction == 1.0 ? trace.last : next;
        }
        if (trace.hit || trace.fraction == 1.0)
            break;
    }
    far_from_edges = was_far;
    return trace;
}
