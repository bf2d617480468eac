/* The toy in a browser: what web/package/core.d.ts declares, and a worker calls. Each instance of
 * the module has one WebGL context and one toy. A function that returns false or NULL has left the
 * reason in web_problem. */
#ifndef TARN_PLATFORM_WEB_WEB_H
#define TARN_PLATFORM_WEB_WEB_H

#include "core/text.h"
#include "toy/state.h"

#define WEB_EXPORT __attribute__((used)) /* Emscripten exports what has this */

/* Settings as scene_load takes them: each is "section.key=value", and NULL follows the last. */
typedef struct setting_list {
    char *text;
    const char **lines;
} setting_list;

struct web {
    tarn_context *context;
    struct toy *toy;          /* NULL until a scene has been shown */
    struct toy_scene *loaded; /* whose shaders are compiling; or NULL */
    setting_list loaded_settings, shown_settings;
    frame_result frame;
    problem why;
};

extern struct web web;

/* Gives up the buffer's text, to be freed; or NULL if there was no memory for it. */
char *web_hand_over(text_buffer *text);

/* ---- gl.c ---------------------------------------------------------------------------------- */

/* On the WebGL context that is current. `renderer` is its unmasked name, or "". */
WEB_EXPORT bool web_start(const char *renderer, int memory_limit_mb);

/* Frees everything. A module whose context is lost is dropped without this. */
WEB_EXPORT void web_stop(void);

WEB_EXPORT const char *web_problem(void);
WEB_EXPORT bool web_problem_is_input(void);

/* That malloc has given out, for tests of leaks. */
WEB_EXPORT double web_heap_bytes(void);

/* ---- play.c -------------------------------------------------------------------------------- */

/* A scene opens in three stages, so that the caller can show progress: it is read and its shaders
 * are queued, they are polled until none is left, and it takes the place of what was shown.
 * `settings` has one on each line. With `is_exact` nothing is fitted to the machine. */
WEB_EXPORT bool web_load(const char *name, const char *settings);
WEB_EXPORT int web_poll_shaders(void);
WEB_EXPORT bool web_show(bool is_exact, bool autoplays, int refresh_rate, double max_fps);

/* The settings that make the loaded scene transparent, to be freed. */
WEB_EXPORT char *web_transparent_settings(void);

/* Offers the toy a picture or a mesh. It returns, to be freed, a line with the scene to open and
 * then its settings; or "" if the running scene has taken the file. */
WEB_EXPORT char *web_drop(const char *path);

/* `now` is in seconds. The two after it give the frame's result. */
WEB_EXPORT bool web_frame(double now, bool is_paused);
WEB_EXPORT bool web_drew(void);
WEB_EXPORT double web_wake_at(void);

/* What the toy has said since the last call, or "". */
WEB_EXPORT const char *web_take_notice(void);

/* These act at once. The draw is at full size. */
WEB_EXPORT bool web_reset(void);
WEB_EXPORT bool web_quick_save(void);
WEB_EXPORT bool web_quick_load(void);
WEB_EXPORT bool web_advance(int steps);
WEB_EXPORT bool web_draw(void);

/* As the members of a toy_event. `phase` is 0 for a press, 1 for a move and 2 for a release. */
WEB_EXPORT void web_resize(int width, int height);
WEB_EXPORT void web_pointer(int phase, int finger, float x, float y, toy_button button,
                            float pressure);
WEB_EXPORT void web_scroll(float notches);

WEB_EXPORT void web_orbit(float right, float up, float notches);
WEB_EXPORT void web_dive(void);
WEB_EXPORT void web_set_ambient(bool is_ambient);
WEB_EXPORT void web_choose_tool(int index);
WEB_EXPORT void web_choose_view(int index);
WEB_EXPORT bool web_lay_rain(bool is_wanted);
WEB_EXPORT bool web_save_scene(const char *path);
WEB_EXPORT bool web_save_state(const char *path);
WEB_EXPORT bool web_restore_state(const char *path);

/* ---- settings.c ---------------------------------------------------------------------------- */

bool setting_list_split(setting_list *list, const char *text, problem *why);
void setting_list_free(setting_list *list);

/* Whether the key of a live section can change while its scene runs. */
bool key_is_live(const struct section *section, const section_key *key);

typedef enum set_result {
    SET_FAILED,
    SET_DONE,
    SET_NEEDS_RESTART
} set_result;

/* Changes all the settings, or none. */
WEB_EXPORT set_result web_set(const char *settings);

/* Likewise for the brush. Each line is "key=value". */
WEB_EXPORT bool web_set_brush(const char *settings);

/* Adds an event of a kind that the scene takes to the next step, with such lines as its keys. */
WEB_EXPORT bool web_post(const char *kind_name, const char *settings);

/* Whether it is a kind of event that the toy's tools draw. */
WEB_EXPORT bool web_is_drawing(const char *kind_name);

/* The point of the 2D domain under a point of the screen, as two floats; or NULL. */
WEB_EXPORT const float *web_pick(float x, float y);
WEB_EXPORT const float *web_domain(void);

/* Whether the scene has a section of that kind. */
WEB_EXPORT bool web_has(const char *kind_name);

/* ---- describe.c ---------------------------------------------------------------------------- */

/* The scene that is shown, with its tools and its parameter tables, as JSON to be freed. */
WEB_EXPORT char *web_describe(void);

#endif
