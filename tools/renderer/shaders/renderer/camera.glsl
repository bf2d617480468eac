// The camera of the pass.
uniform mat4 eye_to_world;
uniform vec2 lens; // the projection's scales in x and y

vec3 eye_position()
{
    return eye_to_world[3].xyz;
}

vec3 eye_ray(vec2 screen_uv)
{
    return normalize(mat3(eye_to_world) * vec3((screen_uv * 2.0 - 1.0) / lens, -1.0));
}
