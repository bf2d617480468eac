/* Opening scenes, input and frames: thin wrappers of the toy, with arguments that JavaScript can
 * pass. */
#include "platform/web/web.h"

#include "runtime/state.h"
#include "toy/controls.h"
#include "toy/drawing.h"
#include "toy/hand.h"
#include "toy/open.h"

static void ignore_title(void *user, const char *scene)
{
    (void)user;
    (void)scene;
}

static void ignore_full_screen(void *user)
{
    (void)user;
}

static bool leave_world(void *user, struct world *world, problem *why)
{
    (void)user;
    (void)world;
    (void)why;
    return true;
}

bool web_load(const char *name, const char *settings)
{
    toy_scene_close(web.loaded);
    web.loaded = NULL;
    setting_list_free(&web.loaded_settings);
    if (setting_list_split(&web.loaded_settings, settings, &web.why))
        web.loaded = toy_scene_load(name, web.loaded_settings.lines, &web.why);
    if (web.loaded)
        world_precompile(web.context, toy_scene_source(web.loaded));
    return web.loaded != NULL;
}

int web_poll_shaders(void)
{
    return tarn_context_poll_shaders(web.context);
}

static void send(toy_event event)
{
    toy_handle_event(web.toy, &event);
}

char *web_transparent_settings(void)
{
    const struct scene *scene = toy_scene_source(web.loaded);
    text_buffer text = {0};
    for (int i = 0; i < scene->schema.count; i++) {
        const section_kind *kind = scene->schema.kinds[i];
        if (scene_first(scene, kind) &&
            section_find_key(kind, "transparent", &(section_key){0}, &(problem){0}))
            tarn_text_format(&text, "%s.transparent=yes\n", kind->name);
    }
    return web_hand_over(&text);
}

/* The time that a long call took is not owed to the scene, and says nothing of a frame's cost. */
static void restart_clock(void)
{
    web.toy->last_frame = NAN;
    web.toy->is_resting = false;
    send((toy_event){.type = TOY_REDRAW});
}

bool web_show(bool is_exact, bool autoplays, int refresh_rate, double max_fps)
{
    struct toy_scene *opened = web.loaded;
    web.loaded = NULL;
    if (!web.toy) {
        toy_options options = {.time = -1,
                               .scale = is_exact ? 1 : -1,
                               .max_fps = max_fps,
                               .is_scripted = is_exact,
                               .no_autoplay = !autoplays,
                               .quiet = true};
        toy_host host = {.context = web.context,
                         .refresh_rate = refresh_rate,
                         .set_title = ignore_title,
                         .toggle_full_screen = ignore_full_screen,
                         .prepare_world = leave_world};
        if (!(web.toy = toy_start(&options, &host, opened, &web.why)))
            return false;
    } else if (!toy_show(web.toy, opened, &web.why)) {
        toy_scene_close(opened);
        return false;
    }
    SWAP(setting_list, web.shown_settings, web.loaded_settings);
    *web.toy->notice = '\0'; /* the toy's hint, which names the desktop's keys */
    web.toy->quality_changed_at = web.toy->now;
    restart_clock();
    return true;
}

/* The toy keeps an error to show it. Here it is the call's result. */
static bool has_no_error(void)
{
    bool ok = !*web.toy->error || FAIL(&web.why, EXIT_INPUT, "%s", web.toy->error);
    *web.toy->error = '\0';
    return ok;
}

char *web_drop(const char *path)
{
    toy_open_dropped(web.toy, path);
    if (!has_no_error())
        return NULL;
    const struct toy_scene *read = web.toy->arrival.scene;
    text_buffer text = {0};
    if (read) {
        tarn_text_format(&text, "%s", read->source.path);
        for (const char *const *line = read->overrides; *line; line++)
            tarn_text_format(&text, "\n%s", *line);
    }
    toy_cancel_opening(web.toy);
    *web.toy->notice = '\0';
    return web_hand_over(&text);
}

bool web_frame(double now, bool is_paused)
{
    web.toy->is_paused = is_paused;
    web.frame = (frame_result){0};
    return toy_frame(web.toy, now, &web.frame, &web.why) && has_no_error();
}

bool web_drew(void)
{
    return web.frame.drew;
}

double web_wake_at(void)
{
    return web.frame.wake_at;
}

const char *web_take_notice(void)
{
    static char taken[sizeof web.toy->notice];
    snprintf(taken, sizeof taken, "%s", web.toy->notice);
    *web.toy->notice = '\0';
    return taken;
}

/* The toy does what it is asked in its next frame, so it is given one in which it is not seen. */
static bool run_command(bool *command)
{
    tarn_view view = web.toy->view;
    *command = true;
    restart_clock();
    web.toy->view.viewport[2] = 0;
    bool ok = web_frame(web.toy->now, true);
    web.toy->view = view;
    return ok;
}

bool web_reset(void)
{
    return run_command(&web.toy->commands.reset);
}

bool web_quick_save(void)
{
    return run_command(&web.toy->commands.keep);
}

bool web_quick_load(void)
{
    return run_command(&web.toy->commands.go_back);
}

bool web_advance(int steps)
{
    bool ok = drawing_note_events(&web.toy->shown->drawing, &toy_world(web.toy)->events, &web.why);
    for (int i = 0; i < steps && ok; i++)
        ok = world_step(toy_world(web.toy), &web.why);
    tarn_gpu_finish(web.context);
    restart_clock();
    return ok;
}

bool web_draw(void)
{
    struct screen whole = {.scale = 1};
    return world_interpolate(toy_world(web.toy), 1, &web.why) &&
           screen_draw(&whole, toy_world(web.toy), &web.toy->view, &web.why);
}

void web_resize(int width, int height)
{
    send((toy_event){.type = TOY_RESIZE, .size = {width, height}});
}

void web_pointer(int phase, int finger, float x, float y, toy_button button, float pressure)
{
    static const toy_event_type TYPES[] = {TOY_PRESS, TOY_MOVE, TOY_RELEASE};
    send((toy_event){.type = TYPES[phase],
                     .finger = finger,
                     .position = {x, y},
                     .button = button,
                     .pressure = pressure});
}

void web_scroll(float notches)
{
    send((toy_event){.type = TOY_SCROLL, .notches = notches});
}

void web_orbit(float right, float up, float notches)
{
    toy_move_camera(web.toy, right, up, notches);
    send((toy_event){.type = TOY_REDRAW});
}

void web_dive(void)
{
    send((toy_event){.type = TOY_KEY, .key = 'u'});
}

void web_set_ambient(bool is_ambient)
{
    if (is_ambient != web.toy->is_ambient)
        toy_set_ambient(web.toy, is_ambient);
    *web.toy->notice = '\0';
    send((toy_event){.type = TOY_REDRAW});
}

void web_choose_tool(int index)
{
    toy_choose_tool(web.toy, index);
    *web.toy->notice = '\0';
}

void web_choose_view(int index)
{
    toy_set_view(web.toy, index);
    *web.toy->notice = '\0';
}

bool web_lay_rain(bool is_wanted)
{
    web.toy->overlay = is_wanted ? &WEATHER : NULL;
    toy_update_overlay(web.toy);
    send((toy_event){.type = TOY_REDRAW});
    return has_no_error();
}

bool web_save_scene(const char *path)
{
    return toy_write_scene(web.toy, path, &web.why);
}

bool web_save_state(const char *path)
{
    return world_save_state_file(toy_world(web.toy), path, &web.why);
}

bool web_restore_state(const char *path)
{
    if (!world_load_state_file(toy_world(web.toy), path, &web.why))
        return false;
    toy_drop_gestures(web.toy);
    web.toy->last_input = toy_world(web.toy)->steps;
    restart_clock();
    return true;
}
