/* [ink]: the flat view of the fluid. */
#include "runtime/effects/fluid/fluid.h"
#include "runtime/pictures.h"
#include "scene/settings.h"

typedef struct ink_section {
    struct section base;
    tarn_ink_params params;
    section_text background, colors;
    color_list listed_colors;
} ink_section;

static void derive(const struct scene *scene, struct section *section)
{
    static const float PAPER_COLOR[] = {0.97f, 0.955f, 0.92f};
    tarn_ink_params *params = &((ink_section *)section)->params;
    tarn_ink_params defaults = tarn_ink_defaults();
    memcpy(params->size, scene->domain, sizeof params->size);
    if (!section_gives(section, "style") && fluid_has_pictures(scene))
        params->style = TARN_INK_PAINT;
    set_default(section, "relief", &params->relief,
                params->style == TARN_INK_PAINT ? 0 : defaults.relief);
    if (!section_gives(section, "background_color"))
        memcpy(params->background_color,
               params->style == TARN_INK_PAPER ? PAPER_COLOR : defaults.background_color,
               sizeof params->background_color);
}

static bool complete(struct scene *scene, struct section *section, problem *why)
{
    ink_section *ink = (ink_section *)section;
    return read_color_list(scene, section, &ink->colors, &ink->listed_colors, why);
}

static bool is_opaque(const struct scene *scene, const struct section *section)
{
    (void)scene;
    return !((const ink_section *)section)->params.transparent;
}

const section_kind INK_SECTION = {
    .name = "ink",
    .help = "The flat view of the fluid. It is drawn in place of a pool.",
    .size = sizeof(ink_section),
    .tables = {SECTION_TABLE(ink_section, params, tarn_ink_table)},
    .texts = {TEXT_KEY(ink_section, background, TEXT_PICTURE,
                       "A picture behind the dye, cropped to fit."),
              TEXT_KEY(ink_section, colors, TEXT_NAME,
                       "A list of up to 16 colours for `recolor`, from thin dye to thick, in place "
                       "of `palette`.")},
    .hidden_keys = "size",
    .needs = &FLUID_SECTION,
    .is_opaque = is_opaque,
    .excludes_stage_keys = "background transparent",
    .is_live = true,
    .complete = complete,
    .derive = derive,
    .derived = (const derived_key[]){{"relief", "style"}, {"background_color", "style"}, {0}},
};

DEFINE_OBJECT_CALLS(ink)

static bool start(struct effect *effect, problem *why)
{
    const ink_section *ink = effect->section;
    ink_layer *layer = effect->state;
    *layer = (ink_layer){.ink = effect->objects[0], .fluid = world_fluid(effect->world)};
    const color_list *colors = &ink->listed_colors;
    return succeeded(tarn_ink_set_palette(layer->ink, (const float *)colors->srgb, colors->count),
                     effect->world->context, why) &&
           effect_upload_picture(effect, &ink->background, PICTURE_COLOR, &layer->background, why);
}

/* They are most of a frame's cost. */
static tarn_status draw_without_sheets(tarn_ink *ink, const tarn_ink_inputs *inputs,
                                       const tarn_view *view)
{
    tarn_ink_params given = tarn_ink_defaults();
    tarn_ink_get_params(ink, &given);
    tarn_ink_params plain = given;
    plain.sheets = 0;
    tarn_status status = tarn_ink_set_params(ink, &plain);
    status = status ? status : tarn_ink_draw(ink, inputs, view);
    return status ? status : tarn_ink_set_params(ink, &given);
}

static tarn_status draw_layer(void *object, uint32_t background, const tarn_view *view)
{
    const ink_layer *layer = object;
    tarn_ink_inputs inputs = tarn_ink_inputs_defaults();
    inputs.dye = tarn_fluid_texture(layer->fluid, TARN_FLUID_DYE);
    inputs.velocity = tarn_fluid_texture(layer->fluid, TARN_FLUID_VELOCITY);
    inputs.pressure = tarn_fluid_texture(layer->fluid, TARN_FLUID_PRESSURE);
    inputs.solid = tarn_fluid_texture(layer->fluid, TARN_FLUID_SOLID);
    inputs.background = background ? background : layer->background;
    return layer->is_low_quality ? draw_without_sheets(layer->ink, &inputs, view)
                                 : tarn_ink_draw(layer->ink, &inputs, view);
}

static bool pick(void *ink, const tarn_view *view, const float screen[2], float height,
                 float position[2])
{
    (void)height;
    return tarn_ink_pick(ink, view, screen, position);
}

void frame_set_ink(frame_builder *builder, ink_layer *layer)
{
    if (builder->frame.backdrop.draw)
        return;
    tarn_ink_params params = tarn_ink_defaults();
    tarn_ink_get_params(layer->ink, &params);
    bool glows = params.style == TARN_INK_GLOW && params.show == TARN_INK_SHOW_DYE;
    builder->frame.backdrop = (render_layer){.object = layer,
                                             .is_transparent = params.transparent,
                                             .is_hdr = glows && !layer->background,
                                             .draw = draw_layer};
    builder->pick = pick;
    builder->picked_object = layer->ink;
}

static void draw(struct effect *effect, frame_builder *builder)
{
    const stage_section *stage = scene_first(&effect->world->live, &STAGE_SECTION);
    ink_layer *layer = effect->state;
    layer->is_low_quality = stage && stage->params.quality == QUALITY_LOW;
    frame_set_ink(builder, layer);
}

static const preset PRESETS[] = {
    {"glow", {{"style", "glow"}, {"background_color", "#000"}}},
    {"paper", {{"style", "paper"}, {"background_color", "#f4efe4"}}},
    {0},
};

const effect_type INK_EFFECT = {
    .sections = (const section_kind *const[]){&INK_SECTION, NULL},
    .library = &(const library_calls){OBJECT_CALLS},
    .state_size = sizeof(ink_layer),
    .start = start,
    .draw = draw,
    .presets = PRESETS,
};
