// The tank's glass sides: their green edges, and what their faces reflect.
#include "lighting/environment.glsl"
#include "sph/draw/layer.glsl"
#include "sph/draw/walls.glsl"

const vec3 EDGE_COLOR = vec3(0.008, 0.022, 0.022); // of light that has run along inside a pane
const vec3 ABSORPTION = vec3(0.2, 0.09, 0.11); // on the way to an edge and back, for a thickness
const float BEVEL = 0.12;                      // of the thickness

uniform float glass; // its thickness, or 0

// Where a ray is in a pane.
struct Pane {
    float from, to;
    vec3 normal;
};

// The one that it enters the tank by, and the one that it leaves by.
void find_panes(vec2 pixel, out Pane near, out Pane far)
{
    vec3 start = point_at(pixel, 0.0), ray = ray_through(pixel), margin = vec3(glass, 0.0, glass);
    Crossing enters, leaves, enters_tank, leaves_tank;
    cross_box(walls_low - margin, walls_high + margin, start, ray, enters, leaves);
    cross_box(walls_low, walls_high, start, ray, enters_tank, leaves_tank);
    if (enters_tank.along >= leaves_tank.along)
        enters_tank = leaves_tank = leaves;
    near = Pane(enters.along, enters_tank.along, enters.normal);
    far = Pane(leaves_tank.along, leaves.along, leaves_tank.normal);
}

bool is_met(Pane pane)
{
    return pane.from > 0.0 && pane.to > pane.from + 1e-3 * glass;
}

vec3 world_direction(vec3 in_tank)
{
    return mat3(to_world) * (in_tank * mat3(eye_to_tank));
}

// From both of its faces, premultiplied.
vec4 reflection(vec3 normal, vec3 ray)
{
    float once = fresnel(-dot(normal, ray), GLASS_INDEX);
    return vec4(environment_radiance(reflect(ray, normal), 0.0), 1.0) * 2.0 * once / (1.0 + once);
}

// Near an edge a ray meets the pane's end, and is totally reflected there. The bevels catch the
// light.
vec4 edge_color(Pane pane, vec2 pixel, vec3 ray)
{
    vec3 point = point_at(pixel, pane.from), place = (eye_to_tank * vec4(point, 1.0)).xyz;
    vec3 margin = vec3(glass, 0.0, glass), half_size = 0.5 * (walls_high - walls_low) + margin;
    vec3 side = sign(place - 0.5 * (walls_low + walls_high));
    vec3 inset = (half_size - abs(place - 0.5 * (walls_low + walls_high))) / glass;
    // A slanting ray meets the end from further away.
    vec3 heading = mat3(eye_to_tank) * ray_through(pixel);
    inset.xz /=
        1.0 + min(max(side.xz * heading.xz, 0.0) / (abs(dot(heading, pane.normal)) + 1e-6), 1.0);
    vec3 across = mix(inset, vec3(9.0), abs(pane.normal));
    float nearest = min(across.x, min(across.y, across.z));
    if (!is_met(pane) || nearest > (pane.normal.y == 0.0 && nearest == across.y ? 0.45 : 1.001))
        return vec4(0.0);
    vec3 end = side * step(across, vec3(nearest)), position = (to_world * vec4(point, 1.0)).xyz;
    vec3 piped =
        environment_radiance(reflect(ray, world_direction(end)), 0.0) * exp(-6.0 * ABSORPTION);
    Site site = Site(position, host_sun_visibility(position));
    vec3 color = EDGE_COLOR * wrapped_diffuse(site, vec3(0.0, 1.0, 0.0)) +
                 (0.15 + 0.5 * nearest * nearest) * piped;
    // Light from behind comes through in bands, one for each of its reflections on the way.
    color += 0.5 * environment_radiance(ray, 0.2) * exp(-9.0 * ABSORPTION) *
             pow(0.5 + 0.5 * cos(15.0 * nearest * nearest - 2.0), 2.0);
    vec3 bevel = world_direction(normalize(pane.normal + end));
    if (nearest < BEVEL)
        color += 0.4 * environment_radiance(reflect(ray, bevel), 0.15);
    return 0.85 * vec4(color, 1.0);
}

// Antialiased by four rays.
Layer pane_edge(vec2 pixel, bool is_near)
{
    vec3 ray = mat3(to_world) * normalize(ray_through(pixel));
    Layer sum = NO_LAYER;
    for (int i = 0; i < 4 && glass > 0.0; i++) {
        vec2 place = pixel + 0.55 * spiral(i, 4);
        Pane pane, far;
        find_panes(place, pane, far);
        if (!is_near)
            pane = far;
        vec4 color = edge_color(pane, place, ray);
        if (color.a > 0.0)
            sum = Layer(sum.color + 0.25 * color, pane.from - 0.1 * glass);
    }
    return sum;
}

// `nearest` is the depth of what may hide the far pane.
Layer glass_faces(vec2 pixel, float nearest)
{
    if (glass == 0.0)
        return NO_LAYER;
    vec3 ray = mat3(to_world) * normalize(ray_through(pixel));
    Pane near, far;
    find_panes(pixel, near, far);
    Layer faces = NO_LAYER;
    if (is_met(far) && far.from < nearest)
        faces = Layer(reflection(world_direction(far.normal), ray), far.from - 0.2 * glass);
    if (is_met(near) && near.from < depth_of_scene(pixel / vec2(pixels)))
        faces = over(Layer(reflection(world_direction(near.normal), ray), near.from - 0.2 * glass),
                     faces);
    return faces;
}
