/* Assembles a shader from embedded files: the version line, the defines, and `#include`. */
#include "gpu/device.h"

#include <stdio.h>
#include <string.h>

#define MAX_FILES 48

typedef struct assembly {
    const tarn_context *context;
    text_buffer *source;
    const gpu_shader_file *files[MAX_FILES];
    int file_count;
} assembly;

void tarn_gpu_add_shaders(tarn_context *context, const gpu_shader_file *files)
{
    for (int i = 0; i < MAX_SHADER_LISTS; i++) {
        if (!context->shaders[i] || context->shaders[i] == files) {
            context->shaders[i] = files;
            return;
        }
    }
}

static const gpu_shader_file *find_in(const gpu_shader_file *files, const char *name)
{
    while (files->name && strcmp(files->name, name) != 0)
        files++;
    return files->name ? files : NULL;
}

const gpu_shader_file *tarn_gpu_find_shader(const tarn_context *context, const char *name)
{
    const gpu_shader_file *file = NULL;
    for (int i = 0; i < MAX_SHADER_LISTS && context->shaders[i] && !file; i++)
        file = find_in(context->shaders[i], name);
    return file;
}

const char *tarn_gpu_shader_text(const char *name)
{
    const gpu_shader_file *file = find_in(tarn_shader_files, name);
    return file ? file->text : "";
}

/* A file is included once, however often it is named. Its number in the driver's messages is the
 * one on the `#line` that stands above its name. */
static tarn_status include(assembly *shader, const char *name, tarn_error *error)
{
    const gpu_shader_file *file = tarn_gpu_find_shader(shader->context, name);
    if (!file || shader->file_count == MAX_FILES)
        return tarn_fail(error, TARN_ERROR_SHADER, "the shader file %s cannot be included", name);
    for (int i = 0; i < shader->file_count; i++) {
        if (shader->files[i] == file)
            return TARN_OK;
    }
    shader->files[shader->file_count++] = file;
    int number = shader->file_count;
    tarn_text_format(shader->source, "// file %d: %s\n#line 1 %d\n", number, name, number);

    const char *line = file->text;
    for (int line_number = 1; *line; line_number++) {
        size_t length = strcspn(line, "\n");
        char other[64];
        if (*line == '#' && sscanf(line, "#include \"%63[^\"]", other) == 1) {
            if (include(shader, other, error))
                return TARN_ERROR_SHADER;
            tarn_text_format(shader->source, "#line %d %d", line_number + 1, number);
        } else {
            tarn_text_append(shader->source, line, length);
        }
        tarn_text_append(shader->source, "\n", 1);
        line += length + (line[length] == '\n');
    }
    return TARN_OK;
}

static void write_preamble(const gpu_features *has, GLenum stage, text_buffer *source)
{
    bool compute = stage == GL_COMPUTE_SHADER;
    if (has->es)
        tarn_text_format(source,
                         "#version %d es\n"
                         "precision highp float;\n"
                         "precision highp int;\n"
                         "precision highp sampler2D;\n"
                         "precision highp usampler2D;\n"
                         "precision highp samplerCube;\n"
                         "precision highp sampler2DShadow;\n",
                         compute ? 310 : 300);
    else
        tarn_text_format(source, "#version %d core\n", compute ? 430 : 330);
    /* A software renderer runs both sides of every branch, so a shortcut only adds to its work. */
    tarn_text_format(source, "#define FILTER_32F %d\n#define SHORTCUTS %d\n", has->filter_32f,
                     !has->software || compute);
}

static void write_defines(const char *defines, text_buffer *source)
{
    char name[48];
    char value[48];
    int used = 0;
    for (; sscanf(defines, " %47[^=]=%47s%n", name, value, &used) == 2; defines += used)
        tarn_text_format(source, "#define %s %s\n", name, value);
}

tarn_status tarn_gpu_assemble(const tarn_context *context, GLenum stage, const char *defines,
                              const char *const *files, text_buffer *source, tarn_error *error)
{
    assembly shader = {.context = context, .source = source};
    write_preamble(&context->has, stage, source);
    write_defines(defines, source);
    for (; *files; files++) {
        if (include(&shader, *files, error))
            return TARN_ERROR_SHADER;
    }
    return source->failed ? tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a shader") : TARN_OK;
}
