// Reads the particles that have foam. Writes a cloud of specks around each: how much of each pixel
// they cover, and the nearest one's depth. A speck keeps its place beside its particle, so foam
// flows.
#include "common/noise.glsl"
#include "sph/draw/splat.glsl"

const int SPECKS = 28;
const float SPECK_RADIUS = 0.055; // spacings
const vec2 SUNK = vec2(1.2, 9.0); // spacings under the surface at which one is faint, and gone
const float FAINT = 0.22;

layout(std430, binding = 4) readonly buffer nearest_block
{
    uint nearest[];
};
layout(std430, binding = 7) restrict buffer spray_block
{
    uint spray[];
};

void add_speck(vec3 point, float radius, float opacity)
{
    vec2 middle = pixel_of(point);
    float true_radius = abs(focal_pixels().y) * radius / clip_w(-point.z),
          drawn = clamp(true_radius, 0.9, 1.8);
    ivec4 box = pixels_around(middle, vec2(drawn + 0.5));
    opacity *= min(true_radius * true_radius / (drawn * drawn), 1.0);
    for (int y = box.y; y < box.w; y++) {
        for (int x = box.x; x < box.z; x++) {
            int pixel = y * pixels.x + x;
            float surface = depth_of_key(nearest[pixel]);
            vec2 seen = clamp(1.0 + (surface + point.z) / (SUNK * spacing), 0.0, 1.0);
            float cover = opacity * mix(seen.x, seen.y * seen.y, FAINT) *
                          clamp(drawn + 0.5 - distance(vec2(x, y) + 0.5, middle), 0.0, 1.0);
            if (cover > 0.002) {
                atomicAdd(spray[2 * pixel], uint(1024.0 * cover));
                atomicMax(spray[2 * pixel + 1], depth_key(min(-point.z, surface) - spacing));
            }
        }
    }
}

void main()
{
    uint index = thread_index();
    if (index >= particle_count())
        return;
    uvec4 tag = tags[index];
    float foam = unpackUnorm2x16(tag.z).y,
          loose = 1.0 - smoothstep(2.0, 18.0, spare_positions[index].w);
    vec3 centre = in_eye_frame(positions[index].xyz);
    if (foam < 0.02 || !is_in_front(centre + vec3(0.0, 0.0, 3.0 * spacing)))
        return;
    for (int i = 0; i < SPECKS && float(i) < foam * float(SPECKS); i++) {
        vec3 place = hash(ivec2(tag.x, i), 1) + hash(ivec2(tag.x, i), 2) - 1.0;
        vec3 offset = place * spacing * (1.1 + 0.9 * loose), point = centre + mat3(to_eye) * offset;
        vec3 in_tank = tarn_grid_unit(to_unit_cube, positions[index].xyz + offset);
        if (in_tank == clamp(in_tank, 0.0, 1.0) &&
            -point.z < depth_of_scene(pixel_of(point) / vec2(pixels)))
            add_speck(point, SPECK_RADIUS * spacing * (0.5 + fract(37.0 * place.x)),
                      min(foam * float(SPECKS) - float(i), 1.0));
    }
}
