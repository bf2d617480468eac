// Rotations as unit quaternions, whose real part is w.

vec3 rotate(vec4 rotation, vec3 vector)
{
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 unrotate(vec4 rotation, vec3 vector)
{
    return rotate(vec4(-rotation.xyz, rotation.w), vector);
}

// Turned further, by an axis times an angle.
vec4 turned(vec4 rotation, vec3 turn)
{
    float angle = length(turn);
    vec4 more = vec4(turn * (angle > 0.01 ? sin(0.5 * angle) / angle : 0.5), cos(0.5 * angle));
    return normalize(
        vec4(more.w * rotation.xyz + rotation.w * more.xyz + cross(more.xyz, rotation.xyz),
             more.w * rotation.w - dot(more.xyz, rotation.xyz)));
}
