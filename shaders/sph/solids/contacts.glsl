// How a point of the tank's frame meets the walls and the colliders.
#include "sph/solids/shapes.glsl"

uniform mat4 to_tank;
uniform vec3 walls_low, walls_high; // a wall that is not there is very far away

struct Contact {
    float gap; // the signed distance: negative inside the solid
    vec3 normal, velocity;
};

// With the nearer wall along an axis.
Contact wall_contact(int axis_number, vec3 place)
{
    vec3 axis = vec3(equal(ivec3(0, 1, 2), ivec3(axis_number)));
    float low = dot(place - walls_low, axis), high = dot(walls_high - place, axis);
    return Contact(min(low, high), low < high ? axis : -axis, vec3(0.0));
}

Contact collider_contact(int collider, vec3 place)
{
    Body body = body_of(collider);
    vec4 surface = shape_distance(collider, unrotate(body.rotation, place - body.position));
    return Contact(surface.w, rotate(body.rotation, surface.xyz), velocity_at(body, place));
}
