// Adds a photon's light, spread by a kernel whose integral is 1.
in vec2 offset;
flat in vec3 light;
out vec4 target;

void main()
{
    float weight = max(1.0 - dot(offset, offset), 0.0);
    target = vec4(light * weight * weight * 0.9549297, 0.0);
}
