// Paths of light through the level set, in the eye's frame. At each surface a path follows the
// stronger of the reflected and the refracted ray, and the other looks up the surroundings.
#include "sph/draw/scene.glsl"
#include "sph/draw/traced/ripples.glsl"

const int SCENE_STEPS = 6, SHAFT_STEPS = 5;
const int RIPPLED_SURFACES = 1;                   // of those that a path meets
const float SUN_STRIDE = 12.0;                    // spacings
const vec2 SUN_LOSS = vec2(0.7, 3.0);             // in a stride of liquid, and of foam
const float SHAFT_GAIN = 5.5, SHAFT_REACH = 40.0; // spacings
const float SOLID_GAP = 1.5; // spacings, within which a ray that leaves the liquid meets a solid
const float SUN_WIDTH = 0.07, BRIGHTEST_SUN = 40.0; // of the sun as ripples spread it: radians

uniform float highlight;

struct Path {
    vec3 point, direction, weight;
    float side;   // 1 in the liquid, and -1 in the air
    float spread; // of the pixel's rays, as a roughness
};

// The sun behind a drop or a sheet.
vec3 refracted_sun(Site site, vec3 direction, float spread)
{
    float variance = SUN_WIDTH * SUN_WIDTH + 4.0 * spread * spread;
    float cosine = dot(mat3(to_world) * direction, sun_direction);
    return highlight * site.sun * sun_light *
           min(2.0 / variance * exp(2.0 * (cosine - 1.0) / variance), BRIGHTEST_SUN);
}

// Whether a ray meets the host's scene within `reach`, which is then shortened to there.
// `seen` becomes the last place in the picture at which the ray was not hidden.
bool meet_scene(vec3 point, vec3 direction, inout float reach, inout vec2 seen)
{
    float stride = reach / float(SCENE_STEPS);
    bool was_hidden = gap_to_scene(point) < 0.0;
    for (int i = 1; i <= SCENE_STEPS && has_scene_depth; i++) {
        vec2 span = stride * vec2(i - 1, i);
        bool is_hidden = gap_to_scene(point + span.y * direction) < 0.0;
        if (is_hidden && !was_hidden) {
            for (int k = 0; k < 5; k++) {
                float middle = 0.5 * (span.x + span.y);
                span = gap_to_scene(point + middle * direction) < 0.0 ? vec2(span.x, middle)
                                                                      : vec2(middle, span.y);
            }
            vec3 met = point + span.y * direction;
            if (gap_to_scene(met) > -3.0 * spacing - 4.0 * (span.y - span.x)) {
                seen = uv_of(met);
                reach = span.y;
                return true;
            }
            // What is hidden is taken to mirror what is beside it.
            seen = uv_of(point + max(2.0 * span.x - reach, 0.3 * span.x) * direction);
        }
        seen = is_hidden ? seen : uv_of(point + span.y * direction);
        was_hidden = is_hidden;
    }
    return false;
}

bool is_unseen(vec3 point)
{
    vec2 uv = uv_of(point);
    return uv != clamp(uv, 0.03, 0.97) || gap_to_scene(point) < 0.0;
}

// Turns a path at a surface whose normal is against it, and returns the light of the other ray.
vec3 scatter(inout Path path, vec3 normal, vec3 tint)
{
    normal = normalize(normal - path.direction * max(dot(normal, path.direction) + 0.02, 0.0));
    vec3 reflected = reflect(path.direction, normal);
    vec3 refracted = refract(path.direction, normal, pow(refractive_index, path.side));
    float share =
        refracted == vec3(0.0)
            ? 1.0
            : fresnel(-dot(path.side > 0.0 ? refracted : path.direction, normal), refractive_index);
    bool reflects = share > 0.5;
    vec3 other = environment_radiance(mat3(to_world) * (reflects ? refracted + 1e-4 : reflected),
                                      path.spread);
    other *=
        path.weight * min(share, 1.0 - share) * (reflects == (path.side < 0.0) ? tint : vec3(1.0));
    path.weight *= max(share, 1.0 - share);
    path.direction = reflects ? reflected : refracted;
    path.side *= reflects ? 1.0 : -1.0;
    path.point += (reflects ? 0.05 : -0.05) * voxel_size * normal;
    return other;
}

// The share of the sun that passes the liquid and its bubbles on the way to a point. `offset` is
// from 0 to 1, and shifts the samples.
float sun_through_liquid(vec3 point, vec3 sunward, float offset)
{
    vec3 voxel = voxel_at(point),
         stride = mat3(eye_to_tank) * mat3(to_eye) * sunward * SUN_STRIDE * spacing / voxel_size;
    vec2 sums = vec2(0.0);
    for (int i = 0; i < 3; i++)
        sums += bulk_at(voxel + (float(i) + offset) * stride).xy;
    return exp(-dot(sums, SUN_LOSS));
}

// How much more than its mean the sun lights a stretch of liquid. Ripples focus it into sheets,
// which a few samples show more crisply than many would.
float light_shafts(vec3 point, vec3 direction, float reach)
{
    float strength = min(ripples, 1.0) * smoothstep(12.0, 30.0, reach / spacing), sum = 0.0;
    vec3 down = refract(-sun_direction, vec3(0.0, 1.0, 0.0), 1.0 / refractive_index);
    for (int i = 0; i < SHAFT_STEPS && strength > 0.0; i++) {
        float share = (float(i) + 0.5) / float(SHAFT_STEPS);
        float along = share * SHAFT_REACH * spacing;
        vec3 inside = point + along * direction;
        vec3 position = (to_world * vec4(inside, 1.0)).xyz;
        vec2 above = (position.xz - down.xz * position.y / min(down.y, -0.3)) / spacing;
        vec2 waves =
            sin(vec2(0.17, 0.13) * above + 1.7 * sin(vec2(0.07, 0.09) * above.yx + ripple_phase) +
                1.3 * sin(0.047 * above - 2.0 * ripple_phase));
        float focus = SHAFT_GAIN / (0.3 + abs(waves.x + 0.6 * waves.y));
        sum += (focus * sun_through_liquid(inside, -down, share) - 1.0) *
               smoothstep(0.0, 6.0 * spacing, reach - along);
    }
    return strength * sum / float(SHAFT_STEPS);
}

// The light that comes back along a path, over at most that many surfaces. `glow` is what thick
// liquid scatters toward the eye.
vec3 follow(Path path, int surfaces, Site site, vec3 extinction, vec3 glow)
{
    vec3 radiance = vec3(0.0), tint = transmittance(extinction, 8.0 * spacing);
    vec2 seen = uv_of(path.point);
    float pixel_size = 1.0 / pixels_per_metre(-path.point.z);
    bool is_refracted = path.side > 0.0;
    for (int i = 0; i < surfaces && largest(path.weight) > 0.03; i++) {
        Crossing enters, wall;
        cross_voxels(path.point, path.direction, enters, wall);
        float reach = max(wall.along, 0.0);
        bool is_at_wall = !meet_surface(path.point, path.direction, path.side, reach);
        if (is_at_wall && path.side < 0.0)
            break;
        float ahead = reach + SOLID_GAP * spacing * max(path.side, 0.0);
        bool is_blocked = meet_scene(path.point, path.direction, ahead, seen);
        float shafts = i == 0 && is_refracted
                           ? light_shafts(path.point, path.direction, min(reach, ahead))
                           : 0.0;
        path.point += min(reach, ahead) * path.direction;
        if (path.side > 0.0) {
            vec3 passed = transmittance(extinction, min(reach, ahead));
            radiance += path.weight * glow * (1.0 + site.sun * shafts) * (1.0 - passed) *
                        sqrt(passed + 0.1);
            path.weight *= passed;
        }
        if (has_background && is_blocked)
            return radiance + path.weight * background_radiance(seen);
        vec4 normal =
            is_at_wall ? vec4(-wall.normal * mat3(eye_to_tank), 0.0) : surface_normal(path.point);
        // Where nothing can be seen, liquid that faces down is taken to rest on something, for a
        // ray that is going down.
        bool rests =
            path.side > 0.0 && (mat3(eye_to_tank) * normal.xyz).y < 0.3 &&
            (is_at_wall ? wall.normal.y > 0.5
                        : is_unseen(path.point) && (mat3(eye_to_tank) * path.direction).y < -0.15);
        if (has_background && rests)
            return radiance + path.weight * background_radiance(seen);
        if (!is_at_wall && i < RIPPLED_SURFACES)
            normal.xyz = with_ripples(normal.xyz, path.point);
        path.spread = min(path.spread + 0.3 * pixel_size * normal.w, 0.3);
        radiance += scatter(path, -path.side * normal.xyz, tint);
    }
    vec3 beyond = radiance_along(path.point, path.direction, path.spread,
                                 has_environment_map || !is_refracted);
    if (path.side > 0.0)
        return radiance + path.weight * tint * 0.6 * beyond;
    return radiance + path.weight * (beyond + float(is_refracted) *
                                                  refracted_sun(site, path.direction, path.spread));
}
