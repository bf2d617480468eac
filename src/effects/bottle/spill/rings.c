#include "effects/bottle/spill/rings.h"

#include <stdlib.h>

#define CAP_RINGS 4
#define DROP_RINGS 9
#define SMOOTHING 3 /* nodes to each side, over which a jet's length is measured */
#define CLINGING_SMOOTHING 14
#define FLATTENING 1.7f       /* of its section, on glass */
#define LIP_ROUNDING 1.6f     /* so that it leaves as deep as the liquid behind it, */
#define FLATTENING_TIME 0.05f /* for these seconds */
#define TEAR_DISTANCE                                                                    \
    14.0f          /* a jet parts where its nodes are this many of their own radii apart \
                    */
#define TWIST 8.0f /* rad/s */
#define OSCILLATION_DAMPING 0.12f /* of the amplitude, in each radian */
#define FLARE 0.7f                /* of its radius, where it meets a surface */
#define TIP_RADIUS 1e-3f          /* the radius of a tip */

typedef struct ring_list {
    ring *rings;
    int count;
    vec4s eye;
    bool is_flat;
    draw_time shown;
} ring_list;

static void append(ring_list *list, ring added, bool is_first)
{
    if (list->count == MAX_RINGS)
        return;
    added.links = is_first ? 0 : 1;
    if (!is_first)
        list->rings[list->count - 1].links += 2;
    list->rings[list->count++] = added;
}

/* How far toward the eye it is to leave an upright cylinder round the vessel. */
static float lift_of(const ring_list *list, const particle *point, float radius)
{
    const enclosure *around = &point->around;
    if (around->reach <= 0)
        return 0;
    vec3s toward = glms_vec3_normalize(
        glms_vec3_muladds(point->body.position, -list->eye.w, glms_vec3(list->eye)));
    float level = 1 - square(toward.y) + 1e-6f;
    float ahead = around->offset.x * toward.x + around->offset.z * toward.z;
    float room =
        square(around->reach + radius) - square(around->offset.x) - square(around->offset.z);
    float lift = (sqrtf(fmaxf(square(ahead) + level * room, 0)) - ahead) / level;
    if (toward.y > 0)
        lift = fminf(lift, (around->below + 2 * radius) / toward.y);
    return fmaxf(lift, 1e-6f);
}

/* The factor by which it is stretched now. `mode` is its frequency in capillary times. */
static float oscillation(const particle *point, float radius, float mode)
{
    const liquid *material = &point->body.material;
    float angle = mode * point->age * sqrtf(TENSION / (radius * radius * radius));
    float fluidity = liquid_fluidity(material);
    return expf(point->stretch * expf(-mix_float(1, OSCILLATION_DAMPING, fluidity) * angle) *
                cosf(fluidity * angle));
}

static ring ring_of(const ring_list *list, const particle *point, float radius)
{
    const liquid *material = &point->body.material;
    return (ring){.centre = point->body.position,
                  .lift = lift_of(list, point, radius),
                  .absorption = drawn_absorption(material, list->is_flat),
                  .turbidity = material->turbidity,
                  .glow = material->glow,
                  .cover = 1};
}

/* The ring at `angle` from an equator toward a pole, which is at `pole` from its centre. */
static ring latitude(ring equator, vec3s pole, float angle)
{
    float size = fmaxf(cosf(angle), TIP_RADIUS);
    equator.centre = glms_vec3_muladds(pole, sinf(angle), equator.centre);
    equator.major = glms_vec3_scale(equator.major, size);
    equator.minor = glms_vec3_scale(equator.minor, size);
    return equator;
}

static void add_drop(ring_list *list, const particle *drop)
{
    float radius = sphere_radius(drop->body.volume);
    float stretch = oscillation(drop, radius, sqrtf(8));
    vec3s across = any_perpendicular(drop->stretched);
    ring equator = ring_of(list, drop, radius);
    equator.major = glms_vec3_scale(across, radius / sqrtf(stretch));
    equator.minor = glms_vec3_cross(drop->stretched, equator.major);
    equator.drop_radius = radius;
    equator.centre =
        glms_vec3_muladds(drop->body.velocity, -fminf(list->shown.lag, drop->age), equator.centre);
    for (int i = 0; i < DROP_RINGS && list->count + DROP_RINGS - i <= MAX_RINGS; i++)
        append(list,
               latitude(equator, glms_vec3_scale(drop->stretched, radius * stretch),
                        (float)PI * ((float)i / (DROP_RINGS - 1) - 0.5f)),
               i == 0);
}

static const jet_node *node_at(const jet *stream, int index)
{
    return &stream->nodes[jet_index(stream, index)];
}

/* A jet about one of its nodes. */
typedef struct jet_sample {
    vec3s centre, along, across;
    float radius, clinging;
} jet_sample;

/* Means over a window, which is wider on glass, where the nodes jostle. */
static jet_sample sample_jet(const jet *stream, int index, int first, int last)
{
    const jet_node *node = node_at(stream, index);
    jet_sample mean = {0};
    for (int i = max_int(index - CLINGING_SMOOTHING, first);
         i <= min_int(index + CLINGING_SMOOTHING, last); i++)
        mean.clinging += node_at(stream, i)->point.clinging;
    mean.clinging /= (float)(min_int(index + CLINGING_SMOOTHING, last) -
                             max_int(index - CLINGING_SMOOTHING, first) + 1);
    float width = mix_float(SMOOTHING, CLINGING_SMOOTHING, sqrtf(mean.clinging));
    float centred = fminf(width, (float)min_int(index - first, last - index) + 1);
    float volume = 0;
    for (int i = max_int(index - (int)width, first); i <= min_int(index + (int)width, last); i++) {
        const particle *point = &node_at(stream, i)->point;
        vec3s offset = glms_vec3_sub(point->body.position, node->point.body.position);
        float away = (float)abs(i - index);
        float weight = 1 - away / (width + 1);
        mean.centre =
            glms_vec3_muladds(offset, fmaxf(centred - away, 0) / square(centred), mean.centre);
        mean.across = glms_vec3_muladds(
            point->stretched,
            copysignf(weight, glms_vec3_dot(point->stretched, node->point.stretched)), mean.across);
        if (i == last)
            continue;
        mean.along = glms_vec3_muladds(
            glms_vec3_sub(node_at(stream, i + 1)->point.body.position, point->body.position),
            weight, mean.along);
        volume += weight * point->body.volume;
    }
    mean.centre = glms_vec3_add(mean.centre, node->point.body.position);
    mean.radius = fminf(sqrtf(volume / ((float)PI * glms_vec3_norm(mean.along) + 1e-20f)),
                        1.25f * node->radius);
    mean.along = normalize_or(mean.along, GLMS_YUP);
    return mean;
}

/* How long ago a node is drawn. It is less near where the jet lands, or a gap would open there. */
static float jet_lag(const ring_list *list, const particle *point)
{
    float stride = glms_vec3_norm(point->body.velocity) * list->shown.step;
    return fminf(list->shown.lag * glm_smoothstep(0, 3 * stride + 1e-9f, point->clearance),
                 point->age);
}

/* Node `index` of the unbroken piece from `first` to `last`. The tube runs toward the source. */
static ring jet_ring(const ring_list *list, const jet *stream, int index, int first, int last)
{
    const jet_node *node = node_at(stream, index);
    const particle *point = &node->point;
    jet_sample mean = sample_jet(stream, index, first, last);
    float radius = mean.radius;
    float growth = fminf(point->age / node->break_age, 1) * (1 - sqrtf(mean.clinging));
    float clearance = point->clearance + mean.centre.y - point->body.position.y;
    float stretch = mix_float(oscillation(point, sqrtf(radius * node->radius), sqrtf(6)),
                              FLATTENING, mean.clinging);
    stretch /= powf(clamp_float(stretch, 1, LIP_ROUNDING),
                    1 - glm_smoothstep(0, FLATTENING_TIME, point->age + mean.clinging));
    radius *= sqrtf(1 - 0.97f * growth * square(growth) * cosf(2 * (float)PI * node->phase));
    radius *= 1 + FLARE * (1 - mean.clinging) * expf(-fmaxf(clearance, 0) / radius);

    vec3s along = mean.along;
    vec3s across = normalize_or(vector_reject(mean.across, along), any_perpendicular(along));
    across = glms_vec3_rotate(across, TWIST * point->age * (1 - mean.clinging), along);
    /* An ellipse is the same after half a turn, but the quads between two rings are not. */
    if (index > first && glms_vec3_dot(across, list->rings[list->count - 1].major) < 0)
        across = glms_vec3_negate(across);
    ring created = ring_of(list, point, 2 * radius);
    created.centre = glms_vec3_muladds(point->body.velocity, -jet_lag(list, point), mean.centre);
    created.major = glms_vec3_scale(across, radius * stretch);
    created.minor = glms_vec3_scale(glms_vec3_cross(along, across), radius / stretch);
    created.cover = point->vessel == NO_VESSEL ? 1 : glm_smoothstep(0, 1.3f, clearance / radius);
    created.label = node->label;
    created.roughness =
        node->roughness * (1.5f - mean.clinging) * glm_smoothstep(0, 0.11f, point->age);
    return created;
}

/* Along the tube, and as long as its mean radius. */
static vec3s pole_of(const ring *end)
{
    vec3s normal = glms_vec3_cross(end->major, end->minor);
    return glms_vec3_divs(normal, sqrtf(glms_vec3_norm(normal)) + 1e-20f);
}

/* It runs back over the lip, to end in the liquid that the bottle draws. */
static void add_root(ring_list *list, const jet *stream, ring newest)
{
    const outlet *lip = &stream->latest;
    float radius = glms_vec3_norm(pole_of(&newest));
    float length = lip->inset + 0.7f * radius;
    vec3s position =
        glms_vec3_lerp(lip->position, stream->before.position, draw_time_lag_fraction(list->shown));
    newest.roughness = 0;
    for (int i = 1; i <= 3; i++) {
        newest.centre = glms_vec3_muladds(lip->direction, -length * (float)i / 3, position);
        append(list, newest, false);
    }
    for (int i = 1; i <= CAP_RINGS; i++)
        append(list, latitude(newest, pole_of(&newest), (float)PI / 2 * (float)i / CAP_RINGS),
               false);
}

static void add_piece(ring_list *list, const jet *stream, int first, int last)
{
    if (last == first) {
        particle alone = node_at(stream, first)->point;
        alone.stretch = 0;
        add_drop(list, &alone);
        return;
    }
    ring end = jet_ring(list, stream, first, first, last);
    for (int i = CAP_RINGS; i > 0; i--)
        append(list, latitude(end, pole_of(&end), -(float)PI / 2 * (float)i / CAP_RINGS),
               i == CAP_RINGS);
    for (int i = first; i <= last; i++) {
        end = jet_ring(list, stream, i, first, last);
        append(list, end, false);
    }
    if (stream->is_attached && last == stream->count - 1) {
        add_root(list, stream, end);
        return;
    }
    for (int i = 1; i <= CAP_RINGS; i++)
        append(list, latitude(end, pole_of(&end), (float)PI / 2 * (float)i / CAP_RINGS), false);
}

static bool is_joined(const jet_node *older, const jet_node *newer)
{
    const liquid_parcel *body = &newer->point.body;
    return newer->follows && body->volume > 0 &&
           glms_vec3_distance(older->point.body.position, body->position) <
               TEAR_DISTANCE * sphere_radius(body->volume) + 2e-3f * glms_vec3_norm(body->velocity);
}

int tarn_list_rings(const tarn_spill *spill, vec4s eye, ring rings[MAX_RINGS])
{
    ring_list list = {rings, 0, eye, spill->params.style == TARN_BOTTLE_FLAT, spill->shown};
    for (const jet *stream = spill->jets; stream < spill->jets + MAX_JETS; stream++) {
        for (int first = 0, last = 0; first < stream->count; first = ++last) {
            if (node_at(stream, first)->point.body.volume <= 0)
                continue;
            while (last + 1 < stream->count &&
                   is_joined(node_at(stream, last), node_at(stream, last + 1)))
                last++;
            add_piece(&list, stream, first, last);
        }
    }
    for (int i = 0; i < spill->drop_count; i++)
        add_drop(&list, &spill->drops[i]);
    return list.count;
}
