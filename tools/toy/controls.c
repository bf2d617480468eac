#include "toy/controls.h"

#include "scene/environment.h"
#include "toy/captions.h"
#include "toy/hand.h"
#include "toy/scenes.h"
#include "toy/ui.h"

#include <stdlib.h>

#define DEGREES_PER_KEY 5.0f
#define HOURS_PER_KEY 0.5f
#define DIVE 0.3f /* of the depth */
#define DIVING_PITCH (-3.0f)
#define ZOOM_PER_NOTCH 1.12f
#define FRAMES_TO_ANSWER 3 /* that the panel takes to answer input */

const char TOY_HELP[] =
    "  left drag    add dye, wipe the glass, carry a bottle or a body, steer a boat\n"
    "  left click   on a cork pulls it, and on an open bottle's mouth puts it back\n"
    "  right drag   only stir; tilt a bottle or the tank\n"
    "  middle drag  orbit; so do shift + drag and the arrow keys\n"
    "  wheel, + -   zoom; the wheel tilts a bottle that you hold\n"
    "  1 to 9, 0    pond, classic, ink, marble, tunnel, rain, potion, dambreak, lake, stream\n"
    "  [ ]          the scene before, and the next: there are more than ten\n"
    "  t            the next tool: pour, dig, heap, dam, stone, crate, helm; decant a bottle\n"
    "  , .          earlier and later in the day\n"
    "  u            dive under the water, and come up\n"
    "  w            rain over the scene\n"
    "  v            the fluid's fields, one after another\n"
    "  p, tab       the panel\n"
    "  f, F11       full screen\n"
    "  space        pause\n"
    "  r            reset\n"
    "  s            save a screenshot\n"
    "  h, F1        this help\n"
    "  q, escape    quit\n"
    "  drop a file  a scene opens; a picture is marbled, or goes behind the rain; a mesh is "
    "filled\n"
    "  drop a map   on water that has a bed, a grey height map becomes the bed\n"
    "  drop a .hdr  a panorama lights the scene\n";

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
    const char *hint = NULL;
    EACH_PRESENT_EFFECT (effect, toy->shown->world)
        hint = hint ? hint : effect->type->hint;
    toy_say(toy, "%s; %s0 to 9 are scenes, w is rain, p the panel, h help%s",
            hint ? hint : "middle drag orbits",
            pointer_tool(toy->shown->world, 1, &(struct effect *){0}) ? "t is the next tool; " : "",
            toy->shown->is_fitted ? " (detail is fitted to this machine's speed)" : "");
}

/* The camera is no part of the simulation, so it may move even while the scene is locked. */
void toy_move_camera(struct toy *toy, float yaw, float pitch, float notches)
{
    camera_section *section = scene_edit(&toy->shown->world->live, &CAMERA_SECTION);
    if (!section)
        return;
    camera_params *camera = &section->params;
    camera->yaw = fmodf(camera->yaw + yaw, 360);
    camera->pitch = clamp_float(
        camera->pitch + pitch,
        camera->height < 0 ? LOWEST_DIVING_PITCH : fminf(camera->pitch, LOWEST_PITCH), 90);
    camera->zoom = clamp_float(camera->zoom * powf(ZOOM_PER_NOTCH, notches), LEAST_ZOOM, MOST_ZOOM);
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
    if (!environment || environment->file.text) {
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
    if (!water) {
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
    toy->commands.quit |= !toy->shows_help && !toy->shows_panel && !*toy->error;
    toy->shows_help = toy->shows_panel = false;
    *toy->error = '\0';
}

static void press_key(struct toy *toy, unsigned typed)
{
    unsigned key = typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed;
    toy->is_paused ^= key == ' ';
    toy->shows_panel ^= key == 'p' || key == TOY_KEY_TAB;
    toy->shows_help ^= key == 'h' || key == '?' || key == TOY_KEY_F1;
    toy->commands.reset |= key == 'r';
    toy->commands.screenshot |= key == 's';
    toy->commands.quit |= key == 'q';
    toy->commands.next_views += key == 'v';
    toy_move_camera(toy, DEGREES_PER_KEY * (float)((key == TOY_KEY_RIGHT) - (key == TOY_KEY_LEFT)),
                    DEGREES_PER_KEY * (float)((key == TOY_KEY_UP) - (key == TOY_KEY_DOWN)),
                    (float)((key == '+' || key == '=') - (key == '-')));
    if (key - '0' < 10)
        toy->commands.scene = TOY_SCENES[(key - '0' + 9) % 10].name;
    if (key == '[' || key == ']')
        toy->commands.scene = toy_neighboring_scene(toy, key == ']' ? 1 : -1);
    if (key == 't')
        toy_choose_tool(toy, toy_chosen_tool(toy) + 1);
    if (key == ',' || key == '.')
        pass_time(toy, key == ',' ? -HOURS_PER_KEY : HOURS_PER_KEY);
    if (key == 'u')
        dive(toy);
    if (key == 'w')
        toy_toggle_overlay(toy, &WEATHER);
    if (key == 'f' || key == TOY_KEY_F11)
        toy->host.toggle_full_screen(toy->host.user);
    if (key == TOY_KEY_ESCAPE)
        escape(toy);
}

static void answer_by_key(struct toy *toy, unsigned key)
{
    if (key == 's' || key == 'S')
        toy_answer(toy, TOY_SAVE);
    else if (key == 'd' || key == 'D')
        toy_answer(toy, TOY_DISCARD);
    else if (key == TOY_KEY_ESCAPE)
        toy_answer(toy, TOY_CANCEL);
}

void toy_handle_event(struct toy *toy, const toy_event *event)
{
    if (event->type != TOY_MOVE || toy->shows_panel || toy_is_orbiting(toy))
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
        toy_handle_pointer(toy, event);
        break;
    case TOY_KEY:
        if (toy->asking)
            answer_by_key(toy, event->key);
        else if (!ui_has_keys())
            press_key(toy, event->key);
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
