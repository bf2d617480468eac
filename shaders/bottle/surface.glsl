// The liquid's surface: a plane, the waves on it, and in a hard shake a churning noise that can
// fold it over and tear blobs off. The liquid's frame has y up.
const mat4x3 TURBULENCE_WAVES = mat4x3(vec3(1.31, 0.62, 0.43), vec3(-0.52, 0.95, 1.47),
                                       vec3(-1.63, -1.21, 1.08), vec3(1.22, -1.54, -2.31));
const vec4 TURBULENCE_WEIGHTS = vec4(0.34, 0.3, 0.21, 0.15);
const float RING_WAVENUMBER = 13.0;                    // in standard deviations of the section
const float CAVITY_DEPTH = 0.75, COLLAR_HEIGHT = 0.55; // likewise; pouring/inputs.c bounds them
const float DRAWDOWN_REACH = 7.0;                      // times its depth

uniform mat4 to_liquid;
uniform vec3 surface_centre; // of the section, in the liquid's frame
uniform sampler2D waves;
uniform float wave_span, wave_amplitude, surface_deviation, turbulence, ripples, meniscus;
uniform vec4 phases;

// Along the mouth's axis: how far the liquid has run into the neck; then where it starts to run
// down the neck, and by how much it falls in each metre.
uniform vec3 mouth_axis, neck;
uniform vec4 brink;  // a point of the lip, and how far the surface is drawn down there
uniform vec4 plunge; // where a jet falls in, in the surface's frame; and how hard, from 0 to 1
uniform float plunge_phase, deepest_dent;
uniform bool is_pouring; // whether any of these acts

vec3 liquid_up()
{
    return vec3(to_liquid[0].y, to_liquid[1].y, to_liquid[2].y);
}

vec3 to_surface_frame(vec3 point)
{
    return mat3(to_liquid) * point - surface_centre;
}

vec4 turbulence_phases(vec3 place)
{
    return place / surface_deviation * TURBULENCE_WAVES + phases;
}

// The cavity round a jet, the uneven collar where its air wells up, and the rings that leave that:
// how far the surface is lowered, and in yzw the gradient of that.
vec4 plunge_dent(vec3 place)
{
    vec2 offset = (place.xz - plunge.xz) / surface_deviation + 1e-6;
    float away = length(offset), cavity = CAVITY_DEPTH * exp(-7.0 * away * away);
    vec2 wobble = sin(2.3 * offset.yx + phases.xy) + 0.5 * sin(5.1 * offset + phases.zw);
    float angle = RING_WAVENUMBER * away - plunge_phase + 0.9 * (wobble.x + wobble.y),
          rings = 0.02 / (1.0 + 2.0 * away * away);
    vec2 lumps = 3.1 * offset + 2.0 * phases.zx;
    float swell = COLLAR_HEIGHT * exp(-1.0 * away * away),
          collar = swell * (0.6 + 0.2 * (sin(lumps.x) + sin(lumps.y)));
    vec2 slope =
        offset * (RING_WAVENUMBER * rings * cos(angle) / away - 14.0 * cavity + 2.0 * collar) -
        0.62 * swell * cos(lumps);
    return plunge.w * vec4(surface_deviation * (cavity - collar + rings * sin(angle)),
                           vec3(slope.x, 0.0, slope.y) * mat3(to_liquid));
}

// Likewise, for all that pouring in and out does to the surface.
vec4 pouring_dent(vec3 point, vec3 place)
{
    vec4 dent = plunge.w > 0.0 ? plunge_dent(place) : vec4(0.0);
    float past = dot(point, mouth_axis) - neck.y;
    dent += past > 0.0 ? neck.z * vec4(past, mouth_axis) : vec4(0.0);
    vec3 offset = point - brink.xyz;
    float reach = DRAWDOWN_REACH * brink.w + 1e-9, away = length(offset) + 1e-9;
    return dent + brink.w * exp(-away / reach) * vec4(1.0, -offset / (away * reach));
}

// How far a point is above the surface.
float height_above_surface(vec3 point)
{
    vec3 place = to_surface_frame(point);
    float level = place.y - textureLod(waves, place.xz / wave_span + 0.5, 0.0).x;
    if (turbulence > 0.0) {
        vec4 angles = turbulence_phases(place);
        level += turbulence * dot(TURBULENCE_WEIGHTS, sin(angles + sin(angles.yzwx)));
    }
    if (is_pouring)
        level = max(level + pouring_dent(point, place).x, dot(point, mouth_axis) - neck.x);
    return level;
}

vec3 surface_normal(vec3 point)
{
    vec3 place = to_surface_frame(point);
    vec2 slope = textureLod(waves, place.xz / wave_span + 0.5, 0.0).yz;
    vec4 angles = turbulence_phases(place),
         rates = TURBULENCE_WEIGHTS * cos(angles + sin(angles.yzwx));
    rates += (rates * cos(angles.yzwx)).wxyz;
    vec3 normal =
        vec3(-slope.x, 1.0, -slope.y) + turbulence / surface_deviation * (TURBULENCE_WAVES * rates);

    vec4 fine = 4.3 * (angles - phases) + 3.0 * phases;
    normal.xz += 0.022 * ripples * (TURBULENCE_WAVES * cos(fine + 1.3 * sin(angles.zwxy))).xz;
    normal = normal * mat3(to_liquid);
    if (is_pouring)
        normal = mix(normal + pouring_dent(point, place).yzw, mouth_axis,
                     smoothstep(-0.3 * surface_deviation, 0.0, dot(point, mouth_axis) - neck.x));
    return normalize(normal + 1e-6);
}

// How far along a ray it first crosses the surface, or `limit` if it does not. `side` is 1 for a
// ray that starts in the air, and -1 for one in the liquid.
float march_to_surface(vec3 start, vec3 direction, float limit, float side)
{
    float rise = dot(direction, liquid_up()),
          reach = 1.02 * wave_amplitude + 1e-3 * surface_deviation;
    vec2 slab = (vec2(-reach - deepest_dent, reach) - to_surface_frame(start).y) /
                (abs(rise) < 1e-5 ? 1e-5 : rise);
    float from = max(min(slab.x, slab.y), 0.0), to = min(max(slab.x, slab.y), limit);
    if (from >= to)
        return limit;
    int steps =
        int(clamp((to - from) / surface_deviation * (turbulence > 0.0 ? 6.0 : 3.0), 1.0, 24.0));
    vec2 before = vec2(from, max(side * height_above_surface(start + from * direction), 0.0));
    for (int i = 1; i <= steps; i++) {
        vec2 after = vec2(mix(from, to, float(i) / float(steps)), 0.0);
        after.y = side * height_above_surface(start + after.x * direction);
        if (after.y < 0.0) {
            float along = mix(before.x, after.x, before.y / (before.y - after.y));
            vec2 between = vec2(along, side * height_above_surface(start + along * direction));
            vec4 ends = between.y < 0.0 ? vec4(before, between) : vec4(between, after);
            return mix(ends.x, ends.z, ends.y / (ends.y - ends.w));
        }
        before = after;
    }
    return limit;
}
