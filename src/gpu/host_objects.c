/* Checks on the textures and framebuffers that a host passes in. Each puts back the one binding
 * that it changes, so it needs no state guard. */
#include "core/table.h"
#include "gpu/device.h"

#include <stdio.h>
#include <string.h>

typedef struct texture_info {
    bool has_target;
    GLint width, height, red_type; /* as they were, if GL cannot be asked */
} texture_info;

static void query_texture(const tarn_context *context, GLuint texture, GLenum target,
                          texture_info *info)
{
    const GladGLContext *gl = &context->gl;
    /* Before GL 4.5 only a failed bind shows a wrong target, and that leaves a GL error. */
    GLint actual = (GLint)target;
    if (context->has.texture_target_query)
        gl->GetTextureParameteriv(texture, GL_TEXTURE_TARGET, &actual);
    if (actual != (GLint)target)
        return;

    bool is_cube = target == GL_TEXTURE_CUBE_MAP;
    GLenum binding = is_cube ? GL_TEXTURE_BINDING_CUBE_MAP : GL_TEXTURE_BINDING_2D;
    GLint previous = 0;
    GLint bound = 0;
    gl->GetIntegerv(binding, &previous);
    gl->BindTexture(target, texture);
    gl->GetIntegerv(binding, &bound);
    info->has_target = (GLuint)bound == texture;
    if (info->has_target && context->has.texture_level_query) {
        GLenum image = is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : target;
        GLint level = 0;
        gl->GetTexParameteriv(target, GL_TEXTURE_BASE_LEVEL, &level);
        gl->GetTexLevelParameteriv(image, level, GL_TEXTURE_WIDTH, &info->width);
        gl->GetTexLevelParameteriv(image, level, GL_TEXTURE_HEIGHT, &info->height);
        gl->GetTexLevelParameteriv(image, level, GL_TEXTURE_RED_TYPE, &info->red_type);
    }
    gl->BindTexture(target, (GLuint)previous);
}

static tarn_status check_texture(const tarn_context *context, const char *name, GLuint texture,
                                 GLenum target, const int size[2], tarn_error *error)
{
    if (!texture)
        return TARN_OK;
    bool exists = context->gl.IsTexture(texture);
    texture_info info = {.width = size ? size[0] : 1, .height = size ? size[1] : 1};
    if (exists)
        query_texture(context, texture, target, &info);

    const char *cause = NULL;
    if (!exists)
        cause = "has been deleted, or was never created in this GL context";
    else if (!info.has_target)
        cause = target == GL_TEXTURE_2D ? "is not a 2D texture" : "is not a cube map";
    else if (info.width == 0)
        cause = "has no image";
    else if (info.red_type == GL_INT || info.red_type == GL_UNSIGNED_INT)
        cause = "has an integer format; it needs a normalized or a float one";
    if (cause)
        return tarn_fail(error, TARN_ERROR_INVALID, "the %s is texture %u, which %s", name, texture,
                         cause);
    if (size && (info.width != size[0] || info.height != size[1]))
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the %s is texture %u, which is %dx%d; it must be %dx%d", name, texture,
                         info.width, info.height, size[0], size[1]);
    return TARN_OK;
}

tarn_status tarn_gpu_check_texture(const tarn_context *context, const char *name, uint32_t texture,
                                   const int size[2], tarn_error *error)
{
    return check_texture(context, name, texture, GL_TEXTURE_2D, size, error);
}

tarn_status tarn_gpu_import_inputs(tarn_context *context, const tarn_param_table *table,
                                   const void *theirs, void *ours)
{
    if (tarn_params_import(table, theirs, ours, &context->error))
        return TARN_ERROR_INVALID;
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        GLuint texture = row->type == TARN_PARAM_OBJECT ? (GLuint)tarn_param_get(row, ours, 0) : 0;
        if (!texture)
            continue;
        char name[96];
        snprintf(name, sizeof name, "%s.%s", table->name, row->key);
        GLenum target = strcmp(row->unit, CUBE_MAP_UNIT) == 0 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
        if (check_texture(context, name, texture, target, NULL, &context->error))
            return TARN_ERROR_INVALID;
    }
    return TARN_OK;
}

tarn_status tarn_gpu_check_target(tarn_context *context, const char *name, uint32_t framebuffer)
{
    const GladGLContext *gl = &context->gl;
    if (framebuffer && !gl->IsFramebuffer(framebuffer))
        return tarn_fail(&context->error, TARN_ERROR_INVALID,
                         "%s is %u, which has been deleted, or was never created in "
                         "this GL context",
                         name, framebuffer);
    GLint previous = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &previous);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    GLenum status = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)previous);
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return TARN_OK;
    return tarn_fail(
        &context->error, TARN_ERROR_INVALID, "%s is %u, %s (status 0x%x)", name, framebuffer,
        framebuffer ? "which is incomplete" : "and the GL context has no window", status);
}
