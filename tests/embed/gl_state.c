/* The record is not a list that could go stale: it asks for every name in the ranges that GL's
 * state lies in, and keeps those that the context answers. */
#include "embed/gl_state.h"

static const GLenum RANGES[][2] = {
    {0x0B10, 0x0DFF}, {0x2A00, 0x2A02}, {0x3000, 0x3007}, {0x8005, 0x80CB}, {0x84E0, 0x8514},
    {0x85B5, 0x85B5}, {0x864F, 0x864F}, {0x8800, 0x883D}, {0x884F, 0x8895}, {0x88ED, 0x88EF},
    {0x8919, 0x891C}, {0x8A28, 0x8A28}, {0x8B8D, 0x8B8D}, {0x8C36, 0x8C37}, {0x8C89, 0x8CAA},
    {0x8D69, 0x8D69}, {0x8DB9, 0x8DB9}, {0x8E4F, 0x8E51}, {0x8F9D, 0x8F9E}, {0x826D, 0x826D},
    {0x90D3, 0x90D3}, {0x935C, 0x935D}};
static const GLenum INDEXED[] = {GL_COLOR_WRITEMASK,
                                 GL_BLEND,
                                 GL_BLEND_SRC_RGB,
                                 GL_BLEND_EQUATION_ALPHA,
                                 GL_VIEWPORT,
                                 GL_SCISSOR_TEST,
                                 GL_DEPTH_RANGE,
                                 GL_UNIFORM_BUFFER_BINDING,
                                 GL_UNIFORM_BUFFER_SIZE,
                                 GL_SHADER_STORAGE_BUFFER_BINDING,
                                 GL_IMAGE_BINDING_NAME,
                                 GL_IMAGE_BINDING_ACCESS,
                                 GL_IMAGE_BINDING_FORMAT};
static const GLenum OF_A_UNIT[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_CUBE_MAP,
                                   GL_SAMPLER_BINDING};

enum {
    PLAIN = -1,
    UNIT = 100
};

bool context_has(int desktop, int es)
{
    return fixture.version >= (fixture.is_gles ? es : desktop);
}

/* Returns whether the context has that state. */
static bool ask(GLenum name, int index, GLfloat values[4])
{
    GLfloat reals[64] = {0};
    GLint numbers[4] = {0};
    if (index == PLAIN) {
        glGetFloatv(name, reals);
    } else if (index >= UNIT) {
        glGetIntegerv(GL_ACTIVE_TEXTURE, &numbers[1]);
        glActiveTexture(GL_TEXTURE0 + (GLenum)(index - UNIT));
        glGetIntegerv(name, numbers);
        glActiveTexture((GLenum)numbers[1]);
    } else {
        glGetIntegeri_v(name, (GLuint)index, numbers);
    }
    for (int i = 0; i < 4; i++)
        values[i] = reals[i] + (float)numbers[i];
    return glGetError() == GL_NO_ERROR;
}

static void add(state_record *record, GLenum name, int index)
{
    require(record->count < COUNT_OF(record->entries));
    record->entries[record->count].name = name;
    record->entries[record->count].index = index;
    record->count += ask(name, index, record->entries[record->count].values);
}

void state_take(state_record *record)
{
    require(glGetError() == GL_NO_ERROR);
    record->count = 0;
    for (int i = 0; i < COUNT_OF(RANGES); i++) {
        for (GLenum name = RANGES[i][0]; name <= RANGES[i][1]; name++)
            add(record, name, PLAIN);
    }
    for (int i = 0; i < 4 * COUNT_OF(INDEXED); i++)
        add(record, INDEXED[i / 4], i % 4);
    for (int i = 0; i < 16 * COUNT_OF(OF_A_UNIT); i++)
        add(record, OF_A_UNIT[i / 16], UNIT + i % 16);
    assert_above(record->count, 120);
}

void state_require_same(const state_record *before, const char *during)
{
    GLenum error = glGetError();
    if (error)
        check_failed(__FILE__, __LINE__, "%s: GL error 0x%x", during, error);
    for (int i = 0; i < before->count; i++) {
        GLfloat now[4];
        ask(before->entries[i].name, before->entries[i].index, now);
        for (int k = 0; k < 4; k++) {
            if (now[k] != before->entries[i].values[k])
                check_failed(__FILE__, __LINE__, "%s: state 0x%x [%d] went from %g to %g", during,
                             before->entries[i].name, before->entries[i].index,
                             before->entries[i].values[k], now[k]);
        }
    }
}
