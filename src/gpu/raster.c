/* glEnable(GL_BLEND), glColorMask and glViewport each set every index of their state. So all the
 * draw buffers are saved, and of the viewports only the first is touched. */
#include "gpu/raster.h"

#include <string.h>

#define GL_CLAMP_FRAGMENT_COLOR 0x891B /* of the compatibility profile */

static const GLenum BLENDING[] = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                  GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                  GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static void save_draw_buffers(const GladGLContext *gl, const gpu_features *has,
                              draw_buffer_state *all)
{
    /* Without an index, NVIDIA's driver answers for any of the buffers, not for the first. */
    all[0].blend = has->indexed_masks ? gl->IsEnabledi(GL_BLEND, 0) : gl->IsEnabled(GL_BLEND);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, all[0].mask);
    for (int k = 0; k < COUNT_OF(BLENDING); k++)
        gl->GetIntegerv(BLENDING[k], &all[0].blending[k]);

    for (GLuint i = 1; has->indexed_masks && i < (GLuint)has->draw_buffers; i++) {
        all[i] = all[0];
        all[i].blend = gl->IsEnabledi(GL_BLEND, i);
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, all[i].mask);
        for (int k = 0; k < COUNT_OF(BLENDING) && has->indexed_blending; k++)
            gl->GetIntegeri_v(BLENDING[k], i, &all[i].blending[k]);
    }
}

static void restore_draw_buffers(const GladGLContext *gl, const gpu_features *has,
                                 const draw_buffer_state *all)
{
    const GLint *first = all[0].blending;
    set_switch(gl, GL_BLEND, all[0].blend);
    gl->ColorMask(all[0].mask[0], all[0].mask[1], all[0].mask[2], all[0].mask[3]);
    gl->BlendFuncSeparate((GLenum)first[0], (GLenum)first[1], (GLenum)first[2], (GLenum)first[3]);
    gl->BlendEquationSeparate((GLenum)first[4], (GLenum)first[5]);

    for (GLuint i = 1; has->indexed_masks && i < (GLuint)has->draw_buffers; i++) {
        const GLint *own = all[i].blending;
        if (all[i].blend != all[0].blend)
            (all[i].blend ? gl->Enablei : gl->Disablei)(GL_BLEND, i);
        if (memcmp(all[i].mask, all[0].mask, sizeof all[i].mask) != 0)
            gl->ColorMaski(i, all[i].mask[0], all[i].mask[1], all[i].mask[2], all[i].mask[3]);
        if (memcmp(own, first, sizeof all[i].blending) != 0) {
            gl->BlendFuncSeparatei(i, (GLenum)own[0], (GLenum)own[1], (GLenum)own[2],
                                   (GLenum)own[3]);
            gl->BlendEquationSeparatei(i, (GLenum)own[4], (GLenum)own[5]);
        }
    }
}

static void set_viewport(const tarn_context *context, const GLfloat box[4])
{
    if (context->has.indexed_viewports)
        context->gl.ViewportIndexedfv(0, box);
    else
        context->gl.Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
}

void tarn_raster_set_viewport(const tarn_context *context, const int box[4])
{
    set_viewport(context,
                 (const GLfloat[]){(float)box[0], (float)box[1], (float)box[2], (float)box[3]});
}

static void set_scissor_and_range(const tarn_context *context, GLboolean scissor,
                                  const GLfloat range[2])
{
    const GladGLContext *gl = &context->gl;
    if (context->has.indexed_viewports) {
        (scissor ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
        gl->DepthRangeIndexed(0, range[0], range[1]);
        return;
    }
    set_switch(gl, GL_SCISSOR_TEST, scissor);
    if (context->has.es)
        gl->DepthRangef(range[0], range[1]);
    else
        gl->DepthRange(range[0], range[1]);
}

void tarn_raster_save(const tarn_context *context, raster_state *saved)
{
    const GladGLContext *gl = &context->gl;
    save_draw_buffers(gl, &context->has, saved->buffers);
    gl->GetFloatv(GL_VIEWPORT, saved->viewport);
    gl->GetFloatv(GL_DEPTH_RANGE, saved->depth_range);
    saved->scissor = gl->IsEnabled(GL_SCISSOR_TEST);
    saved->depth_test = gl->IsEnabled(GL_DEPTH_TEST);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
    gl->GetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
    saved->cull = gl->IsEnabled(GL_CULL_FACE);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &saved->cull_mode);
    gl->GetIntegerv(GL_FRONT_FACE, &saved->front_face);
    if (!context->has.es) {
        gl->GetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
        gl->GetIntegerv(GL_CLAMP_READ_COLOR, &saved->clamp_read);
    }
    if (context->has.compatibility)
        gl->GetIntegerv(GL_CLAMP_FRAGMENT_COLOR, &saved->clamp_fragment);
    if (context->has.clip_control) {
        gl->GetIntegerv(GL_CLIP_ORIGIN, &saved->clip_origin);
        gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &saved->clip_depth);
    }
}

/* All but the viewport and the draw buffers. */
static void apply(const tarn_context *context, const raster_state *state)
{
    const GladGLContext *gl = &context->gl;
    set_scissor_and_range(context, state->scissor, state->depth_range);
    set_switch(gl, GL_DEPTH_TEST, state->depth_test);
    gl->DepthMask(state->depth_mask);
    gl->DepthFunc((GLenum)state->depth_function);
    set_switch(gl, GL_CULL_FACE, state->cull);
    gl->CullFace((GLenum)state->cull_mode);
    gl->FrontFace((GLenum)state->front_face);
    if (!context->has.es) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
        gl->ClampColor(GL_CLAMP_READ_COLOR, (GLenum)state->clamp_read);
    }
    if (context->has.compatibility) {
        gl->PolygonMode(GL_BACK, (GLenum)state->polygon_mode[1]);
        gl->ClampColor(GL_CLAMP_FRAGMENT_COLOR, (GLenum)state->clamp_fragment);
    }
    if (context->has.clip_control)
        gl->ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
}

void tarn_raster_neutralize(const tarn_context *context)
{
    static const raster_state NEUTRAL = {.depth_range = {0, 1},
                                         .depth_mask = GL_TRUE,
                                         .depth_function = GL_LEQUAL,
                                         .cull_mode = GL_BACK,
                                         .front_face = GL_CCW,
                                         .polygon_mode = {GL_FILL, GL_FILL},
                                         .clip_origin = GL_LOWER_LEFT,
                                         .clip_depth = GL_NEGATIVE_ONE_TO_ONE,
                                         .clamp_read = GL_FIXED_ONLY,
                                         .clamp_fragment = GL_FIXED_ONLY};
    apply(context, &NEUTRAL);
    context->gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    context->gl.Disable(GL_BLEND);
    context->gl.BlendEquation(GL_FUNC_ADD);
}

void tarn_raster_restore(const tarn_context *context, const raster_state *saved)
{
    apply(context, saved);
    set_viewport(context, saved->viewport);
    restore_draw_buffers(&context->gl, &context->has, saved->buffers);
}
