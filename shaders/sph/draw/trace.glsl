// Rays through the liquid, in the eye's frame. At each pixel the liquid is taken to be one slab,
// from its smoothed depth to that plus its thickness.
#include "sph/draw/scene.glsl"
#include "sph/draw/walls.glsl"

const int BOUNCES = 3, STEPS = 8;
const float INSET = 0.4;          // spacings by which smoothing has sunk the surface
const vec2 THIN = vec2(1.5, 5.0); // spacings, between which a sheet or a drop becomes a body

const int INSIDE = 0, PAST_FRONT = 1, PAST_BACK = 2, IN_SCENE = 3, HIDDEN = 4;

float thickness_at(vec2 uv)
{
    return spacing * textureLod(thickness, uv, 0.0).a;
}

// What is off the screen counts as inside, and so does what is behind other liquid, such as a
// stream, that is nearer than where the ray started.
int locate(vec3 start, vec3 offset, float stride)
{
    vec3 point = start + offset;
    vec2 uv = uv_of(point);
    float depth = -point.z, scene = depth_of_scene(uv), front = depth_at(ivec2(uv * vec2(pixels)));
    float back = front + thickness_at(uv) + 2.0 * spacing;
    return depth > scene                            ? (depth < scene + stride ? IN_SCENE : HIDDEN)
           : uv != clamp(uv, 0.0, 1.0)              ? INSIDE
           : depth < front - 0.7 * spacing          ? PAST_FRONT
           : back + 4.0 * spacing < -start.z        ? INSIDE
           : depth > back && back + spacing < scene ? PAST_BACK
                                                    : INSIDE;
}

// Returns where the ray ends, and shortens `reach` to there.
int march(vec3 point, vec3 direction, inout float reach)
{
    float stride = reach / float(STEPS), inside = 0.0;
    int found = INSIDE;
    for (int i = 1; i <= STEPS && found == INSIDE; i++) {
        found = locate(point, (inside + stride) * direction, stride + 2.0 * spacing);
        inside += found == INSIDE ? stride : 0.0;
    }
    for (int i = 0; i < REFINEMENTS && found != INSIDE; i++) {
        float half_way = stride / float(2 << i);
        int here = locate(point, (inside + half_way) * direction, half_way + 2.0 * spacing);
        inside += here == INSIDE ? half_way : 0.0;
        found = here == INSIDE ? found : here;
    }
    reach = inside;
    return found;
}

// Into the liquid, where a ray leaves it.
vec3 exit_normal(vec3 point, int side)
{
    vec2 pixel = pixel_of(point);
    float depth = depth_at(ivec2(pixel));
    if (depth == NO_DEPTH)
        return -normalize(ray_through(pixel));
    vec2 slope = vec2(depth_slope(ivec2(pixel), ivec2(1, 0), depth).x,
                      depth_slope(ivec2(pixel), ivec2(0, 1), depth).x);
    if (side == PAST_FRONT)
        return -rippled(normal_of_slope(pixel, depth, slope), point,
                        textureLod(agitations, pixel / vec2(pixels), 0.0).x);
    float reach = max(spacing * pixels_per_metre(depth), 2.0);
    vec2 uv = pixel / vec2(pixels), offset = reach / vec2(pixels);
    slope += vec2(thickness_at(uv + vec2(offset.x, 0.0)) - thickness_at(uv - vec2(offset.x, 0.0)),
                  thickness_at(uv + vec2(0.0, offset.y)) - thickness_at(uv - vec2(0.0, offset.y))) /
             (2.0 * reach);
    return normal_of_slope(pixel, -point.z, slope);
}

// Adds the share of a ray that leaves the liquid, and reflects the rest.
void leave(vec3 point, vec3 inward, float spread, inout vec3 direction, inout vec3 weight,
           inout vec3 radiance)
{
    inward = normalize(inward - direction * max(dot(inward, direction) + 0.05, 0.0));
    vec3 out_ray = refract(direction, inward, refractive_index);
    float reflected = out_ray == vec3(0.0) ? 1.0 : fresnel(-dot(out_ray, inward), refractive_index);
    if (reflected < 1.0)
        radiance += weight * (1.0 - reflected) * radiance_along(point, out_ray, spread, false);
    weight *= reflected;
    direction = reflect(direction, inward);
}

// The light that comes back along a ray that enters the liquid at `point`, and in w the length of
// its path. A drop or a sheet is too fine for the slab, and its back is taken to mirror its front.
// `loose` is 1 for one that is in front of more liquid, whose thickness is then not its own.
// `spread` is the roughness that the pixel's rays amount to.
vec4 trace(vec3 point, vec3 ray, vec3 normal, vec3 extinction, float loose, float spread)
{
    vec2 uv = uv_of(point);
    vec3 direction = refract(ray, normal, 1.0 / refractive_index),
         weight = transmittance(extinction, INSET * spacing);
    vec3 radiance = vec3(0.0);
    float slab = mix(thickness_at(uv), min(thickness_at(uv), THIN.x * spacing), loose);
    float body = smoothstep(THIN.x, THIN.y, slab / spacing), path = 0.0;
    vec3 mirrored = -reflect(normal, ray);
    for (int bounce = 0; bounce < BOUNCES && max(weight.g, weight.b) > 0.04; bounce++) {
        Crossing enters, wall;
        cross_box(walls_low, walls_high, point, direction, enters, wall);
        float reach = clamp(wall.along, 0.0, (2.0 + float(bounce)) * slab + 3.0 * spacing);
        int found = body > 0.0 ? march(point, direction, reach) : PAST_BACK;
        bool is_at_wall =
            found < IN_SCENE && wall.along - reach < 3.0 * spacing && wall.normal.y > -0.5;
        reach = is_at_wall           ? max(wall.along, 0.0)
                : found == PAST_BACK ? min(reach, mix(slab, reach, body))
                                     : reach;
        // What is hidden is taken to look like what the ray passed before it.
        vec2 last_seen = uv_of(point + (found == HIDDEN ? 0.5 : 1.0) * reach * direction);
        point += reach * direction;
        path += bounce == 0 ? reach : 0.0;
        weight *= transmittance(extinction, reach);
        if (found >= IN_SCENE || (is_at_wall && wall.normal.y > 0.5))
            return vec4(radiance + weight * background_radiance(last_seen), path);
        vec3 inward = is_at_wall        ? wall.normal * mat3(eye_to_tank)
                      : found == INSIDE ? -direction
                                        : exit_normal(point, found);
        if (bounce == 0 && !is_at_wall)
            inward = normalize(mix(mix(normal, mirrored, 0.8), inward, body));
        leave(point, inward, spread, direction, weight, radiance);
    }
    return vec4(radiance + weight * 0.4 * background_radiance(uv), path);
}
