// The SDFs of the tank's walls and of the colliders, in the tank's frame.
uniform mat4 to_tank;
uniform vec3 tank;
uniform int collider_count;
uniform mat4 to_colliders[16];
uniform vec4 collider_rows[48]; // a box's half size and rounding, its velocity and its spin, in its
                                // own frame

struct Contact {
    float gap; // the signed distance: negative inside the solid
    vec3 normal, velocity;
};

// Solids 0 to 2 are the nearer wall along each axis.
int solid_count()
{
    return 3 + collider_count;
}

// With the solid where it was `seconds` ago, to first order.
Contact contact_before(int solid, vec3 place, float seconds)
{
    if (solid < 3) {
        vec3 axis = vec3(equal(ivec3(0, 1, 2), ivec3(solid)));
        float low = dot(place, axis), high = dot(tank, axis) - low;
        return Contact(min(low, high), low < high ? axis : -axis, vec3(0.0));
    }
    int i = solid - 3;
    vec3 own = (to_colliders[i] * vec4(place, 1.0)).xyz;
    vec3 velocity = collider_rows[3 * i + 1].xyz + cross(collider_rows[3 * i + 2].xyz, own);
    own += seconds * velocity;
    vec3 beyond = abs(own) - collider_rows[3 * i].xyz;
    float most = max(beyond.x, max(beyond.y, beyond.z));
    vec3 away = most > 1e-9 ? max(beyond, 0.0) : step(most, beyond);
    vec3 normal = normalize(away) * (2.0 * step(0.0, own) - 1.0);
    return Contact(length(max(beyond, 0.0)) + min(most, 0.0) - collider_rows[3 * i].w,
                   normal * mat3(to_colliders[i]), velocity * mat3(to_colliders[i]));
}

Contact contact_with(int solid, vec3 place)
{
    return contact_before(solid, place, 0.0);
}
