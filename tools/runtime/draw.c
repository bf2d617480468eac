/* Describes a world to the renderer. */
#include "core/numeric.h"
#include "runtime/world.h"

#include <stdlib.h>

#define FRAME_BAR 0.0022f /* of the tank's diagonal */
#define TANK_PROPS (13 + 3 * TARN_SPH_MAX_COLLIDERS)

static const float CORK_COLOR[] = {0xb9 / 255.0f, 0x8d / 255.0f, 0x5c / 255.0f};
static const float FRAME_COLOR[] = {0x2b / 255.0f, 0x31 / 255.0f, 0x38 / 255.0f};
static const float COLLIDER_COLOR[] = {0xe2 / 255.0f, 0x57 / 255.0f, 0x2b / 255.0f};

static tarn_status draw_ink(void *object, uint32_t background, const tarn_view *view)
{
    const world *running = object;
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = tarn_fluid_texture(running->fluid, TARN_FLUID_DYE);
    inputs.velocity = tarn_fluid_texture(running->fluid, TARN_FLUID_VELOCITY);
    inputs.pressure = tarn_fluid_texture(running->fluid, TARN_FLUID_PRESSURE);
    inputs.solid = tarn_fluid_texture(running->fluid, TARN_FLUID_SOLID);
    inputs.background = background ? background : running->background;
    return tarn_ink_draw(running->ink, &inputs, view);
}

static tarn_status draw_rain(void *object, uint32_t background, const tarn_view *view)
{
    const world *running = object;
    tarn_rain_inputs inputs = tarn_rain_inputs_defaults();
    inputs.background =
        background || scene_has_liquid(running->scene) ? background : running->background;
    return tarn_rain_draw(running->rain, &inputs, view);
}

static tarn_status draw_bottle(void *object, const render_background *behind, const tarn_view *view)
{
    tarn_bottle_inputs inputs = tarn_bottle_inputs_defaults();
    inputs.background = behind->color;
    return tarn_bottle_draw(object, &inputs, view);
}

static tarn_status draw_bottle_shadow(void *object, const tarn_view *view)
{
    return tarn_bottle_draw_shadow(object, view);
}

static tarn_status draw_tank(void *object, const render_background *behind, const tarn_view *view)
{
    tarn_sph_inputs inputs = tarn_sph_inputs_defaults();
    inputs.background = behind->color;
    inputs.background_depth = behind->depth;
    return tarn_sph_draw(object, &inputs, view);
}

static tarn_status draw_tank_shadow(void *object, const tarn_view *view)
{
    return tarn_sph_draw_shadow(object, view);
}

static void add_prop(render_frame *frame, prop_shape shape, mat4s place, vec3s centre, vec3s scale,
                     const float color[3])
{
    frame->props[frame->prop_count++] = (render_prop){
        shape, glms_scale(glms_translate(place, centre), scale), {color[0], color[1], color[2]}};
}

static void add_cork(render_frame *frame, const moving_body *bottle)
{
    tarn_bottle_params params = tarn_bottle_defaults();
    tarn_bottle_get_params(bottle->effect, &params);
    bool has_neck = params.shape == TARN_VESSEL_FLASK || params.shape == TARN_VESSEL_WINE;
    float share = params.shape == TARN_VESSEL_BOX ? 0.55f : 0.9f;
    float radius = (has_neck ? TARN_BOTTLE_NECK : share) * params.radius;
    if (!bottle->source->texts[0].text && params.shape != TARN_VESSEL_SPHERE)
        add_prop(frame, PROP_CORK, tarn_pose_matrix(bottle->now), point3(0, params.height, 0),
                 point3(radius, cork_height(&params) + params.glass_thickness, radius), CORK_COLOR);
}

static void add_tank_frame(render_frame *frame, mat4s place, vec3s tank)
{
    float bar = FRAME_BAR * glms_vec3_norm(tank) / 2;
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4;
        vec3s centre = glms_vec3_scale(tank, 0.5f);
        vec3s scale = glms_vec3_fill(bar);
        scale.raw[along] = tank.raw[along] / 2 + 2 * bar;
        for (int k = 0; k < 2; k++)
            centre.raw[(along + 1 + k) % 3] =
                edge >> k & 1 ? tank.raw[(along + 1 + k) % 3] + bar : -bar;
        add_prop(frame, PROP_BOX, place, centre, scale, FRAME_COLOR);
    }
    add_prop(frame, PROP_TILED_FLOOR, place, GLMS_VEC3_ZERO, tank, FRAME_COLOR);
}

static void add_collider(render_frame *frame, const tarn_collider *collider, mat4s tank)
{
    mat4s place = glms_mat4_mul(
        tank, tarn_pose_matrix(tarn_pose_of(collider->position, collider->rotation_degrees)));
    float radius = collider->radius;
    float half = collider->shape == TARN_COLLIDER_CAPSULE ? collider->length / 2 : 0;
    if (collider->shape == TARN_COLLIDER_BOX) {
        add_prop(frame, PROP_BOX, place, GLMS_VEC3_ZERO,
                 glms_vec3_scale(vector_load(collider->size), 0.5f), COLLIDER_COLOR);
        return;
    }
    add_prop(frame, PROP_SPHERE, place, point3(0, half, 0), glms_vec3_fill(radius), COLLIDER_COLOR);
    if (half > 0) {
        add_prop(frame, PROP_SPHERE, place, point3(0, -half, 0), glms_vec3_fill(radius),
                 COLLIDER_COLOR);
        add_prop(frame, PROP_TUBE, place, GLMS_VEC3_ZERO, point3(radius, half, radius),
                 COLLIDER_COLOR);
    }
}

static void add_bodies(render_frame *frame, const bodies *all)
{
    for (const moving_body *each = all->all; each < all->all + all->count; each++) {
        bool is_tank = each->source->type == SECTION_SPH;
        if (!each->effect)
            continue;
        frame->volumes[frame->volume_count++] =
            (render_volume){each->effect,
                            tarn_pose_matrix(each->now),
                            glms_vec3_sub(each->centre, each->half_size),
                            glms_vec3_add(each->centre, each->half_size),
                            is_tank,
                            is_tank ? draw_tank : draw_bottle,
                            is_tank ? draw_tank_shadow : draw_bottle_shadow};
        if (is_tank)
            add_tank_frame(frame, tarn_pose_matrix(each->now), glms_vec3_scale(each->half_size, 2));
        else
            add_cork(frame, each);
    }
    for (int i = 0; i < all->shown.collider_count; i++)
        add_collider(frame, &all->shown.colliders[i], tarn_pose_matrix(*all->shown.tank));
}

static void add_floats(render_frame *frame, const floats *all)
{
    for (const floating_prop *each = all->items; each < all->items + all->count; each++) {
        versors turn;
        memcpy(turn.raw, each->turn, sizeof each->turn);
        float lift = each->kind == PROP_BALL ? BALL_LIFT * each->radius : 0;
        mat4s place = glms_translate_make(point3(each->position[0], lift, -each->position[1]));
        add_prop(frame, each->kind, glms_quat_rotate(place, turn), GLMS_VEC3_ZERO,
                 glms_vec3_fill(each->radius), each->color);
    }
}

static void add_layers(render_frame *frame, world *running)
{
    tarn_ink_params ink = tarn_ink_defaults();
    tarn_rain_params rain = tarn_rain_defaults();
    if (running->ink) {
        tarn_ink_get_params(running->ink, &ink);
        bool is_hdr =
            ink.style == TARN_INK_GLOW && ink.show == TARN_INK_SHOW_DYE && !running->background;
        frame->backdrop = (render_layer){running, ink.transparent, is_hdr, draw_ink};
    }
    if (running->rain) {
        const section *source = running->scene->single[SECTION_RAIN];
        tarn_rain_get_params(running->rain, &rain);
        frame->overlay = (render_layer){running, rain.transparent, false, draw_rain};
        frame->street_seed = rain.seed;
        if (!frame->set && !source->texts[0].text && ((const rain_view *)source->parts[1])->street)
            frame->set = SET_STREET;
    }
}

#define COPY_LIGHT(environment, params) \
    memcpy((environment).sun_direction, (params).sun_direction, 11 * sizeof(float))

/* That of the water, or else of the tank, or else of the first bottle. */
static environment_params light_of(const world *running)
{
    environment_params light = {.struct_size = sizeof light};
    tarn_water_params water = tarn_water_defaults();
    tarn_sph_params sph = tarn_sph_defaults();
    tarn_bottle_params bottle = tarn_bottle_defaults();
    if (running->water && !tarn_water_get_params(running->water, &water))
        COPY_LIGHT(light, water);
    else if (running->sph && !tarn_sph_get_params(running->sph, &sph))
        COPY_LIGHT(light, sph);
    else if (running->bodies.count && !tarn_bottle_get_params(running->bodies.all->effect, &bottle))
        COPY_LIGHT(light, bottle);
    return light;
}

static render_frame framing_of(const world *running)
{
    set_kind solid_set = running->sph ? SET_YARD : running->bodies.count ? SET_TABLE : SET_NONE;
    return (render_frame){.camera = &running->camera,
                          .stage = &running->stage_params,
                          .set = running->water ? SET_POOL : solid_set,
                          .low = running->bodies.shown.low,
                          .high = running->bodies.shown.high,
                          .pool = {.water = running->water}};
}

bool world_draw(world *running, const tarn_view *view, problem *why)
{
    const image *masks[TARN_MAX_OBSTACLES];
    for (int i = 0; i < running->obstacle_count; i++)
        masks[i] = &running->obstacle_sections[i]->texts[0].picture;
    environment_params light = light_of(running);
    render_frame frame = framing_of(running);
    frame.environment = &light;
    if (frame.set)
        frame.tiles = &running->scene->single[SECTION_STAGE]->texts[0].picture;
    if (running->water)
        frame.pool = (render_pool){running->water, world_water_inputs(running), running->obstacles,
                                   masks, running->obstacle_count};
    size_t count = (size_t)running->bodies.count + 1;
    frame.props = calloc(count + MAX_FLOATS + TANK_PROPS, sizeof *frame.props);
    frame.volumes = calloc(count, sizeof *frame.volumes);
    bool ok = frame.props && frame.volumes;
    if (ok) {
        add_floats(&frame, &running->floats);
        add_bodies(&frame, &running->bodies);
        add_layers(&frame, running);
    }
    ok = ok ? succeeded(renderer_draw(running->renderer, &frame, view), running->context, why)
            : FAIL_MEMORY(why);
    free(frame.props);
    free(frame.volumes);
    return ok;
}

void world_aim(const world *running, tarn_view *view)
{
    render_frame frame = framing_of(running);
    renderer_aim(&frame, view);
}

bool world_pick(const world *it, const tarn_view *view, const float screen[2], float height,
                float position[2])
{
    if (it->ink)
        return tarn_ink_pick(it->ink, view, screen, position);
    if (!it->water)
        return false;
    tarn_view aimed = *view;
    world_aim(it, &aimed);
    matrix_store(glms_translate_y(matrix_load(aimed.view), height), aimed.view);
    return tarn_water_pick(it->water, &aimed, screen, position);
}
