// Each particle is drawn as COPIES sprites, of the KIND that is defined. A kind has two functions:
//
//     bool make_sprite(uint index, int copy, out Sprite sprite)
//     vec4 shade_sprite(Sprite sprite, vec2 offset)              in pixels from its middle
//
// The surface's keep the nearest depth, and all others are summed.
#include "common/constants.glsl"
#include "common/noise.glsl"
#include "sph/draw/camera.glsl"
#include "sph/particles.glsl"
#include "sph/tags.glsl"

#define SURFACE 0
#define THICKNESS 1
#define AIR 2
#define DETAILS 3
#define DENSITY 4
#define DROPS 5
#define BUBBLES 6
#define BULK 7

#if KIND == DENSITY
#define MESHES 1
#include "sph/solids/contacts.glsl"
#else
uniform mat4 to_tank;
uniform vec3 walls_low, walls_high;
#endif

const float MAX_RADIUS = 80.0; // pixels

// As sph/anisotropy_and_foam.glsl left them.
INPUT_ARRAY(5, spare_positions_block, spare_positions);
INPUT_ARRAY(6, spare_velocities_block, spare_velocities);

uniform vec3 tank;
uniform float lag;       // seconds by which the picture is behind the particles
uniform mat4 tank_since; // the tank's move in that time, which the view takes back
uniform float shutter;   // seconds, over which a drop is a streak

struct Sprite {
    vec2 middle, radii;
    vec4 a, b, c; // the kind's own
};

vec3 as_shown(vec3 point, uint index)
{
    return (tank_since * vec4(point - lag * velocity_and_density(index).xyz, 1.0)).xyz;
}

vec3 shown_position(uint index)
{
    return as_shown(position_of(index), index);
}

// Its smoothed centre, and its count of neighbours.
vec4 shown_centre(uint index)
{
    vec4 centre = uintBitsToFloat(LOAD(spare_positions, index));
    return vec4(as_shown(centre.xyz, index), centre.w);
}

vec3 in_eye_frame(vec3 position)
{
    return (to_eye * vec4(position, 1.0)).xyz;
}

bool is_in_front(vec3 point)
{
    return projection[2].w == 0.0 || -point.z > 2.0 * spacing;
}

float neighbors_of(uint index)
{
    return uintBitsToFloat(LOAD(spare_positions, index).w);
}

// Of its neighbours' mean from itself, in spacings: it is small inside the liquid.
float offset_of(uint index)
{
    return uintBitsToFloat(LOAD(spare_velocities, index).w);
}

// The squares of its radii, in spacings and in the world's frame.
mat3 anisotropy_of(uint index)
{
    uvec3 words = LOAD(spare_velocities, index).xyz;
    vec3 d = unpack_bfloat16(words, false), r = unpack_bfloat16(words, true);
    return mat3(d.x, r.x, r.z, r.x, d.y, r.y, r.z, r.y, d.z);
}

// Whether the traced style draws it as a ball: it is alone, or outside the voxels.
bool is_drop(uint index)
{
    vec3 place = (to_tank * vec4(shown_position(index), 1.0)).xyz;
    return neighbors_of(index) < 1.5 ||
           distance(place, clamp(place, vec3(0.0), tank)) > 0.1 * spacing;
}

float foam_of(uint index)
{
    return color_and_foam(LOAD(tags, index)).w;
}

// Three numbers from 0 to 1, which a particle keeps for life.
vec3 traits_of(uint index, int salt)
{
    return hash(ivec2(LOAD(tags, index).x, 0), salt);
}

// Of the surface in front of a point, in spacings; negative if the point is in the open.
float depth_under_surface(vec3 point)
{
    return (-point.z - textureLod(depths, pixel_of(point) / vec2(pixels), 0.0).x) / spacing;
}

// From 0 behind the host's scene to 1 in front of it.
float share_seen(vec3 point)
{
    return clamp((depth_of_scene(pixel_of(point) / vec2(pixels)) + point.z) / spacing + 0.5, 0.0,
                 1.0);
}

// `amount` times a particle's volume, as a thickness in spacings, spread over a bump that is never
// so small as to fall between pixels.
Sprite bump(vec3 centre, float radius, vec4 amount)
{
    vec2 scale = abs(focal_pixels()) * spacing / clip_w(-centre.z);
    vec2 radii = clamp(radius * scale, 1.3, MAX_RADIUS);
    float peak = scale.x * scale.y * 3.0 / (3.14159265 * radii.x * radii.y);
    return Sprite(pixel_of(centre), radii, min(peak * amount, 25.0), vec4(0.0), vec4(0.0));
}

vec4 shade_bump(Sprite sprite, vec2 offset)
{
    offset /= sprite.radii;
    float left = max(1.0 - dot(offset, offset), 0.0);
    return sprite.a * left * left;
}

#if KIND == DROPS || KIND == BUBBLES
#include "sph/draw/sprites/balls.glsl"
#endif
#if KIND == DENSITY || KIND == BULK
#include "sph/draw/traced/bulk.glsl"
#endif

#if KIND == SURFACE
#include "sph/draw/sprites/surface.glsl"
#elif KIND == THICKNESS
#include "sph/draw/sprites/thickness.glsl"
#elif KIND == AIR
#include "sph/draw/sprites/air.glsl"
#elif KIND == DETAILS
#include "sph/draw/sprites/details.glsl"
#elif KIND == DENSITY
#include "sph/draw/sprites/density.glsl"
#elif KIND == BULK
#include "sph/draw/sprites/bulk.glsl"
#elif KIND == BUBBLES
#include "sph/draw/sprites/bubbles.glsl"
#else
#include "sph/draw/sprites/drops.glsl"
#endif
