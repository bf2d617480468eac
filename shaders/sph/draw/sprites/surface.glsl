// The particles at the surface, as ellipsoids. A pixel gets the depth, and the agitation: the speed
// up to an eighth, and the foam above that.
const float BALL = 0.5, MIRROR_OFFSET = 1.1; // spacings
const float LOOSE = 7.0;                     // neighbours
const float MAX_STRETCH = 0.6;               // spacings

uniform bool as_particles;
uniform float sound_speed;

// `shape` holds the squares of its radii, in spacings and in the eye's frame.
bool ellipsoid(vec3 centre, mat3 shape, float agitation, out Sprite sprite)
{
    mat3 metric = inverse(shape);
    vec2 middle = pixel_of(centre),
         scale = focal_pixels() * spacing / clip_w(-centre.z); // pixels to a spacing
    vec3 ray = ray_through(middle), bent = metric * ray;
    vec3 across = vec3(1.0, 0.0, ray.x), up = vec3(0.0, 1.0, ray.y);
    sprite =
        Sprite(middle, abs(scale) * sqrt(vec2(dot(across, shape * across), dot(up, shape * up))),
               vec4(metric[0].x, metric[0].y, metric[1].y, dot(ray, bent)), vec4(bent.xy, scale),
               vec4(-centre.z, agitation, 0.0, 0.0));
    return is_in_front(centre) && determinant(shape) > 0.0;
}

// A drop that flies alone has a size of its own, and is drawn out along its path.
mat3 shape_of(uint index, float neighbors, vec3 velocity)
{
    float alone = 1.0 - smoothstep(0.0, 5.0, neighbors), chance = traits_of(index, 0).x;
    float size = mix(1.0, 0.45 + chance * chance, alone);
    vec3 streak = 0.25 * alone * velocity * shutter / spacing;
    streak *= MAX_STRETCH / max(length(streak), MAX_STRETCH);
    return size * size * (anisotropy_of(index) + outerProduct(streak, streak));
}

// Beside a wall a particle is repeated outside the tank. The surface is then smoothed as if it went
// on, and cut off at the wall, so that its edge is square and not rounded like a jelly's.
bool make_sprite(uint index, int copy, out Sprite sprite)
{
    vec3 position = shown_position(index), velocity = velocity_and_density(index).xyz;
    if (as_particles)
        return copy == 0 && ellipsoid(in_eye_frame(position), mat3(BALL * BALL),
                                      min(4.0 * length(velocity) / sound_speed, 1.0), sprite);
    vec4 smoothed = shown_centre(index);
    if (smoothed.w > 26.0 && offset_of(index) < 0.07)
        return false; // it is inside the liquid
    vec2 place = (to_tank * vec4(position, 1.0)).xz, sides = vec2(copy & 1, copy >> 1);
    vec2 outward =
        sides * (step(walls_high.xz - spacing, place) - step(place, walls_low.xz + spacing));
    if (abs(outward) != sides || (copy > 0 && smoothed.w <= 8.0))
        return false;

    // Loose foam is spray, and a clear drop would leave a dark hole in it.
    float foam = foam_of(index);
    if (smoothed.w < LOOSE && 1.5 * foam > traits_of(index, 0).y + smoothed.w / LOOSE)
        return false;
    vec3 shift = MIRROR_OFFSET * spacing * vec3(outward.x, 0.0, outward.y) * mat3(to_tank);
    return ellipsoid(in_eye_frame(smoothed.xyz + shift),
                     mat3(to_eye) * shape_of(index, smoothed.w, velocity) * transpose(mat3(to_eye)),
                     foam > 0.01 ? 0.125 + 0.875 * foam
                                 : 0.125 * min(12.0 * length(velocity) / sound_speed, 1.0),
                     sprite);
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    offset /= sprite.b.zw;
    float a = sprite.a.w, b = dot(offset, sprite.b.xy);
    float c = dot(sprite.a.xyz, offset.xxy * offset.xyy * vec3(1.0, 2.0, 1.0)) - 1.0;
    float square = b * b - a * c;
    return vec4(square > 0.0 ? sprite.c.x - spacing * (b + sqrt(square)) / a : NO_DEPTH, sprite.c.y,
                0.0, 0.0);
}
