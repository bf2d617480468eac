// Whether a point is inside one of the hulls that keep the water out.
const int BOX = 0, SPHERE = 1;
const float PROFILE_SIDE = 128.0;
const float INSET = 0.995; // so that no gap shows between a hull and the water

// For each: three rows that take a position to its bounds, from -1 to 1; then its shape and mesh.
uniform vec4 hulls[4 * MAX_HULLS];
uniform int hull_count;
uniform sampler2D profiles; // of each mesh, from above: its bottom and its top

// `offset` is from the water's origin.
bool is_in_hull(vec3 offset)
{
    bool is_inside = false;
    for (int i = 0; i < hull_count; i++) {
        vec3 local = vec4(offset, 1.0) * mat3x4(hulls[4 * i], hulls[4 * i + 1], hulls[4 * i + 2]);
        if (any(greaterThan(abs(local), vec3(INSET))))
            continue;
        vec2 kind = hulls[4 * i + 3].xy;
        vec2 texel =
            0.5 + (0.5 + 0.5 * local.xz) * (PROFILE_SIDE - 1.0) + vec2(0.0, kind.y * PROFILE_SIDE);
        vec2 span = textureLod(profiles, texel / vec2(textureSize(profiles, 0)), 0.0).xy;
        is_inside = is_inside || (int(kind.x) == BOX      ? true
                                  : int(kind.x) == SPHERE ? length(local) < INSET
                                                          : local.y > span.x && local.y < span.y);
    }
    return is_inside;
}
