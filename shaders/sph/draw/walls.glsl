// Rays of the eye's frame against boxes of the tank's.
uniform mat4 eye_to_tank;
uniform vec3 walls_low, walls_high;

struct Crossing {
    float along;
    vec3 normal; // in the tank's frame, and against the ray
};

// It misses if it leaves before it enters.
void cross_box(vec3 low, vec3 high, vec3 point, vec3 direction, out Crossing enters,
               out Crossing leaves)
{
    vec3 start = (eye_to_tank * vec4(point, 1.0)).xyz, ray = mat3(eye_to_tank) * direction;
    vec3 side = 2.0 * step(0.0, ray) - 1.0, stride = side / max(abs(ray), 1e-7);
    vec3 nearer = min((low - start) * stride, (high - start) * stride);
    vec3 further = max((low - start) * stride, (high - start) * stride);
    float first = max(nearer.x, max(nearer.y, nearer.z));
    float last = min(further.x, min(further.y, further.z));
    enters = Crossing(first, normalize(-side * step(first, nearer)));
    leaves = Crossing(last, normalize(-side * step(further, vec3(last))));
}
