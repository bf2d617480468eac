// A free body's contacts with the walls and with other colliders. Each thread tries one point of
// each surface, and finds the impulse that would stop that point alone. The body gets their sum,
// scaled down: a step of steepest descent, which the substeps make converge.
#include "sph/grid.glsl"
#include "sph/solids/contacts.glsl"

const int SIDE = 9;          // points along a side of each face of the bounds
const float BAUMGARTE = 0.2; // of an overlap, in each substep
const float SEEPAGE = 1.1;   // spacings

uniform vec3 tank_gravity;
uniform float dt, push_speed;

// A sphere of the collider's surface. The points of a mesh are those nearest to its bounds'.
vec4 surface_sphere(int collider, int number)
{
    int face = number / (SIDE * SIDE);
    vec3 corner = vec3(vec2(number % SIDE, number / SIDE % SIDE) / float(SIDE - 1), face & 1);
    corner = face < 2 ? corner : face < 4 ? corner.yzx : corner.zxy;
    vec4 box = spec_of(collider, BOX), centre = spec_of(collider, CENTRE);
    vec3 point = centre.xyz + (2.0 * corner - 1.0) * box.xyz;
    if (centre.w != ROUNDED_BOX) {
        vec4 surface = shape_distance(collider, point);
        point -= surface.xyz * surface.w;
    }
    Body body = body_of(collider);
    return vec4(body.position + rotate(body.rotation, point), box.w);
}

// The speed that a unit impulse along `direction` gives a point. `collider` is -1 for a wall.
float inverse_effective_mass(int collider, vec3 point, vec3 direction)
{
    if (collider < 0 || !is_free(collider))
        return 0.0;
    Body body = body_of(collider);
    vec3 lever = unrotate(body.rotation, cross(point - body.position, direction));
    return (1.0 + dot(lever, inverse(inertia_of(collider)) * lever)) /
           spec_of(collider, MATERIAL).x;
}

// No particle fits under a body that lies flat on a solid, and the liquid above would hold it there
// for ever. So one that floats keeps a particle's width away once it is wet.
float clearance_of(int collider)
{
    return collider < 0 ? 0.0
                        : SEEPAGE * spacing * spec_of(collider, VELOCITY).w *
                              smoothstep(0.15, 0.3, state_of(collider, VELOCITY).w);
}

// The contact's normal points to `own`, and its velocity is that of `other`.
void add_contact_impulse(int own, int other, vec3 point, Contact contact, inout vec4 linear,
                         inout vec4 angular)
{
    Body body = body_of(own);
    contact.gap -= max(clearance_of(own), clearance_of(other));
    float other_moves = 1.0;
    vec3 slip = velocity_at(body, point) - contact.velocity +
                (other >= 0 && is_free(other) ? vec3(0.0) : dt * tank_gravity);
    float separation_speed = dot(slip, contact.normal);
    float wanted = min(-contact.gap / dt * (contact.gap > 0.0 ? 1.0 : BAUMGARTE), push_speed);
    if (separation_speed >= wanted)
        return;
    // Shock propagation: a body that is itself supported is immovable (Guendelman et al. 2003), so
    // that a pile stands.
    if (other >= 0 && state_of(other, SPIN).w > 0.0 &&
        dot(contact.normal, tank_gravity) < -0.5 * length(tank_gravity))
        other_moves = 0.0;
    float own_inverse_mass = inverse_effective_mass(own, point, contact.normal);
    float push =
        (wanted - separation_speed) /
        (own_inverse_mass + other_moves * inverse_effective_mass(other, point, contact.normal));
    slip -= separation_speed * contact.normal;
    vec3 along = slip / (length(slip) + 1e-20);
    float friction = sqrt(spec_of(own, MATERIAL).y * spec_of(other < 0 ? own : other, MATERIAL).y);
    float grip = length(slip) / (inverse_effective_mass(own, point, along) +
                                 inverse_effective_mass(other, point, along));
    vec3 impulse = push * contact.normal - min(grip, friction * push) * along;
    linear += vec4(impulse, dot(impulse, impulse) * own_inverse_mass);
    angular += vec4(cross(point - body.position, impulse), 1.0);
}

// A point may have passed through a mesh's thin wall, which then seems to push it onward.
Contact toward_body(int own, int mesh, vec3 point)
{
    Contact contact = collider_contact(mesh, point);
    bool has_passed = spec_of(mesh, CENTRE).w == MESH &&
                      dot(contact.normal, body_of(own).position - point) < 0.0 &&
                      collider_contact(own, point - abs(contact.gap) * contact.normal).gap <
                          0.1 * -abs(contact.gap);
    if (has_passed)
        contact = Contact(-abs(contact.gap), -contact.normal, contact.velocity);
    return contact;
}

// One thread's part: the impulses, and twice the energy that each would give the body; the angular
// impulses, and their count.
vec4 solid_load(int own, int thread, out vec4 angular)
{
    vec4 linear = vec4(0.0);
    angular = vec4(0.0);
    if (thread >= 6 * SIDE * SIDE)
        return linear;
    vec4 mine = surface_sphere(own, thread);
    for (int axis = 0; axis < 3; axis++) {
        Contact wall = wall_contact(axis, mine.xyz);
        wall.gap -= mine.w;
        add_contact_impulse(own, -1, mine.xyz - mine.w * wall.normal, wall, linear, angular);
    }
    for (Nearby near = neighbors_of(own); find_collider(near);) {
        for (int turn = 0; turn < 2; turn++) {
            vec4 sphere = turn == 0 ? mine : surface_sphere(near.collider, thread);
            Contact contact = collider_contact(own, sphere.xyz);
            if (turn == 0)
                contact = toward_body(own, near.collider, sphere.xyz);
            vec3 point = sphere.xyz - sphere.w * contact.normal;
            add_contact_impulse(own, near.collider, point,
                                Contact(contact.gap - sphere.w,
                                        turn == 0 ? contact.normal : -contact.normal,
                                        velocity_at(body_of(near.collider), point)),
                                linear, angular);
        }
    }
    return linear;
}
