// Noise from integer hashes, so that it is the same on every driver.

// PCG3D, of Jarzynski and Olano (2020), as three numbers from 0 to 1.
vec3 hash(ivec2 cell, int salt)
{
    uvec3 v = uvec3(ivec3(cell, salt)) * 1664525u + 1013904223u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    v ^= v >> 16u;
    v.x += v.y * v.z;
    v.y += v.z * v.x;
    v.z += v.x * v.y;
    return vec3(v >> 8u) / 16777216.0;
}

// One more number from 0 to 1, from the low digits of a hash.
float fourth_random(vec3 random)
{
    return fract(91.7 * random.x + 57.3 * random.z);
}

vec3 tiled_hash(vec2 cell, float period, int salt)
{
    return hash(ivec2(mod(cell + 0.5, period)), salt);
}

// Three smooth channels from 0 to 1, with `period` bumps to a tile of uv.
vec3 value_noise(vec2 uv, float period, int salt)
{
    vec2 cell = floor(uv * period), f = smoothstep(0.0, 1.0, uv * period - cell);
    return mix(
        mix(tiled_hash(cell, period, salt), tiled_hash(cell + vec2(1.0, 0.0), period, salt), f.x),
        mix(tiled_hash(cell + vec2(0.0, 1.0), period, salt), tiled_hash(cell + 1.0, period, salt),
            f.x),
        f.y);
}

vec3 fractal_noise(vec2 uv, float period, int octaves, int salt)
{
    vec3 sum = vec3(0.0);
    float weight = 1.0, total = 0.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * value_noise(uv + 0.37 * float(i), period, salt + i);
        total += weight;
        weight *= 0.55;
        period *= 2.0;
    }
    return sum / total;
}

// The distances to the nearest and the second nearest of scattered points (Worley 1996).
vec2 cell_noise(vec2 uv, float period, int salt)
{
    vec2 home = floor(uv * period), nearest = vec2(4.0);
    for (int i = 0; i < 9; i++) {
        vec2 cell = home + vec2(i % 3 - 1, i / 3 - 1);
        float d = distance(cell + tiled_hash(cell, period, salt).xy, uv * period);
        nearest = vec2(min(nearest.x, d), min(nearest.y, max(nearest.x, d)));
    }
    return nearest;
}
