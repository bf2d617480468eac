// The craters, crowns and rebound jets that falling drops make in a pool. They are too fine for the
// particles to make, so those are lifted or lowered as they are drawn, where the pool foams.
const float SPLASH_GRID = 10.0; // spacings
const float CRATER_DEPTH = 2.4, CROWN_HEIGHT = 3.6, JET_HEIGHT = 7.5;

uniform float ripples, ripple_phase;

float gaussian(float x)
{
    return exp(-x * x);
}

// `age` runs from 0 to 1, and lengths are in spacings.
float splash_profile(vec2 away, float age, float turn)
{
    float radius = length(away), opening = 1.6 + 3.6 * age;
    float open = sin(PI * min(age / 0.6, 1.0)), rebound = sin(PI * max(age - 0.4, 0.0) / 0.6);
    float points = 1.0 + 0.45 * sin(7.0 * atan(away.y, away.x + 1e-6) + turn);
    return open * (CROWN_HEIGHT * points * gaussian((radius - 1.25 * opening) / 1.1) -
                   CRATER_DEPTH * gaussian(radius / (0.8 * opening))) +
           rebound * (JET_HEIGHT * gaussian(radius / 1.5) - gaussian(radius / 1.5 - 2.2));
}

// How much a point is at the top of a broad body of liquid, from 0 to 1.
float share_on_pool(vec3 voxel)
{
    float scale = spacing / voxel_size, least = 1.0;
    for (int i = 0; i < 3; i++)
        least = min(least, bulk_at(voxel + scale * vec3(6.0 * cos(2.0944 * float(i)), -3.5,
                                                        6.0 * sin(2.0944 * float(i))))
                               .x);
    return smoothstep(0.45, 0.75, least) *
           (1.0 - smoothstep(0.3, 1.0, bulk_at(voxel + vec3(0.0, scale, 0.0)).x));
}

// Each square of a grid has one splash after another. It is in spacings.
float splash_height(vec3 place)
{
    vec3 voxel = voxel_of(place);
    vec2 to_walls = min(place.xz - walls_low.xz, walls_high.xz - place.xz) / spacing;
    float strength = min(ripples, 1.0) * smoothstep(0.004, 0.04, foam_and_agitation(voxel).x),
          sum = 0.0;
    if (strength > 0.0)
        strength *= share_on_pool(voxel) * smoothstep(1.0, 7.0, min(to_walls.x, to_walls.y));
    vec2 at = place.xz / (spacing * SPLASH_GRID);
    for (int i = 0; i < 9 && strength > 0.0; i++) {
        ivec2 square = ivec2(floor(at)) + ivec2(i % 3, i / 3) - 1;
        float time = 5.0 * fract(ripple_phase / TAU + hash(square, 0).x);
        vec3 own = hash(square, int(time) + 1);
        float size = 0.6 + 0.6 * own.z;
        sum += size * splash_profile((at - vec2(square) - own.xy) * SPLASH_GRID / size, fract(time),
                                     40.0 * own.z);
    }
    return strength * sum;
}
