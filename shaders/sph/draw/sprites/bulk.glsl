// Each particle's share of the eight cells around it: see sph/draw/traced/bulk.glsl. A copy is its
// share of one tile.
uniform float sound_speed;

bool make_sprite(uint index, int copy, out Sprite sprite)
{
    vec3 cell = 0.25 * voxel_of((to_tank * vec4(shown_position(index), 1.0)).xyz);
    int tile = int(cell.z) + copy;
    float agitation = min(12.0 * length(velocity_and_density(index).xyz) / sound_speed, 1.0),
          share = pow(0.25 * spacing / voxel_size, 3.0) * (1.0 - abs(cell.z - float(tile)));
    sprite = Sprite(vec2(tile_corner(tile)) + cell.xy + 0.5, vec2(1.0),
                    BULK_SCALE * share * vec4(1.0, foam_of(index), agitation, 0.0), vec4(0.0),
                    vec4(0.0));
    return cell == clamp(cell, vec3(1.0), vec3(voxel_cells) - 2.0);
}

vec4 shade_sprite(Sprite sprite, vec2 offset)
{
    vec2 tent = max(1.0 - abs(offset), 0.0);
    return sprite.a * tent.x * tent.y;
}
