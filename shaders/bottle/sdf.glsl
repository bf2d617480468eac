// The signed distance field (SDF) of the vessel's inner wall, and sphere tracing through it.
const float SLICES_PER_ROW = 8.0;

uniform sampler2D sdf_atlas;
uniform vec3 grid_origin, grid_counts;
uniform float cell_size;
uniform vec3 lid; // the height over which it lies, its radius, and 1 if it is square

vec4 sample_sdf_slice(vec2 index, float slice)
{
    float row = floor((slice + 0.5) / SLICES_PER_ROW);
    vec2 corner = vec2(slice - row * SLICES_PER_ROW, row) * grid_counts.xy;
    return textureLod(sdf_atlas, (corner + index + 0.5) / vec2(textureSize(sdf_atlas, 0)), 0.0);
}

// The outward normal of the nearest wall, and the distance to it, which is negative inside.
vec4 sample_sdf(vec3 point)
{
    vec3 place = (point - grid_origin) / cell_size,
         index = clamp(place, vec3(0.0), grid_counts - 1.001);
    float slice = floor(index.z);
    vec4 wall = mix(sample_sdf_slice(index.xy, slice), sample_sdf_slice(index.xy, slice + 1.0),
                    index.z - slice);
    return vec4(wall.xyz, cell_size * (wall.w + distance(place, index)));
}

// Whether a point of the glass is on the lid of an open built-in shape, which is not drawn.
bool is_on_lid(vec3 point)
{
    return point.y > lid.x &&
           (lid.z > 0.0 ? max(abs(point.x), abs(point.z)) : length(point.xz)) < lid.y;
}

// The wall's normal where a ray from inside leaves, and how far that is. `step_scale` lengthens the
// steps, which suits a wall with no thin parts.
vec4 march_to_wall(vec3 start, vec3 direction, float step_scale)
{
    float along = 0.0;
    vec4 wall = vec4(direction, 0.0);
    for (int i = 0; i < 28; i++) {
        along += max(-wall.w, 0.0) + step_scale * cell_size * (0.7 + 0.1 * step_scale * float(i));
        wall = sample_sdf(start + along * direction);
        if (wall.w > 0.0 && dot(wall.xyz, direction) > 0.0)
            break;
    }
    for (int i = 0; i < 2; i++) {
        along = max(along - wall.w / max(dot(wall.xyz, direction), 0.25), 0.0);
        wall = sample_sdf(start + along * direction);
    }
    return vec4(normalize(wall.xyz + 1e-4 * direction), along);
}

vec4 march_to_wall(vec3 start, vec3 direction)
{
    return march_to_wall(start, direction, 1.0);
}

// 1 on a face of a model that lines the hollow, and 0 elsewhere.
float inner_wall_weight(vec3 point, vec3 normal)
{
    float reach = 0.5 * cell_size;
    float behind = sample_sdf(point - reach * normal).w,
          ahead = sample_sdf(point + reach * normal).w;
    return smoothstep(0.3, 1.0, (behind - ahead) / reach) *
           (1.0 - smoothstep(-0.3, 0.5, ahead / reach));
}
