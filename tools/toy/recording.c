#include "toy/recording.h"

#include "io/output.h"
#include "runtime/state.h"
#include "scene/save.h"
#include "toy/captions.h"
#include "toy/save.h"

#include <stdlib.h>
#include <strings.h>

static bool has_named(struct section *const *sections, int count, const section_kind *kind,
                      const char *name)
{
    int index = 0;
    while (index < count &&
           (sections[index]->kind != kind || strcasecmp(sections[index]->name, name) != 0))
        index++;
    return index < count;
}

/* An event may lead a body that was thrown in before the take, and so is only in its state. The
 * scene gets one of that name, which never comes. Returns the new count, or -1. */
static int add_missing_bodies(const struct scene *scene, struct section **events, int count)
{
    const section_kind *kind = schema_find(&scene->schema, "body");
    const char *checked = "";
    int total = count;
    for (int i = 0; i < count && scene_first(scene, kind->needs); i++) {
        const text_key *key = &events[i]->kind->texts[0];
        const char *name =
            key->key && key->kind == TEXT_NAME
                ? ((const section_text *)section_member(events[i], key->offset))->text
                : NULL;
        if (!name || !event_name_is_posted(name) || strcmp(name, checked) == 0)
            continue;
        checked = name;
        if (scene_find(scene, kind, name) || has_named(events, total, kind, name))
            continue;
        if (!(events[total] = section_create(kind, name)))
            return -1;
        ((event_section *)events[total++])->span.at = LATEST_TIME;
    }
    return total;
}

static bool write_events(const struct scene *scene, const event_queue *queue, const char *path,
                         problem *why)
{
    int count = queue->performed;
    struct section **events = calloc(2 * (size_t)count + 1, sizeof(struct section *));
    if (!events)
        return FAIL_MEMORY(why);
    for (int i = 0; i < count; i++)
        events[i] = queue->posted[i];
    int total = add_missing_bodies(scene, events, count);
    bool ok = (total >= 0 || FAIL_MEMORY(why)) && scene_save(scene, events, total, path, why);
    for (int i = count; events[i]; i++)
        section_destroy(events[i]);
    free(events);
    return ok;
}

static bool write_recording(struct toy *toy, const char *path, problem *why)
{
    const struct world *world = toy->shown->world;
    struct scene copy;
    bool ok = toy_snapshot(toy->shown, true, &copy, why);
    if (ok) {
        scene_settings *settings =
            &((settings_section *)scene_edit(&copy, &SETTINGS_SECTION))->params;
        settings->adaptive = false;
        settings->duration = world_time(world);
        settings->backend = (int32_t)tarn_context_backend(world->context);
        memcpy(settings->size, toy->options.record_size, sizeof settings->size);
        ok = write_events(&copy, &world->events, path, why);
    }
    scene_free(&copy);
    return ok;
}

typedef struct file_pair {
    char scene[NAME_SIZE], state[NAME_SIZE];
} file_pair;

/* A scene and a state, under one number. */
static bool write_pair(struct toy *toy,
                       bool (*write_scene)(struct toy *toy, const char *path, problem *why),
                       const file_bytes *state, file_pair *names, problem *why)
{
    int number = 1;
    do {
        snprintf(names->scene, sizeof names->scene, "tarn-%03d.ini", number);
        snprintf(names->state, sizeof names->state, "tarn-%03d.state", number++);
    } while (file_exists(names->scene) || file_exists(names->state));
    output_file file = {0};
    bool ok = output_open(&file, names->state, why);
    if (ok)
        fwrite(state->bytes, 1, state->size, file.stream);
    ok = ok && write_scene(toy, names->scene, why) && output_commit(&file, why);
    output_discard(&file);
    return ok;
}

void toy_save_moment(struct toy *toy)
{
    file_bytes state = {0};
    file_pair names;
    problem why = {0};
    if (world_save_state(toy->shown->world, &state, &why) &&
        write_pair(toy, toy_write_fitted_scene, &state, &names, &why))
        toy_say(toy, "saved; to go on from here: tarn play %s --load-state %s", names.scene,
                names.state);
    else
        toy_show_error(toy, &why);
    free(state.bytes);
}

static bool save_take(struct toy *toy, problem *why)
{
    file_pair names;
    if (!write_pair(toy, write_recording, &toy->take.start, &names, why))
        return false;
    free(toy->take.start.bytes);
    toy->take = (struct toy_take){0};
    events_stop_recording(&toy->shown->world->events);
    toy_say(toy, "saved; to replay it: tarn render %s --load-state %s -o replay.mp4", names.scene,
            names.state);
    return true;
}

static bool start_take(struct toy *toy, problem *why)
{
    free(toy->take.start.bytes);
    if (!world_save_state(toy->shown->world, &toy->take.start, why))
        return false;
    toy->take.is_running = toy->shown->world->events.is_recording = true;
    toy_say(toy, "recording until e is pressed again");
    return true;
}

void toy_toggle_take(struct toy *toy)
{
    problem why = {0};
    if (toy->options.record)
        toy_say(toy, "all of this run is being recorded, to %s", toy->options.record);
    else if (!(toy->take.is_running ? save_take : start_take)(toy, &why))
        toy_show_error(toy, &why);
}

/* If a file has taken its name in the meantime, it gets another. */
static bool save_whole_run(struct toy *toy, problem *why)
{
    const char *path = toy->options.record;
    char other[NAME_SIZE];
    if (file_exists(path)) {
        find_free_name(other, ".ini");
        fprintf(stderr, "tarn: %s exists now, so the recording goes to %s\n", path, other);
        path = other;
    }
    bool ok = write_recording(toy, path, why);
    if (ok && !toy->options.quiet)
        fprintf(stderr, "tarn: saved the recording as %s\n", path);
    return ok;
}

bool toy_save_recording(struct toy *toy, problem *why)
{
    bool ok = toy->options.record ? save_whole_run(toy, why)
                                  : !toy->take.is_running || save_take(toy, why);
    clip_end_film(&toy->clip);
    while (clip_is_busy(&toy->clip)) {
        const clip_output *ended = clip_write(&toy->clip, INFINITY);
        if (ended && !ended->has_failed)
            toy_say(toy, "wrote %s", ended->path);
        else if (ended && ok)
            ok = FAIL(why, ended->why.status, "%s", ended->why.text);
    }
    return ok;
}
