#include "embed/gl_state.h"
#include "support/target.h"

/* Compatibility-profile names, which glcorearb.h lacks. */
#define GL_ALPHA_TEST 0x0BC0
#define GL_POLYGON_STIPPLE 0x0B42
#define GL_CLAMP_FRAGMENT_COLOR 0x891B

static struct {
    GLuint texture, buffer, sampler, vertex_array, program;
    const target *frame;
} own;

static void release_objects(void *unused)
{
    (void)unused;
    glDeleteBuffers(1, &own.buffer);
    glDeleteSamplers(1, &own.sampler);
    glDeleteVertexArrays(1, &own.vertex_array);
    glDeleteTextures(1, &own.texture);
    glDeleteProgram(own.program);
}

void leftovers_prepare(void)
{
    until_test_ends(&own, release_objects);
    own.frame = new_target(2, 2, GL_RGBA8, 0);
    own.program = host_program("", "void main() { color = vec4(1.0); }");
    glGenBuffers(1, &own.buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, own.buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, 256, NULL, GL_STATIC_DRAW);
    glGenSamplers(1, &own.sampler);
    glSamplerParameteri(own.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenVertexArrays(1, &own.vertex_array);
    glGenTextures(1, &own.texture);
    glBindTexture(GL_TEXTURE_2D, own.texture);
    if (context_has(43, 31))
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 2, 2);
    glBindTexture(GL_TEXTURE_2D, 0);
}

#define SWITCH(name) (dirty ? glEnable : glDisable)(name)
#define EITHER(unusual, usual) (dirty ? (unusual) : (usual))
#define LEFTOVER(name, ...)      \
    static void name(bool dirty) \
    {                            \
        __VA_ARGS__;             \
    }

/* clang-format off */
LEFTOVER(blend, SWITCH(GL_BLEND); glBlendFuncSeparate(EITHER(GL_ZERO, GL_ONE), GL_DST_COLOR, GL_ONE, GL_ONE);
    glBlendEquationSeparate(EITHER(GL_FUNC_REVERSE_SUBTRACT, GL_FUNC_ADD), GL_MAX))
LEFTOVER(indexed_blend, (dirty ? glEnablei : glDisablei)(GL_BLEND, 1); glBlendFunci(2, GL_SRC_ALPHA, GL_ZERO);
    glColorMaski(1, !dirty, GL_TRUE, !dirty, GL_TRUE))
LEFTOVER(depth, SWITCH(GL_DEPTH_TEST); glDepthFunc(EITHER(GL_NEVER, GL_LESS)))
LEFTOVER(depth_range, glDepthRangef(EITHER(0.7f, 0), 1))
LEFTOVER(stencil, SWITCH(GL_STENCIL_TEST); glStencilFunc(EITHER(GL_NEVER, GL_ALWAYS), 0, 0xff))
LEFTOVER(scissor, SWITCH(GL_SCISSOR_TEST); glScissor(1, 1, 2, 2); glViewport(3, 4, 5, 6))
LEFTOVER(viewport_array, glViewportIndexedf(1, 1, 2, 3, 4); glViewportIndexedf(0, 0.5f, 0, 7, 7);
    glDepthRangeIndexed(1, 0.25, 0.5); (dirty ? glEnablei : glDisablei)(GL_SCISSOR_TEST, 1))
LEFTOVER(culling, SWITCH(GL_CULL_FACE); glCullFace(EITHER(GL_FRONT_AND_BACK, GL_BACK)); glFrontFace(EITHER(GL_CW, GL_CCW)))
LEFTOVER(masks, glColorMask(!dirty, GL_TRUE, !dirty, !dirty); glDepthMask(!dirty))
LEFTOVER(polygon_mode, glPolygonMode(GL_FRONT_AND_BACK, EITHER(GL_LINE, GL_FILL)); SWITCH(GL_POLYGON_SMOOTH); SWITCH(GL_DEPTH_CLAMP))
LEFTOVER(polygon_offset, SWITCH(GL_POLYGON_OFFSET_FILL); glPolygonOffset(1e5f, 1e7f))
LEFTOVER(logic_op, SWITCH(GL_COLOR_LOGIC_OP); glLogicOp(GL_XOR))
LEFTOVER(dither, SWITCH(GL_DITHER))
LEFTOVER(srgb, SWITCH(GL_FRAMEBUFFER_SRGB); glClampColor(GL_CLAMP_READ_COLOR, EITHER(GL_TRUE, GL_FIXED_ONLY)))
LEFTOVER(fixed_function, if (fixture.request.compatibility) { SWITCH(GL_ALPHA_TEST); SWITCH(GL_POLYGON_STIPPLE);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, EITHER(GL_TRUE, GL_FIXED_ONLY)); })
LEFTOVER(discard, SWITCH(GL_RASTERIZER_DISCARD))
LEFTOVER(restart, SWITCH(GL_PRIMITIVE_RESTART); glPrimitiveRestartIndex(1))
LEFTOVER(fixed_restart, SWITCH(GL_PRIMITIVE_RESTART_FIXED_INDEX))
LEFTOVER(clip_distances, SWITCH(GL_CLIP_DISTANCE0); SWITCH(GL_CLIP_DISTANCE5))
LEFTOVER(clip_control, glClipControl(EITHER(GL_UPPER_LEFT, GL_LOWER_LEFT), EITHER(GL_ZERO_TO_ONE, GL_NEGATIVE_ONE_TO_ONE)))
LEFTOVER(coverage, SWITCH(GL_SAMPLE_ALPHA_TO_COVERAGE); SWITCH(GL_SAMPLE_COVERAGE); glSampleCoverage(0.25f, GL_FALSE))
LEFTOVER(sample_mask, SWITCH(GL_SAMPLE_MASK); glSampleMaski(0, 1))
LEFTOVER(sample_shading, SWITCH(GL_SAMPLE_SHADING); glMinSampleShading(1))
LEFTOVER(no_multisample, (dirty ? glDisable : glEnable)(GL_MULTISAMPLE); SWITCH(GL_SAMPLE_ALPHA_TO_ONE))
LEFTOVER(samplers, for (GLuint i = 0; i < 16; i++) glBindSampler(i, EITHER(own.sampler, 0)))
LEFTOVER(textures, for (GLenum i = 16; i-- > 0;) { glActiveTexture(GL_TEXTURE0 + i); glBindTexture(GL_TEXTURE_2D, EITHER(own.texture, 0)); }
    glActiveTexture(EITHER(GL_TEXTURE7, GL_TEXTURE0)))
LEFTOVER(pixel_buffers, glBindBuffer(GL_PIXEL_PACK_BUFFER, EITHER(own.buffer, 0)); glBindBuffer(GL_PIXEL_UNPACK_BUFFER, EITHER(own.buffer, 0)))
LEFTOVER(pixel_store, for (GLenum i = 0; i < 3; i++) { glPixelStorei(GL_PACK_ROW_LENGTH + i, EITHER(3, 0)); glPixelStorei(GL_UNPACK_ROW_LENGTH + i, EITHER(5, 0)); }
    glPixelStorei(GL_PACK_ALIGNMENT, EITHER(8, 4)); glPixelStorei(GL_UNPACK_ALIGNMENT, EITHER(8, 4)))
LEFTOVER(swapped_bytes, glPixelStorei(GL_PACK_SWAP_BYTES, dirty); glPixelStorei(GL_UNPACK_SWAP_BYTES, dirty))
LEFTOVER(vertex_array, glBindVertexArray(own.vertex_array); glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, own.buffer); glEnableVertexAttribArray(0);
    glBindVertexArray(EITHER(own.vertex_array, 0)); glBindBuffer(GL_ARRAY_BUFFER, EITHER(own.buffer, 0)))
LEFTOVER(program, glUseProgram(EITHER(own.program, 0)))
LEFTOVER(draw_framebuffer, glBindFramebuffer(GL_DRAW_FRAMEBUFFER, EITHER(own.frame->framebuffer, 0)))
LEFTOVER(read_framebuffer, glBindFramebuffer(GL_READ_FRAMEBUFFER, EITHER(own.frame->framebuffer, 0)))
LEFTOVER(uniform_buffers, for (GLuint i = 0; i < 4; i++) glBindBufferRange(GL_UNIFORM_BUFFER, i, EITHER(own.buffer, 0), 0, 16))
LEFTOVER(storage_buffers, for (GLuint i = 0; i < 4; i++) glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, EITHER(own.buffer, 0), 0, 16))
LEFTOVER(images, for (GLuint i = 0; i < 4; i++) glBindImageTexture(i, EITHER(own.texture, 0), 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI))

#define ROW(name, desktop, es) {#name, desktop, es, name}
const leftover LEFTOVERS[] = {
    ROW(blend, 33, 30), ROW(depth, 33, 30), ROW(depth_range, 41, 30),
    ROW(stencil, 33, 30), ROW(scissor, 33, 30),
    ROW(viewport_array, 41, 99), ROW(culling, 33, 30), ROW(masks, 33, 30), ROW(indexed_blend, 40, 32),
    ROW(polygon_mode, 33, 99), ROW(polygon_offset, 33, 30), ROW(logic_op, 33, 99), ROW(dither, 33, 30),
    ROW(srgb, 33, 99), ROW(discard, 33, 30), ROW(restart, 33, 99), ROW(fixed_restart, 43, 30),
    ROW(clip_distances, 33, 99), ROW(clip_control, 45, 99), ROW(coverage, 33, 30), ROW(sample_mask, 33, 31),
    ROW(sample_shading, 40, 32), ROW(no_multisample, 33, 99), ROW(samplers, 33, 30), ROW(textures, 33, 30),
    ROW(pixel_buffers, 33, 30), ROW(pixel_store, 33, 30), ROW(swapped_bytes, 33, 99), ROW(vertex_array, 33, 30),
    ROW(program, 33, 30), ROW(draw_framebuffer, 33, 30), ROW(read_framebuffer, 33, 30),
    ROW(uniform_buffers, 33, 30), ROW(storage_buffers, 43, 31), ROW(images, 43, 31),
    ROW(fixed_function, 33, 99),
};
/* clang-format on */
const int LEFTOVER_COUNT = COUNT_OF(LEFTOVERS);
