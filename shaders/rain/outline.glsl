// The shape of a drop. Its mean curvature is constant, so for shallow slopes its height is a
// paraboloid plus harmonics of the contact line, which the glass pins at random.

const float STEEPNESS = 0.62; // of the slope at the edge

struct Outline {
    vec4 low, high; // harmonics 2 and 3, and 4 and 5, as complex numbers
    vec3 tail;      // its direction, and its length in radii
};

// `first` to `third` are random, from 0 to 1. `size` is the radius over the threshold radius:
// surface tension keeps a small drop rounder.
Outline outline_of(vec3 first, vec3 second, vec3 third, float size, vec2 tail)
{
    float rough = (0.35 + 0.9 * min(size, 1.0)) * (0.5 + 1.5 * third.z * third.z);
    vec4 low = vec4(first, second.x) - 0.5, high = vec4(second.yz, third.xy) - 0.5;
    float reach = length(tail);
    return Outline(rough * low * vec4(0.3, 0.3, 0.17, 0.17),
                   rough * high * vec4(0.07, 0.07, 0.035, 0.035),
                   vec3(reach > 1e-4 ? tail / reach : vec2(0.0, 1.0), reach));
}

vec2 complex_multiply(vec2 a, vec2 b)
{
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// The height at a point given in radii from the centre; negative outside the drop.
float height_of(Outline outline, vec2 point)
{
    // Behind the centre the drop is elongated and tapers, and its water sags to the front.
    float back = dot(point, outline.tail.xy);
    float behind = smoothstep(-0.5, 1.0 + outline.tail.z, back);
    vec2 z = (point - back * outline.tail.xy) * (1.0 + outline.tail.z * (0.06 + 0.55 * behind)) +
             outline.tail.xy * back / (1.0 + outline.tail.z * smoothstep(-0.6, 0.9, back));
    float squared = dot(z, z);
    z *= inversesqrt(max(squared / 1.4, 1.0));
    vec2 z2 = complex_multiply(z, z), z4 = complex_multiply(z2, z2);
    float pinned = dot(outline.low, vec4(z2, complex_multiply(z2, z))) +
                   dot(outline.high, vec4(z4, complex_multiply(z4, z)));
    return (1.0 - squared + pinned) / (1.0 + 1.3 * outline.tail.z * behind);
}

// The normal's x and y, and how far inside the edge the point is, in radii.
vec3 surface_of(Outline outline, vec2 point)
{
    const float DELTA = 0.02;
    float height = height_of(outline, point);
    vec2 fall = (height - vec2(height_of(outline, point + vec2(DELTA, 0.0)),
                               height_of(outline, point + vec2(0.0, DELTA)))) /
                DELTA;
    // A cap of a sphere steepens toward its edge.
    vec2 slope = STEEPNESS * fall / sqrt(0.45 + 0.55 * max(height, 0.0));
    return vec3(slope * inversesqrt(1.0 + dot(slope, slope)), height / max(length(fall), 0.2));
}
