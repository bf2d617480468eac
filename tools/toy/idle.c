/* What a shipped scene does when it is left alone: now and then an unseen hand plays with it. */
#include "core/numeric.h"
#include "core/random.h"
#include "toy/toy.h"

#define PATIENCE 6.0 /* seconds before it starts */
#define TURN 7.0     /* between one gesture and the next */
#define STROKE_SECONDS 1.5
#define SHAKE_SECONDS 2.6
#define TILT_SECONDS 2.2

static bool stroke(toy *it, random_stream *random, float share, problem *why)
{
    const scene *source = &it->shown->source;
    float size[2];
    float ends[2][2];
    scene_domain(source, size);
    float bend = random_between(random, -4, 4);
    float heading = random_between(random, 0, 2 * (float)PI);
    for (int end = 0; end < 2; end++) {
        float along =
            share + (float)end * (float)(it->shown->running->step / STROKE_SECONDS) - 0.5f;
        ends[end][0] = size[0] * (0.5f + 0.75f * along * cosf(heading + bend * along));
        ends[end][1] = size[1] * (0.5f + 0.75f * along * sinf(heading + bend * along) +
                                  0.1f * cosf(3 * heading));
    }
    section *event = toy_add_event(it, SECTION_SPLAT, ends[1], why);
    if (!event)
        return false;
    tarn_splat *splat = event->parts[0];
    for (int axis = 0; axis < 2; axis++) {
        splat->position[axis] = ends[0][axis];
        splat->velocity[axis] =
            0.7f * (ends[1][axis] - ends[0][axis]) / (float)it->shown->running->step;
    }
    splat->radius = 0.04f * fminf(size[0], size[1]);
    splat->amount = source->single[SECTION_FLUID]->texts[0].text ? 0 : 1;
    tarn_palette_color(
        (tarn_palette)((const tarn_fluid_params *)scene_params(source, SECTION_FLUID))->palette,
        heading + 0.2 * share, splat->color);
    return true;
}

static bool shake(toy *it, const moving_body *bottle, float seconds, problem *why)
{
    float vigour = sinf((float)(PI / SHAKE_SECONDS) * seconds);
    float reach = bottle->half_size.x * vigour;
    return toy_add_hold(
        it, bottle,
        point3(0.7f * reach * sinf(14 * seconds), reach * (1.6f + 0.4f * sinf(23 * seconds)), 0),
        point3(0, 0, 40 * vigour * sinf(3.5f * seconds)), why);
}

bool toy_stir_itself(toy *it, problem *why)
{
    const world *running = it->shown->running;
    if (it->pointer.tool != TOOL_NONE)
        it->pointer.last_used = running->steps;
    double alone = (double)(running->steps - it->pointer.last_used) * running->step - PATIENCE;
    if (alone < 0 || !it->shown->is_shipped || options_are_scripted(it->chosen))
        return true;

    int turn = (int)fmod(alone / TURN, 1e6);
    float seconds = (float)fmod(alone, TURN);
    random_stream random = random_start(turn, (uint32_t)it->pointer.last_used);
    const bodies *all = &running->bodies;
    const tarn_fluid_params *fluid = scene_params(running->scene, SECTION_FLUID);
    if (running->sph)
        return seconds > TILT_SECONDS || toy_add_hold(it, &all->all[all->count - 1], GLMS_VEC3_ZERO,
                                                      point3(0, 0, turn % 2 ? -16 : 16), why);
    if (all->count > 0)
        return seconds > SHAKE_SECONDS ||
               shake(it, &all->all[(3 * turn + 3) % all->count], seconds, why);
    bool is_still = fluid && fluid->stir == 0 && fluid->left != TARN_EDGE_INFLOW;
    return !is_still || seconds > STROKE_SECONDS ||
           stroke(it, &random, seconds / (float)STROKE_SECONDS, why);
}
