#include "runtime/state.h"

#include "io/output.h"

#include <stdlib.h>

#define MAX_STATE_FILE ((uint64_t)3 << 30) /* beside the fields */
#define MAX_STEPS 1e15
#define NAMES_SIZE 128

void archive_object(archive *stream, tarn_context *context, const library_calls *calls,
                    void *object)
{
    if (!archive_is_ok(stream))
        return;
    const tarn_error *error = tarn_context_error(context);
    uint64_t size = stream->input ? 0 : calls->save(object, NULL, 0);
    if (!stream->input && size == 0)
        tarn_archive_check(stream, error->status, error);
    ARCHIVE_BITS(stream, size);
    tarn_archive_require(stream, size <= stream->size);
    archive_span span = tarn_archive_span(stream, (size_t)size);
    if (span.output && calls->save(object, span.output, (size_t)size) == 0)
        tarn_archive_check(stream, error->status, error);
    if (span.input)
        tarn_archive_check(stream, calls->restore(object, span.input, (size_t)size), error);
}

static bool has_state(const effect_type *type)
{
    return type->archive || (type->library && type->library->save);
}

/* Such as "[fluid] [water] 3 [bottle]". Companion effects are left out. */
static void list_effect_names(struct world *world, char names[NAMES_SIZE])
{
    size_t length = 0;
    EACH_PRESENT_EFFECT (effect, world) {
        char count[16] = "";
        if (effect->object_count > 1)
            snprintf(count, sizeof count, "%d ", effect->object_count);
        if (has_state(effect->type) && !effect->type->companion_of[0] && length < NAMES_SIZE)
            length +=
                (size_t)snprintf(names + length, NAMES_SIZE - length, "%s%s[%s]",
                                 length > 0 ? " " : "", count, effect->type->sections[0]->name);
    }
}

static void archive_scene_signature(archive *stream, struct world *world)
{
    char names[NAMES_SIZE] = "";
    char saved[NAMES_SIZE];
    double step = world->step;
    list_effect_names(world, names);
    memcpy(saved, names, sizeof saved);
    ARCHIVE_BITS(stream, saved);
    tarn_archive_double(stream, &step, 1);
    tarn_archive_require(stream,
                         !saved[NAMES_SIZE - 1] &&
                             !saved[strspn(saved, "[] _0123456789abcdefghijklmnopqrstuvwxyz")]);
    if (archive_is_loading(stream) && strcmp(saved, names) != 0)
        tarn_fail(&stream->error, TARN_ERROR_INVALID,
                  "the state does not fit: it is of a scene with %s, and this one has %s", saved,
                  names);
    else if (archive_is_loading(stream) && step != world->step)
        tarn_fail(
            &stream->error, TARN_ERROR_INVALID,
            "the state does not fit: scene.step was %.17g when it was saved, and is %.17g here",
            step, world->step);
}

static void archive_time(archive *stream, struct world *world)
{
    int64_t steps = world->steps;
    stream->part = "the time";
    ARCHIVE_BITS(stream, steps);
    if (!tarn_archive_require(stream, steps >= 0 && (double)steps < MAX_STEPS) || !stream->input)
        return;
    problem why;
    world->steps = steps;
    world->bed_version++;
    if (!world_apply_keyframes(world, &why))
        tarn_fail(&stream->error, TARN_ERROR_INVALID, "%.400s", why.text);
}

/* An effect's own list may give the library's objects what they need, such as masks. */
static void archive_world(archive *stream, void *object)
{
    struct world *world = object;
    tarn_context_begin(world->context);
    archive_scene_signature(stream, world);
    archive_time(stream, world);
    bodies_archive(&world->bodies, stream);
    EACH_PRESENT_EFFECT (effect, world) {
        stream->part = effect->type->sections[0]->name;
        if (effect->type->archive && archive_is_ok(stream))
            effect->type->archive(effect, stream);
    }
    EACH_PRESENT_EFFECT (effect, world) {
        const library_calls *calls = effect->type->library;
        for (int i = 0; i < effect->object_count && calls->save; i++)
            archive_object(stream, world->context, calls, effect->objects[i]);
    }
    tarn_context_end(world->context);
}

bool world_save_state(struct world *world, file_bytes *state, problem *why)
{
    const archived scene = {"scene", archive_world, world};
    tarn_error error = {0};
    *state = (file_bytes){.size = tarn_archive_save(scene, NULL, 0, &error)};
    if (state->size == 0)
        return FAIL_LIBRARY(why, &error);
    state->bytes = calloc(state->size + 1, 1);
    return (state->bytes || FAIL_MEMORY(why)) &&
           (tarn_archive_save(scene, state->bytes, state->size, &error) > 0 ||
            FAIL_LIBRARY(why, &error));
}

bool world_restore_state(struct world *world, const file_bytes *state, problem *why)
{
    tarn_error error = {0};
    tarn_status status = tarn_archive_restore((archived){"scene", archive_world, world},
                                              state->bytes, state->size, &error);
    if (!status)
        events_seek(&world->events, world_now(world));
    world->has_stepped = false;
    return world_interpolate(world, 1, why) && (!status || FAIL_LIBRARY(why, &error));
}

bool world_save_state_file(struct world *world, const char *path, problem *why)
{
    file_bytes state = {0};
    output_file file = {0};
    bool ok = world_save_state(world, &state, why) && output_open(&file, path, why);
    if (ok)
        fwrite(state.bytes, 1, state.size, file.stream);
    free(state.bytes);
    return ok && output_commit(&file, why);
}

/* So that any state that the scene can save also loads. A half float is saved as a whole one. */
static size_t state_file_limit(const struct world *world)
{
    uint64_t limit = MAX_STATE_FILE + 2 * tarn_context_memory(world->context);
    return (size_t)(sizeof(size_t) < sizeof limit ? MAX_STATE_FILE : limit);
}

bool world_load_state_file(struct world *world, const char *path, problem *why)
{
    file_bytes state = {0};
    if (!file_read(path, state_file_limit(world), &state, why))
        return false;
    bool ok = world_restore_state(world, &state, why);
    if (!ok)
        problem_place(why, "%s", path);
    free(state.bytes);
    return ok;
}
