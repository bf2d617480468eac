// Reads the state. Writes it one leapfrog substep later: dq/dt = -c grad h, then dh/dt = -c div q.
// The stencil is of fourth order, which keeps a ring round and at its set speed even when it is
// only a few cells wide.
#include "water/ripples/grid.glsl"

// Damps grid-scale waves, by this fraction for each cell travelled.
const float SMOOTHING = 0.012;

uniform float decay, foam_decay;
uniform vec2 courant; // cells travelled in a substep, along each axis

// The new flux through the cell's low and high face along one axis. A closed face has none. `cells`
// is the openness of the two cells before this one and the two after it.
vec2 new_fluxes(ivec2 cell, int axis, vec4 cells)
{
    ivec2 unit = ivec2(1 - axis, axis);
    vec4 a = state_at(cell - 2 * unit), b = state_at(cell - unit), c = state_at(cell),
         d = state_at(cell + unit), e = state_at(cell + 2 * unit);

    // The four faces between those five cells.
    vec2 near = cells.yz;
    vec4 open = near.xxyy * vec4(cells.x, 1.0, 1.0, cells.w);
    vec4 rise = open * (vec4(b.x, c.x, d.x, e.x) - vec4(a.x, b.x, c.x, d.x));
    vec4 flux = open * vec4(a[1 + axis], b[1 + axis], c[1 + axis], d[1 + axis]);

    // The second term cancels the leading errors of both the stencil and the leapfrog.
    float travelled = courant[axis];
    vec2 gradient =
        rise.yz - (1.0 - travelled * travelled) / 12.0 * (rise.xy - 2.0 * rise.yz + rise.zw);
    return near *
           (flux.yz + travelled * (SMOOTHING * (flux.xy - 2.0 * flux.yz + flux.zw) - gradient));
}

vec4 kernel(ivec2 cell)
{
    Openings open = openings_at(cell);
    vec2 along_x = new_fluxes(cell, 0, vec4(open.beyond.y, open.next.yx, open.beyond.x));
    vec2 along_y = new_fluxes(cell, 1, vec4(open.beyond.w, open.next.wz, open.beyond.z));
    vec4 value = state_at(cell);
    value.x -= dot(courant, vec2(along_x.y - along_x.x, along_y.y - along_y.x));
    value.yz = vec2(along_x.y, along_y.y);
    // Cut off short of denormal numbers, which are slow on a CPU.
    return value * vec4(vec3(decay), foam_decay) * step(1e-20, abs(value)) * open.here;
}
