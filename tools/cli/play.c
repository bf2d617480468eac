/* tarn play: the toy's main loop. */
#include "cli/commands.h"

#if TARN_WINDOW

#include "cli/transfers.h"
#include "io/output.h"
#include "toy/toy.h"

#include <signal.h>
#include <stdlib.h>

#define IDLE_WAIT 0.25    /* seconds between looks at the scene's file, while nothing moves */
#define JITTER 0.1        /* of a step: a frame as near as this to whole steps counts as them */
#define OVER_DISPLAY 1.25 /* the frame cap where vsync does not hold it, in refresh rates */

typedef struct play {
    transfers fields;
    toy toy;
    int64_t frames, steps;
} play;

static volatile sig_atomic_t interrupted;

/* Ctrl-C closes the window as its button does, so a recording is not lost. */
static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static bool plan(play *it, const scene *source, problem *why)
{
    const options *chosen = it->toy.chosen;
    if (!transfers_plan(&it->fields, chosen, source, why))
        return false;
    if (it->fields.any_per_frame)
        return FAIL(why, EXIT_INPUT,
                    "play dumps once, at its end; `tarn render` can dump each frame");
    if (chosen->record && chosen->loads.count > 0)
        return FAIL(why, EXIT_INPUT,
                    "--record cannot go with --load: a scene does not hold fields");
    if (chosen->record && file_exists(chosen->record))
        return FAIL(why, EXIT_INPUT, "%s exists, and a recording never replaces a file",
                    chosen->record);
    return transfers_probe(&it->fields, why) &&
           (!chosen->record || output_probe(chosen->record, why));
}

static bool open_toy(play *it, problem *why)
{
    toy *own = &it->toy;
    const options *chosen = own->chosen;
    exhibit *first = exhibit_load(chosen->operands.count ? chosen->operands.words[0] : "pond",
                                  chosen->sets.words, NULL, why);
    if (!first)
        return false;
    gl_request request = options_request(chosen, &first->source);
    bool ok =
        plan(it, &first->source, why) &&
        window_open(&own->window, &request, "Tarn", options_size(chosen, &first->source), why);
    if (ok) {
        options_announce(chosen, own->window.context);
        toy_listen(own);
        ui_open(own->window.handle, request.es);
        if (chosen->full_screen)
            window_toggle_full_screen(&own->window);
        toy_show_wait(own);
    }
    if (ok && screen_create(own, why) && exhibit_start(own, first, why))
        return transfers_load(&it->fields, first->running, why);
    exhibit_close(first);
    return false;
}

static bool has_ended(const toy *it)
{
    const world *running = it->shown->running;
    return it->chosen->time >= 0 && running->steps >= world_steps_in(running, it->chosen->time);
}

static bool advance(play *it, double elapsed, problem *why)
{
    toy *own = &it->toy;
    exhibit *shown = own->shown;
    scene *source = &shown->source;
    double steps = elapsed / shown->clock.step;
    if (steps > 0.5 && fabs(steps - round(steps)) < JITTER)
        elapsed = round(steps) * shown->clock.step;
    for (int due = tarn_clock_advance(&shown->clock, elapsed); due > 0 && !has_ended(own); due--) {
        int first = source->count;
        if (!toy_add_touches(own, why) || !toy_add_grasp(own, why) || !toy_stir_itself(own, why) ||
            !world_step(shown->running, source->sections + first, source->count - first, why))
            return false;
        if (!own->chosen->record)
            scene_truncate(source, shown->own_sections);
        it->steps++;
    }
    return true;
}

static bool reset(play *it, problem *why)
{
    exhibit *shown = it->toy.shown;
    pointer *hand = &it->toy.pointer;
    hand->touch_count = 0;
    hand->last_used = 0;
    hand->on_liquid = false;
    scene_truncate(&shown->source, shown->own_sections);
    return world_reset(shown->running, why) && transfers_load(&it->fields, shown->running, why);
}

static bool grant_wishes(play *it, const tarn_view *view, problem *why)
{
    toy *own = &it->toy;
    wishes wanted = own->wants;
    own->wants = (wishes){.frames = wanted.frames};
    if (wanted.screenshot && view->viewport[2] > 0 && view->viewport[3] > 0)
        toy_save_screenshot(own, view);
    if (wanted.save)
        toy_save_scene(own);
    if (wanted.scene)
        toy_open(own, wanted.scene, NULL, NULL);
    if (wanted.dropped)
        toy_take_drop(own, wanted.dropped);
    free(wanted.dropped);
    toy_watch_file(own);
    toy_follow_weather(own);
    if (wanted.views_on > 0) {
        toy_choose_view(own, (own->shown->field_view + wanted.views_on) % (TARN_INK_SHOW_CURL + 2));
        toy_say(own, "showing %s",
                own->shown->running->fluid ? TOY_VIEWS[own->shown->field_view]
                                           : "the scene, which has no fluid to show fields of");
    }
    return !wanted.reset || reset(it, why);
}

/* While the panel shows them, the passes are timed once a second. */
static bool step_and_show(play *it, double elapsed, const tarn_view *view, problem *why)
{
    toy *own = &it->toy;
    tarn_context *context = own->window.context;
    bool is_timed = own->shows_panel && own->wants_timings && glfwGetTime() > own->timed_at + 1 &&
                    !tarn_gpu_profile_start(context);
    bool ok = advance(it, elapsed, why) && screen_draw(own, view, why);
    if (is_timed) {
        own->timing_count = tarn_gpu_profile_stop(context, own->timings, MOST_TIMINGS);
        own->timed_at = glfwGetTime();
    }
    ui_begin_frame();
    if (own->shows_panel)
        toy_draw_panel(own);
    toy_draw_captions(own);
    ui_end_frame();
    glfwSwapBuffers(own->window.handle);
    it->frames++;
    return ok;
}

static void wait_for_next_frame(const toy *it, double began)
{
    double rate =
        it->screen.max_fps > 0 ? it->screen.max_fps : OVER_DISPLAY * it->window.refresh_rate;
    glfwPollEvents();
    for (double left; (left = began + 1 / rate - glfwGetTime()) > 1e-4 && !interrupted;)
        glfwWaitEventsTimeout(left);
}

static bool run(play *it, problem *why)
{
    struct sigaction action = {.sa_handler = note_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);

    toy *own = &it->toy;
    double before = glfwGetTime();
    while (!glfwWindowShouldClose(own->window.handle) && !interrupted && !has_ended(own)) {
        tarn_view view = toy_view(own);
        if (!grant_wishes(it, &view, why))
            return false;
        double now = glfwGetTime();
        bool is_hidden =
            view.viewport[2] < 1 || view.viewport[3] < 1 || window_is_hidden(&own->window);
        bool has_stale_notice = *own->notice && now > own->notice_until;
        if (is_hidden || (own->paused && own->wants.frames == 0 && !has_stale_notice)) {
            glfwWaitEventsTimeout(IDLE_WAIT);
            before = glfwGetTime();
            continue;
        }
        /* A low frame cap is not a stall. */
        tarn_clock *clock = &own->shown->clock;
        clock->catch_up = (int64_t)fmax(
            (double)tarn_clock_make(clock->step).catch_up,
            own->screen.max_fps > 0 ? 1 + 1 / (own->screen.max_fps * clock->step) : 0);
        own->wants.frames -= own->wants.frames > 0;
        if (!step_and_show(it, own->paused ? 0 : now - before, &view, why))
            return false;
        if (!own->paused)
            screen_adapt(own, now - before);
        before = now;
        wait_for_next_frame(own, now);
    }
    /* What the pointer did just before the end still counts. */
    return own->pointer.touch_count == 0 || advance(it, own->shown->clock.step, why);
}

bool command_play(const options *chosen, problem *why)
{
    play *it = calloc(1, sizeof *it);
    if (!it)
        return FAIL_MEMORY(why);
    toy *own = &it->toy;
    own->chosen = chosen;
    bool opened = open_toy(it, why);
    bool ok = opened && run(it, why) && transfers_dump(&it->fields, own->shown->running, -1, why);
    problem later;
    if (opened && chosen->record)
        ok = toy_save_recording(own, ok ? why : &later) && ok;
    if (ok && !chosen->quiet)
        fprintf(stderr, "tarn: %lld frames, %lld steps, %.2f MiB of GPU memory\n",
                (long long)it->frames, (long long)it->steps,
                (double)tarn_context_memory(own->window.context) / (1 << 20));

    exhibit_close(own->shown);
    tarn_gpu_pool_release(&own->screen.pool);
    free(own->wants.dropped);
    free(own->awaited);
    ui_close();
    window_close(&own->window);
    free(it);
    return ok;
}

#else

bool command_play(const options *chosen, problem *why)
{
    (void)chosen;
    return FAIL(why, EXIT_MACHINE,
                "this tarn was built with no window (TARN_WINDOW=OFF); use `tarn render`");
}

#endif
