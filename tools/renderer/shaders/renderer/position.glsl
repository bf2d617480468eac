// Where a vertex is in the world. What floats rises and falls with the ripples.
const int BOBS = 1, CLINGS = 2; // as a whole, or point by point

layout(location = 0) in vec4 position_u;

uniform mat4 model, world_to_clip;
uniform int rides;
uniform sampler2D ripples;
uniform vec2 water_size;

float water_height(vec3 position)
{
    return textureLod(ripples, vec2(position.x, -position.z) / water_size, 0.0).z;
}

vec3 world_position()
{
    vec3 position = (model * vec4(position_u.xyz, 1.0)).xyz;
#if POOL
    if (rides == CLINGS)
        position.y += water_height(position);
    if (rides == BOBS) {
        vec3 reach = vec3(0.7 * length(model[0].xyz), 0.0, 0.0), centre = model[3].xyz;
        position.y += 0.25 * (water_height(centre + reach) + water_height(centre - reach) +
                              water_height(centre + reach.zyx) + water_height(centre - reach.zyx));
    }
#endif
    return position;
}
