#include "runtime/frame.h"

#include <stdlib.h>

void frame_begin(frame_builder *builder)
{
    *builder =
        (frame_builder){.frame = {.props = builder->frame.props, .volumes = builder->frame.volumes},
                        .prop_capacity = builder->prop_capacity,
                        .volume_capacity = builder->volume_capacity};
}

void frame_free(frame_builder *builder)
{
    free(builder->frame.props);
    free(builder->frame.volumes);
}

void frame_ask_for_set(frame_builder *builder, set_kind set)
{
    if (set > builder->frame.set)
        builder->frame.set = set;
}

/* Returns the array, with room for one more item unless the builder is out of memory. */
static void *reserve(frame_builder *builder, void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    void *grown = realloc(items, (2 * (size_t)count + 16) * size);
    builder->is_out_of_memory |= !grown;
    *capacity = grown ? 2 * count + 16 : count;
    return grown ? grown : items;
}

void frame_add_volume(frame_builder *builder, render_volume volume)
{
    render_frame *frame = &builder->frame;
    frame->volumes = reserve(builder, frame->volumes, frame->volume_count,
                             &builder->volume_capacity, sizeof volume);
    if (!builder->is_out_of_memory)
        frame->volumes[frame->volume_count++] = volume;
}

void frame_add_prop(frame_builder *builder, prop_shape shape, mat4s parent, vec3s centre,
                    vec3s scale, const float color[3])
{
    render_frame *frame = &builder->frame;
    render_prop prop = {.shape = shape, .model = glms_scale(glms_translate(parent, centre), scale)};
    memcpy(prop.color, color, sizeof prop.color);
    frame->props =
        reserve(builder, frame->props, frame->prop_count, &builder->prop_capacity, sizeof prop);
    if (!builder->is_out_of_memory)
        frame->props[frame->prop_count++] = prop;
}
