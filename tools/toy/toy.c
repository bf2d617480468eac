/* The toy's start, and its frame. */
#include "toy/captions.h"
#include "toy/controls.h"
#include "toy/drawing.h"
#include "toy/edits.h"
#include "toy/hand.h"
#include "toy/moment.h"
#include "toy/open.h"
#include "toy/quality.h"
#include "toy/recording.h"
#include "toy/save.h"

#include <stdlib.h>

#define IDLE_WAIT 0.25    /* seconds between looks at the scene's file, while nothing moves */
#define JITTER 0.1        /* of a step: a frame as near as this to whole steps counts as them */
#define PHASE_CREEP 0.02  /* of a step, in a frame */
#define OVER_DISPLAY 1.25 /* the frame cap where vsync does not hold it, in refresh rates */
#define NOTICE_SECONDS 6.0
#define AMBIENT_SPEED (1.0 / 3) /* of the ambient mode's time */
#define WRITING_SECONDS 0.008   /* of each frame, at least, for a video that is behind */
#define AUTOPLAY_DELAY 6.0      /* seconds without input before a shipped scene plays by itself */
#define AUTOPLAY_TURN 7.0       /* between one of its gestures and the next */

struct toy *toy_start(const toy_options *options, const toy_host *host, struct toy_scene *first,
                      problem *why)
{
    struct toy *toy = calloc(1, sizeof *toy);
    if (!toy) {
        toy_scene_close(first);
        problem_set_out_of_memory(why);
        return NULL;
    }
    toy->options = *options;
    toy->host = *host;
    toy->view = tarn_view_defaults();
    toy->view.framebuffer = host->framebuffer;
    toy->last_frame = NAN;
    toy->brush = brush_defaults();
    clip_create(&toy->clip, host->context, host->video, options->clip_seconds);
    if (screen_create(&toy->screen, host->context, options, why) && toy_show(toy, first, why) &&
        host->prepare_world(host->user, first->world, why)) {
        if (options->is_ambient)
            toy_set_ambient(toy, true);
        else if (!options->is_scripted)
            toy_wake_bar(toy);
        return toy;
    }
    toy->shown = first;
    toy_destroy(toy);
    return NULL;
}

void toy_destroy(struct toy *toy)
{
    if (!toy)
        return;
    toy_cancel_opening(toy);
    toy_scene_close(toy->shown);
    screen_destroy(&toy->screen);
    clip_destroy(&toy->clip);
    tarn_gpu_pool_release(&toy->thumbnail_pool);
    free(toy->commands.dropped);
    free(toy->awaited);
    free(toy->take.start.bytes);
    free(toy);
}

struct world *toy_world(struct toy *toy)
{
    return toy->shown->world;
}

toy_totals toy_get_totals(const struct toy *toy)
{
    return toy->totals;
}

static bool is_out_of_time(const struct toy *toy)
{
    const struct world *world = toy->shown->world;
    return toy->options.time >= 0 && world->steps >= world_steps_in(world, toy->options.time);
}

static bool is_visible(const struct toy *toy)
{
    return toy->view.viewport[2] > 0 && toy->view.viewport[3] > 0;
}

static bool autoplay(struct toy *toy, problem *why)
{
    struct world *world = toy->shown->world;
    bool plays = toy->shown->is_shipped && !toy->options.is_scripted && !toy->options.no_autoplay;
    double alone = toy->is_ambient
                       ? world_time(world)
                       : (double)(world->steps - toy->last_input) * world->step - AUTOPLAY_DELAY;
    bool ok = true;
    EACH_PRESENT_EFFECT (effect, world) {
        if (ok && alone >= 0 && (plays || toy->is_ambient) && effect->type->autoplay)
            ok = effect->type->autoplay(effect, (int)fmod(alone / AUTOPLAY_TURN, 1e6),
                                        (float)fmod(alone, AUTOPLAY_TURN), why);
    }
    return ok;
}

static bool has_posted_events(const struct world *world)
{
    return world->events.posted_count > world->events.performed;
}

static double speed_of(const struct toy *toy)
{
    return toy->is_ambient ? AMBIENT_SPEED : 1;
}

static bool step(struct toy *toy, problem *why)
{
    struct world *world = toy->shown->world;
    if (toy_has_gestures(toy) || toy_is_orbiting(toy) || has_posted_events(world))
        toy->last_input = world->steps;
    toy->totals.steps++;
    struct toy_drawing *drawing = &toy->shown->drawing;
    int drawn = drawing->count;
    bool ok = toy_post_gestures(toy, why) && drawing_note_events(drawing, &world->events, why);
    toy->shown->has_edits |= drawing->count > drawn;
    return ok && autoplay(toy, why) && world_step(world, why);
}

static bool advance(struct toy *toy, double elapsed, problem *why)
{
    /* A low frame cap is not a stall. */
    tarn_clock *clock = &toy->shown->clock;
    double max_fps = toy->screen.max_fps;
    clock->catch_up = (int64_t)fmax((double)tarn_clock_make(clock->step).catch_up,
                                    max_fps > 0 ? 1 + 1 / (max_fps * clock->step) : 0);
    /* While frames fall on steps, they creep toward showing the newest state. */
    double steps = elapsed / clock->step;
    if (steps > 0.5 && fabs(steps - round(steps)) < JITTER)
        elapsed = (round(steps) + fmin(LATEST_PHASE - tarn_clock_fraction(clock), PHASE_CREEP)) *
                  clock->step;

    bool ok = true;
    for (int due = tarn_clock_advance(clock, elapsed); due > 0 && ok && !is_out_of_time(toy); due--)
        ok = step(toy, why);
    return ok && world_interpolate(toy->shown->world, tarn_clock_fraction(clock), why);
}

static bool reset(struct toy *toy, problem *why)
{
    if (toy->take.is_running)
        toy_toggle_take(toy);
    if (toy->take.is_running) /* it could not be saved */
        return true;
    toy_drop_gestures(toy);
    toy->last_input = 0;
    toy->shown->drawing.first = toy->shown->drawing.count;
    return world_reset(toy->shown->world, why) &&
           toy->host.prepare_world(toy->host.user, toy->shown->world, why);
}

/* Reading a file may take a while, so a frame says so first. */
static void open_scenes(struct toy *toy, const toy_commands *commands)
{
    const char *name = commands->dropped ? commands->dropped : commands->scene;
    if (name && !commands->is_announced) {
        toy->commands.scene = commands->scene;
        toy->commands.dropped = commands->dropped;
        toy->commands.is_announced = true;
        toy_announce(toy, name);
        return;
    }
    if (commands->scene)
        toy_open(toy, commands->scene, NULL);
    if (commands->dropped)
        toy_open_dropped(toy, commands->dropped);
    free(commands->dropped);
    toy_continue_opening(toy);
    toy_reload_if_saved(toy);
}

static bool process_commands(struct toy *toy, problem *why)
{
    toy_commands commands = toy->commands;
    toy->commands = (toy_commands){.film = commands.film}; /* which waits for a picture */
    if (commands.screenshot && is_visible(toy))
        toy_save_screenshot(toy);
    if (commands.save)
        toy_save_scene(toy);
    if (commands.clip)
        toy_save_clip(toy);
    if (commands.quit && toy_may_leave(toy, ASKS_TO_QUIT))
        toy->is_done = true;
    open_scenes(toy, &commands);
    toy_update_overlay(toy);
    if (commands.keep)
        toy_keep_moment(toy);
    if (commands.save_moment)
        toy_save_moment(toy);
    if (commands.go_back)
        toy_return_to_moment(toy);
    if (commands.record)
        toy_toggle_take(toy);
    if (commands.next_views > 0)
        toy_set_view(toy, toy->shown->view + commands.next_views);
    return !commands.reset || reset(toy, why);
}

/* A failure is shown, and the toy goes on with no clip. */
static void keep_picture(struct toy *toy, double elapsed)
{
    problem why;
    if (!clip_add(&toy->clip, &toy->screen.picture, &toy->view.viewport[2], elapsed, &why))
        toy_show_error(toy, &why);
    else if (toy->commands.film)
        toy_toggle_film(toy);
    toy->commands.film = false;
}

/* While the panel shows them, the passes are timed once a second. */
static bool step_and_draw(struct toy *toy, double elapsed, problem *why)
{
    tarn_context *context = toy->host.context;
    bool is_timed = toy->shows_panel && toy->wants_timings && toy->now > toy->timed_at + 1 &&
                    !tarn_gpu_profile_start(context);
    toy->screen.keeps_picture = toy->commands.film || clip_is_filming(&toy->clip) ||
                                (clip_wants_frames(&toy->clip) && !toy->is_ambient);
    bool ok = advance(toy, speed_of(toy) * elapsed, why) &&
              screen_draw(&toy->screen, toy->shown->world, &toy->view, why);
    if (ok && toy->screen.keeps_picture)
        keep_picture(toy, elapsed);
    if (is_timed) {
        toy->timing_count = tarn_gpu_profile_stop(context, toy->timings, MAX_TIMINGS);
        toy->timed_at = toy->now;
    }
    return ok;
}

static void draw_controls(struct toy *toy)
{
    bool is_hidden = toy->is_ambient && !toy->asking;
    toy->notice_until = fmin(toy->notice_until, toy->now + NOTICE_SECONDS);
    if (toy->now >= toy->notice_until || is_hidden)
        *toy->notice = '\0';
    if (toy->host.controls && !is_hidden)
        toy->host.controls->draw(toy);
}

/* With nothing moving, time still passes for the timeline and the autoplay. These steps cost almost
 * nothing, and the first that moves something ends them. */
static bool catch_up_at_rest(struct toy *toy, problem *why)
{
    struct world *world = toy->shown->world;
    tarn_clock *clock = &toy->shown->clock;
    clock->catch_up = (int64_t)ceil(2 * IDLE_WAIT / clock->step);
    bool ok = true;
    for (int due = tarn_clock_advance(clock, speed_of(toy) * (toy->now - toy->last_frame));
         due > 0 && ok && world_is_still(world) && !is_out_of_time(toy); due--)
        ok = step(toy, why);
    toy->last_frame = toy->now;
    return ok;
}

static bool is_live(const struct toy *toy)
{
    return is_visible(toy) && !toy->is_done && !is_out_of_time(toy);
}

/* A notice fades out, or while paused goes at once. */
static bool needs_frame(const struct toy *toy)
{
    bool has_notice = *toy->notice != '\0';
    if (toy->frames_wanted > 0 || (has_notice && toy->now > toy->notice_until))
        return true;
    return !toy->is_paused &&
           (has_notice || clip_is_filming(&toy->clip) || toy_has_gestures(toy) ||
            has_posted_events(toy->shown->world) || !world_is_still(toy->shown->world));
}

static bool is_saving_video(const struct toy *toy)
{
    return clip_is_busy(&toy->clip) && !clip_is_filming(&toy->clip);
}

bool toy_frame(struct toy *toy, double now, frame_result *result, problem *why)
{
    toy->now = now;
    if (toy->is_resting && !toy->is_paused && !catch_up_at_rest(toy, why))
        return false;
    if (!process_commands(toy, why) || (toy->is_paused && !toy_keep_strokes(toy, why)))
        return false;
    toy_update_bar(toy);
    bool draws = is_live(toy) && needs_frame(toy);
    double elapsed = toy->is_paused || isnan(toy->last_frame) ? 0 : now - toy->last_frame;
    toy->is_resting = is_live(toy) && !draws && !toy->is_paused;
    /* The first frame at rest leaves its time for the next to catch up. */
    toy->last_frame = draws ? now : toy->is_resting ? now - elapsed : NAN;
    if (draws) {
        toy->frames_wanted -= toy->frames_wanted > 0;
        if (!step_and_draw(toy, elapsed, why))
            return false;
        draw_controls(toy);
        toy->totals.frames++;
    }
    if (draws && elapsed > 0 && !*toy->arrival.title)
        screen_adapt(&toy->screen, now, elapsed, toy->host.refresh_rate);
    toy_fit_quality(toy);
    toy_write_videos(toy, draws ? fmax(WRITING_SECONDS, toy->screen.frame_seconds / 2) : IDLE_WAIT);

    double rate =
        toy->screen.max_fps > 0 ? toy->screen.max_fps : OVER_DISPLAY * toy->host.refresh_rate;
    *result =
        (frame_result){.drew = draws,
                       .hides_cursor = toy->is_ambient && !toy->asking,
                       .is_done = toy->is_done || is_out_of_time(toy),
                       .wake_at = now + (draws || is_saving_video(toy) ? 1 / rate : IDLE_WAIT),
                       .is_idle = !draws};
    return true;
}

bool toy_finish(struct toy *toy, problem *why)
{
    bool has_unseen = has_posted_events(toy->shown->world);
    for (int i = 0; i < TOY_MAX_FINGERS; i++)
        has_unseen = has_unseen || toy->fingers[i].pointer.touch_count > 0;
    return (!has_unseen || is_out_of_time(toy) || step(toy, why)) &&
           world_interpolate(toy->shown->world, 1, why);
}
