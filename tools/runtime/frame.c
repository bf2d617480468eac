#include "runtime/frame.h"

#include "core/dynamic_array.h"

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

void frame_request_set(frame_builder *builder, set_kind set)
{
    if (set > builder->frame.set)
        builder->frame.set = set;
}

void frame_add_volume(frame_builder *builder, render_volume volume)
{
    render_frame *frame = &builder->frame;
    if (ARRAY_RESERVE(frame->volumes, builder->volume_capacity, frame->volume_count + 1))
        frame->volumes[frame->volume_count++] = volume;
    else
        builder->is_out_of_memory = true;
}

void frame_add_prop(frame_builder *builder, prop_shape shape, mat4s parent, vec3s centre,
                    vec3s scale, const float color[3])
{
    render_frame *frame = &builder->frame;
    render_prop prop = {.shape = shape, .model = glms_scale(glms_translate(parent, centre), scale)};
    memcpy(prop.color, color, sizeof prop.color);
    if (ARRAY_RESERVE(frame->props, builder->prop_capacity, frame->prop_count + 1))
        frame->props[frame->prop_count++] = prop;
    else
        builder->is_out_of_memory = true;
}
