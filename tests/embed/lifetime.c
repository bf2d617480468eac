/* Threads, leaks, failed allocations and lost contexts. The loader is where GL's objects are
 * counted. */
#include "embed/effects.h"

#include <pthread.h>

static long live_objects;
static int storage_until_failure = -1;

#define COUNTED(Kind)                                                     \
    static void APIENTRY gen##Kind(GLsizei count, GLuint *names)          \
    {                                                                     \
        live_objects += count;                                            \
        glGen##Kind(count, names);                                        \
    }                                                                     \
    static void APIENTRY delete##Kind(GLsizei count, const GLuint *names) \
    {                                                                     \
        live_objects -= count;                                            \
        glDelete##Kind(count, names);                                     \
    }
COUNTED(Textures)
COUNTED(Framebuffers)
COUNTED(Buffers)
COUNTED(VertexArrays)
COUNTED(Samplers)

static GLuint APIENTRY create_program(void)
{
    live_objects++;
    return glCreateProgram();
}

static void APIENTRY delete_program(GLuint program)
{
    live_objects--;
    glDeleteProgram(program);
}

/* A slow driver: each fence times out once, and a buffer is written only when one has passed. */
static struct {
    bool is_written;
    int waits, early_reads;
} slow;

static GLsync APIENTRY fence_sync(GLenum condition, GLbitfield flags)
{
    live_objects++;
    return glFenceSync(condition, flags);
}

static void APIENTRY delete_sync(GLsync sync)
{
    live_objects--;
    glDeleteSync(sync);
}

static GLenum APIENTRY client_wait_sync(GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    slow.is_written = slow.waits++ % 2 == 1;
    return slow.is_written ? glClientWaitSync(sync, flags, timeout) : GL_TIMEOUT_EXPIRED;
}

static void *APIENTRY map_buffer_range(GLenum binding, GLintptr offset, GLsizeiptr size,
                                       GLbitfield access)
{
    slow.early_reads += !slow.is_written;
    slow.is_written = false;
    return glMapBufferRange(binding, offset, size, access);
}

static void APIENTRY read_pixels_to(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout,
                                    GLenum type, void *texels)
{
    slow.early_reads += texels && !slow.is_written;
    slow.is_written = false;
    glReadPixels(x, y, width, height, layout, type, texels);
}

/* A driver that is out of memory leaves the texture with no storage. */
static void APIENTRY tex_storage(GLenum type, GLsizei levels, GLenum format, GLsizei width,
                                 GLsizei height)
{
    if (storage_until_failure-- != 0)
        glTexStorage2D(type, levels, format, width, height);
}

#define PAIR(Kind)                                        \
    {"glGen" #Kind, (tarn_gl_function)gen##Kind},         \
    {                                                     \
        "glDelete" #Kind, (tarn_gl_function) delete##Kind \
    }

static tarn_gl_function counting_get_proc(void *user, const char *name)
{
    static const struct {
        const char *name;
        tarn_gl_function function;
    } OURS[] = {PAIR(Textures),
                PAIR(Framebuffers),
                PAIR(Buffers),
                PAIR(VertexArrays),
                PAIR(Samplers),
                {"glCreateProgram", (tarn_gl_function)create_program},
                {"glDeleteProgram", (tarn_gl_function)delete_program},
                {"glFenceSync", (tarn_gl_function)fence_sync},
                {"glDeleteSync", (tarn_gl_function)delete_sync},
                {"glClientWaitSync", (tarn_gl_function)client_wait_sync},
                {"glMapBufferRange", (tarn_gl_function)map_buffer_range},
                {"glReadPixels", (tarn_gl_function)read_pixels_to},
                {"glTexStorage2D", (tarn_gl_function)tex_storage}};
    for (int i = 0; i < COUNT_OF(OURS); i++) {
        if (strcmp(name, OURS[i].name) == 0)
            return OURS[i].function;
    }
    return headless_get_proc(user, name);
}

static tarn_context *counted_context(int memory_limit_mb)
{
    tarn_context_params params = tarn_context_defaults();
    params.backend = (int32_t)fixture.request.backend;
    params.memory_limit_mb = memory_limit_mb;
    live_objects = 0;
    tarn_context *context = tarn_context_create(counting_get_proc, NULL, &params, NULL);
    require(context);
    return context;
}

/* The sanitizers' run of this finds leaks of CPU memory. Few rounds do all the calls, which are
 * slow. */
TEST(a_thousand_rounds_of_create_resize_and_destroy_leak_nothing)
{
    walk *visit = new_walk(counted_context(64), new_target(WALK_SIDE, WALK_SIDE, GL_RGBA8, 0));
    long settled = 0;
    for (int round = 0; round < 1000; round++) {
        tarn_fluid_params params = plain_fluid(4 + round % 7, 5);
        tarn_fluid *fluid = tarn_fluid_create(visit->context, &params, NULL);
        params.grid[1] = params.dye_grid[1] = 9;
        require(fluid && !tarn_fluid_set_params(fluid, &params));
        tarn_fluid_destroy(fluid);
        for (int i = 0; i < EFFECT_COUNT && (fixture.full || round % 333 == 0); i++)
            EFFECTS[i].run(visit);
        settled = round == 0 ? live_objects : settled;
        assert_int_equal(live_objects, settled);
        assert_int_equal(tarn_context_memory(visit->context), 0);
    }
    assert_int_equal(visit->failures, 0);
    tarn_context_destroy(visit->context);
    assert_int_equal(live_objects, 0);
}

TEST(a_failure_of_any_allocation_leaks_nothing)
{
    walk *visit = new_walk(counted_context(64), new_target(WALK_SIDE, WALK_SIDE, GL_RGBA8, 0));
    for (int i = 0; i < EFFECT_COUNT; i++) {
        for (int allocation = 0;; allocation += 3) {
            visit->failures = 0;
            storage_until_failure = allocation;
            EFFECTS[i].run(visit);
            assert_int_equal(tarn_context_memory(visit->context), 0);
            if (storage_until_failure >= 0)
                break;
            assert_above(visit->failures, 1);
        }
    }
    storage_until_failure = -1;
    tarn_context_destroy(visit->context);
    assert_int_equal(live_objects, 0);
}

TEST(a_failed_resize_leaves_the_old_state_working)
{
    tarn_context *context = counted_context(8);
    tarn_fluid_params params = plain_fluid(8, 8);
    params.stir = 1;
    tarn_fluid *twins[] = {tarn_fluid_create(context, &params, NULL),
                           tarn_fluid_create(context, &params, NULL)};
    float dye[2][256];
    for (int i = 0; i < 2; i++)
        require(twins[i] && !tarn_fluid_step(twins[i], 0.2));
    params.dye_grid[0] = params.dye_grid[1] = 1024;
    assert_int_equal(tarn_fluid_set_params(twins[0], &params), TARN_ERROR_MEMORY);
    assert_mentions(tarn_context_error(context)->text, "limit of 8 MiB");
    params.dye_grid[0] = params.dye_grid[1] = 16;
    storage_until_failure = 5;
    assert_int_equal(tarn_fluid_set_params(twins[0], &params), TARN_ERROR_MEMORY);
    for (int i = 0; i < 2; i++) {
        require(!tarn_fluid_step(twins[i], 0.2) &&
                !tarn_fluid_read(twins[i], TARN_FLUID_DYE, dye[i], 256));
        tarn_fluid_destroy(twins[i]);
    }
    assert_memory_equal(dye[0], dye[1], sizeof dye[0]);
    tarn_context_destroy(context);
}

TEST(after_a_lost_context_everything_is_freed_with_no_gl_call)
{
    for (int i = 0; i < EFFECT_COUNT; i++) {
        walk *visit = new_walk(counted_context(64), new_target(WALK_SIDE, WALK_SIDE, GL_RGBA8, 0));
        visit->abandons = true;
        EFFECTS[i].run(visit);
        long left = live_objects;
        tarn_context_destroy(visit->context);
        assert_above((double)left, 10);
        assert_int_equal(live_objects, left);
    }
}

TEST(nothing_is_read_back_before_its_fence_has_passed)
{
    tarn_context *context = counted_context(64);
    tarn_fluid_params params = tarn_fluid_defaults();
    params.grid[0] = params.grid[1] = params.dye_grid[0] = params.dye_grid[1] = 16;
    tarn_fluid *fluid = tarn_fluid_create(context, &params, NULL);
    tarn_sph_params tank = tarn_sph_defaults();
    tank.max_particles = 1;
    tarn_sph *sph = tarn_sph_create(context, &tank, NULL);
    require(fluid && sph);
    slow.waits = slow.early_reads = 0;

    float values[3] = {0.1f, 0.1f, 0.1f};
    assert_ok(tarn_fluid_set_probes(fluid, values, 1));
    for (int i = 0; i <= TARN_FLUID_PROBE_LATENCY; i++)
        assert_ok(tarn_fluid_step(fluid, 0.01));
    assert_ok(tarn_sph_write(sph, TARN_SPH_POSITION, values, 3));
    assert_ok(tarn_sph_read(sph, TARN_SPH_POSITION, values, 3));
    assert_int_equal(tarn_fluid_read_probes(fluid, values, 1), 1);
    read_fluid(fluid, TARN_FLUID_DYE);
    assert_above(slow.waits, 1);
    assert_int_equal(slow.early_reads, 0);
    tarn_sph_destroy(sph);
    tarn_fluid_destroy(fluid);
    tarn_context_destroy(context);
}

/* A thread: runs every effect in a GL context of its own. */
static void *walk_alone(void *argument)
{
    walk *visit = argument;
    headless gl;
    problem why;
    visit->failures = !headless_open(&gl, &fixture.request, &why);
    if (visit->failures)
        return NULL;
    float texels[WALK_SIDE * WALK_SIDE * 4];
    for (int i = 0; i < COUNT_OF(texels); i++)
        texels[i] = (float)(i % 7) / 7;
    gpu_pool pool = tarn_gpu_pool(gl.context);
    tarn_context_begin(gl.context);
    gpu_field picture = tarn_gpu_field(&pool, "picture", WALK_SIDE, WALK_SIDE, GPU_RGBA16F);
    visit->view.framebuffer =
        tarn_gpu_field(&pool, "frame", WALK_SIDE, WALK_SIDE, GPU_RGBA8).framebuffer;
    tarn_gpu_upload(gl.context, &picture, texels);
    tarn_context_end(gl.context);
    visit->context = gl.context;
    visit->picture = picture.texture;
    for (int i = EFFECT_COUNT - 1; i >= 0; i--)
        EFFECTS[i].run(visit);
    tarn_gpu_pool_release(&pool);
    headless_close(&gl);
    return NULL;
}

TEST(two_contexts_on_two_threads_give_what_one_gives_alone)
{
    walk *walks[3];
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) {
        walks[i] = new_walk(NULL, new_target(WALK_SIDE, WALK_SIDE, GL_RGBA8, 0));
        require(pthread_create(&threads[i], NULL, walk_alone, walks[i]) == 0);
        if (i == 0)
            pthread_join(threads[0], NULL);
    }
    pthread_join(threads[1], NULL);
    pthread_join(threads[2], NULL);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(walks[i]->failures, 0);
        assert_memory_equal(walks[i]->figures, walks[0]->figures, sizeof walks[0]->figures);
    }
}

GL_TEST_MAIN(GL_TEST(a_thousand_rounds_of_create_resize_and_destroy_leak_nothing),
             GL_TEST(a_failure_of_any_allocation_leaks_nothing),
             GL_TEST(a_failed_resize_leaves_the_old_state_working),
             GL_TEST(after_a_lost_context_everything_is_freed_with_no_gl_call),
             GL_TEST(nothing_is_read_back_before_its_fence_has_passed),
             GL_TEST(two_contexts_on_two_threads_give_what_one_gives_alone))
