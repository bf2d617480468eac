#include "toy/controls.h"

#include "scene/environment.h"
#include "toy/captions.h"
#include "toy/hand.h"
#include "toy/scenes.h"

#include <stdlib.h>

#define AMBIENT_FPS 20.0f
#define DEGREES_PER_KEY 5.0f
#define HOURS_PER_KEY 0.5f
#define DIVE 0.3f /* of the depth */
#define DIVING_PITCH (-3.0f)
#define ZOOM_PER_NOTCH 1.12f
#define FRAMES_TO_ANSWER 3 /* that the panel takes to answer input */

const toy_overlay WEATHER = {"rain", {.values = {{"soak_time", "25"}}}};

void toy_toggle_overlay(struct toy *toy, const toy_overlay *overlay)
{
    const struct scene *source = &toy->shown->source;
    if (scene_first(source, schema_find(&source->schema, overlay->section)))
        toy_say(toy, "this scene has %s of its own", overlay->section);
    else if (toy_may_change(toy))
        toy->overlay = toy->overlay ? NULL : overlay;
}

void toy_show_hint(struct toy *toy)
{
    toy_say(toy, "%s; o chooses a scene, and h is help%s", toy_tool(toy, 0).summary,
            toy->shown->is_fitted ? " (detail is fitted to this machine's speed)" : "");
}

void toy_set_ambient(struct toy *toy, bool is_on)
{
    float *max_fps = &toy->screen.max_fps;
    if (is_on)
        toy->usual_max_fps = *max_fps;
    *max_fps = is_on && toy->usual_max_fps == 0 ? AMBIENT_FPS : toy->usual_max_fps;
    toy->is_ambient = is_on;
    toy->is_paused = toy->shows_help = toy->shows_panel = toy->shows_picker = false;
    toy_drop_gestures(toy);
}

/* The camera is no part of the simulation, so it may move even while the scene is locked. */
void toy_move_camera(struct toy *toy, float yaw, float pitch, float notches)
{
    camera_section *section = scene_edit(&toy->shown->world->live, &CAMERA_SECTION);
    if (!section || !toy_has_camera(toy))
        return;
    toy->trail_count = 0;
    camera_params *camera = &section->params;
    camera->yaw = fmodf(camera->yaw + yaw, 360);
    camera->pitch =
        clamp_float(camera->pitch + pitch,
                    camera->height < 0 ? MIN_DIVING_PITCH : fminf(camera->pitch, MIN_PITCH), 90);
    camera->zoom = clamp_float(camera->zoom * powf(ZOOM_PER_NOTCH, notches), MIN_ZOOM, MAX_ZOOM);
}

/* Sets keys of a live section. Returns whether it did. */
static bool change(struct toy *toy, const struct section *section, const char *const pairs[][2],
                   int count)
{
    problem why = {0};
    struct section *edited = section_copy(section);
    bool ok = edited && section_set_keys(edited, pairs, count, &why) &&
              world_edit(toy->shown->world, edited, &why);
    if (!ok)
        toy_say(toy, "%s", why.text);
    free(edited);
    return ok;
}

static void pass_time(struct toy *toy, float hours)
{
    const environment_section *environment =
        scene_first(&toy->shown->world->live, &ENVIRONMENT_SECTION);
    if (!toy_has_camera(toy) || environment->file.text) {
        toy_say(toy, "this scene has no sky");
        return;
    }
    char text[16];
    float hour = fmodf(environment->params.time_of_day + hours + 24, 24);
    snprintf(text, sizeof text, "%g", hour);
    if (toy_may_change(toy) &&
        change(toy, &environment->base,
               (const char *const[][2]){{"sky", "physical"}, {"time_of_day", text}}, 2))
        toy_say(toy, "it is %d:%02d", (int)hour, (int)(60 * hour) % 60);
}

static void dive(struct toy *toy)
{
    struct scene *live = &toy->shown->world->live;
    const struct section *water = scene_first(live, schema_find(&live->schema, "water"));
    camera_section *camera = scene_edit(live, &CAMERA_SECTION);
    if (!water || !toy_has_camera(toy)) {
        toy_say(toy, "this scene has no water to dive in");
    } else if (camera->params.height < 0) {
        camera->params.height = 0;
        camera->params.pitch = water->kind->camera_pitch;
    } else if (toy_may_change(toy) &&
               change(toy, water, (const char *const[][2]){{"underwater", "yes"}}, 1)) {
        camera->params.height = -DIVE * ((const tarn_water_params *)section_params(water))->depth;
        camera->params.pitch = DIVING_PITCH;
    }
}

/* Escape closes what is open before it quits. */
static void escape(struct toy *toy)
{
    toy->commands.quit |=
        !toy->shows_help && !toy->shows_panel && !toy->shows_picker && !*toy->error;
    toy->shows_help = toy->shows_panel = toy->shows_picker = false;
    *toy->error = '\0';
}

static void note_command(struct toy *toy, unsigned key)
{
    toy_commands *commands = &toy->commands;
    commands->reset |= key == 'r';
    commands->screenshot |= key == 's';
    commands->quit |= key == 'q';
    commands->next_views += key == 'v';
    commands->clip |= key == 'c' && toy->host.video;
    commands->film ^= key == 'm' && toy->host.video;
    commands->record ^= key == 'e';
    commands->keep |= key == 'k';
    commands->save_moment |= key == 'j';
    commands->go_back |= key == 'b';
    if (key - '0' < 10)
        toy_choose_scene(toy, TOY_SCENES[(key - '0' + 9) % 10].name);
    if (key == '[' || key == ']')
        toy_choose_scene(toy, toy_neighboring_scene(toy, key == ']' ? 1 : -1));
}

static void press_arrow(struct toy *toy, int right, int up)
{
    if (toy->shows_picker)
        toy->picked = (toy->picked + right - up + toy_scene_count()) % toy_scene_count();
    else
        toy_move_camera(toy, DEGREES_PER_KEY * (float)right, DEGREES_PER_KEY * (float)up, 0);
}

void toy_press_key(struct toy *toy, unsigned key)
{
    note_command(toy, key);
    toy->is_paused ^= key == ' ';
    toy->shows_panel ^= key == 'p' || key == TOY_KEY_TAB;
    toy->shows_help ^= key == 'h' || key == '?' || key == TOY_KEY_F1;
    if (key == 'o') {
        toy->shows_picker = !toy->shows_picker && toy->host.controls;
        toy->shows_help = false;
        toy->picked = max_int(toy_scene_index(toy), 0);
    }
    if (key == TOY_KEY_ENTER && toy->shows_picker)
        toy_choose_scene(toy, TOY_SCENES[toy->picked].name);
    if (key >= TOY_KEY_LEFT && key <= TOY_KEY_DOWN)
        press_arrow(toy, (key == TOY_KEY_RIGHT) - (key == TOY_KEY_LEFT),
                    (key == TOY_KEY_UP) - (key == TOY_KEY_DOWN));
    if (key == '+' || key == '=' || key == '-')
        toy_zoom(toy, key == '-' ? -1 : 1, false);
    if (key == 't') {
        toy_choose_tool(toy, toy_chosen_tool(toy) + 1);
        toy_wake_bar(toy);
    }
    if (key == ',' || key == '.')
        pass_time(toy, key == ',' ? -HOURS_PER_KEY : HOURS_PER_KEY);
    if (key == 'u')
        dive(toy);
    if (key == 'w')
        toy_toggle_overlay(toy, &WEATHER);
    if (key == 'z')
        toy_set_ambient(toy, true);
    if (key == 'f' || key == TOY_KEY_F11)
        toy->host.toggle_full_screen(toy->host.user);
    if (key == TOY_KEY_ESCAPE)
        escape(toy);
}

static void answer_by_key(struct toy *toy, unsigned key)
{
    if (key == 's' || key == TOY_KEY_ENTER)
        toy_answer(toy, TOY_SAVE);
    else if (key == 'd')
        toy_answer(toy, TOY_DISCARD);
    else if (key == TOY_KEY_ESCAPE)
        toy_answer(toy, TOY_CANCEL);
}

/* Escape undoes what started the mode: the key, or the program. */
static void press_ambient_key(struct toy *toy, unsigned key)
{
    if (key == 'z' || (key == TOY_KEY_ESCAPE && !toy->options.is_ambient))
        toy_set_ambient(toy, false);
    else if (key == 'q' || key == 'f' || key == TOY_KEY_F11 || key == TOY_KEY_ESCAPE)
        toy_press_key(toy, key == TOY_KEY_ESCAPE ? 'q' : key);
}

static void handle_key(struct toy *toy, unsigned typed)
{
    unsigned key = typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed;
    if (toy->asking)
        answer_by_key(toy, key);
    else if (toy->is_ambient)
        press_ambient_key(toy, key);
    else if (!toy->host.controls || !toy->host.controls->has_keys())
        toy_press_key(toy, key);
}

void toy_handle_event(struct toy *toy, const toy_event *event)
{
    if (event->type != TOY_MOVE || toy->shows_panel || toy->shows_bar || toy->shows_picker ||
        toy->asking || toy_is_orbiting(toy))
        toy->frames_wanted = FRAMES_TO_ANSWER;
    switch (event->type) {
    case TOY_RESIZE:
        memcpy(&toy->view.viewport[2], event->size, sizeof event->size);
        break;
    case TOY_REDRAW:
        break;
    case TOY_PRESS:
    case TOY_MOVE:
    case TOY_RELEASE:
    case TOY_SCROLL:
        if (!toy->is_ambient || event->type == TOY_RELEASE)
            toy_handle_pointer(toy, event);
        break;
    case TOY_KEY:
        handle_key(toy, event->key);
        break;
    case TOY_DROP:
        free(toy->commands.dropped);
        toy->commands.dropped = strdup(event->path);
        break;
    case TOY_CLOSE: /* a second time, it insists */
        toy->is_done = toy->asking == ASKS_TO_QUIT;
        toy->commands.quit = true;
        break;
    }
}
