/* The toy's brush and tools, its picker and its questions, its videos, and its quiet mode. */
#include "runtime/effects/drawing.h"
#include "runtime/effects/fluid.h"
#include "runtime/effects/water.h"
#include "runtime/state.h"
#include "toy/player.h"
#include "toy/ui.h"

#define FLOWING "[fluid]\ngrid = 32 16\ndye_grid = 64 32\ndye_fade = 0\nvorticity = 0\n"
#define CHANNEL FLOWING "left = inflow\nleft_velocity = 0.5 0\nright = outflow\n"

static void point(toy_event_type type, int finger, float x, float y)
{
    send((toy_event){.type = type, .finger = finger, .position = {x, y}});
}

static void press_key(unsigned key)
{
    send((toy_event){.type = TOY_KEY, .key = key});
    run_frames(1);
}

static double length_of(const char *field)
{
    grid values = field_of(toy_world(player.toy), field);
    double squares = 0;
    for (int x = 0; x < values.columns; x++)
        squares += pow(at(values, x, 0)[0], 2);
    return sqrt(squares);
}

static double tap_with(const char *key, const char *value)
{
    type("r");
    use_widget(key, value);
    drag(TOY_LEFT, 0.5f, 0.5f, 0.5f, 0.5f);
    return sum_of("fluid.dye");
}

TEST(the_brush_sets_a_strokes_size_force_and_colour)
{
    play(STILL, usual_options());
    use_widget("color", "#00f");
    double small = tap_with("size", "2");
    assert_near(tap_with("size", "4") / small, 4, 0.05);
    assert_above(shown_at(0.5f, 0.5f)[2], shown_at(0.5f, 0.5f)[0] + 0.3);
    tap_with("ember", NULL);
    assert_above(shown_at(0.5f, 0.5f)[0], shown_at(0.5f, 0.5f)[2] + 0.3);
    send((toy_event){.type = TOY_SCROLL, .notches = -2});
    assert_near(toy_brush(player.toy).size, 4 / (1.15 * 1.15), 1e-5);
    use_widget("force", "-1");
    assert_mentions(player.captions[UI_BOTTOM], "brush.force is -1");

    play(FLOWING, usual_options());
    double speeds[2];
    for (int i = 0; i < 2; i++) {
        type("r");
        use_widget("force", i ? "0.2" : "0.1");
        drag(TOY_RIGHT, 0.48f, 0.5f, 0.52f, 0.5f);
        speeds[i] = length_of("fluid.velocity");
    }
    assert_near(speeds[1] / speeds[0], 2, 0.03);
}

TEST(the_brushs_palettes_are_the_librarys)
{
    const char *const *ours =
        tarn_param_find(brush_table(), "palette")->choices + BRUSH_FIRST_PALETTE;
    for (const char *const *name = tarn_palette_names(); *name || *ours; name++, ours++) {
        require(*name && *ours);
        assert_string_equal(*ours, *name);
    }
}

TEST(several_fingers_paint_at_once)
{
    play(STILL, usual_options());
    for (int i = 0; i < 3; i++) {
        point(i ? TOY_MOVE : TOY_PRESS, 0, 0.2f + 0.3f * (float)i, 0.2f);
        point(i ? TOY_MOVE : TOY_PRESS, TOY_MAX_FINGERS - 1, 0.2f + 0.3f * (float)i, 0.8f);
        point(TOY_PRESS, TOY_MAX_FINGERS, 0.5f, 0.5f);
        run_frames(1);
    }
    assert_above(fmin(shown_at(0.65f, 0.2f)[0], shown_at(0.65f, 0.8f)[0]), 0.5);
    assert_below(shown_at(0.5f, 0.5f)[0], 0.02);
}

/* The splats that forty strokes post: how many, and their summed speed. */
static vec2s scribble(bool pauses)
{
    play(STILL, recording());
    type(pauses ? " " : "");
    for (int i = 0; i < 40; i++)
        drag(TOY_LEFT, 0.1f + 0.02f * (float)i, 0.45f, 0.1f + 0.02f * (float)i, 0.5f);
    assert_int_equal(player.lines, pauses ? 3 * 40 : 0);
    player.now += 5;
    type(pauses ? " " : "");
    run_frames(2);
    assert_int_equal(player.lines, 0);
    assert_above(shown_at(0.88f, 0.48f)[0], 0.5);
    const event_queue *events = &toy_world(player.toy)->events;
    vec2s sum = {{(float)events->performed, 0}};
    for (int i = 0; i < events->performed; i++)
        sum.y += ((const splat_section *)events->posted[i])->params.velocity[1];
    return sum;
}

TEST(strokes_made_while_paused_are_all_kept_with_their_speed)
{
    vec2s running = scribble(false);
    vec2s paused = scribble(true);
    assert_near(paused.x, running.x, 0);
    assert_near(paused.y / running.y, 1, 1e-4);
}

TEST(more_paused_strokes_than_a_step_can_take_are_refused_and_the_toy_runs_on)
{
    play(FLOWING "[water]\ngrid = 16 8\n[ink]\n", usual_options());
    type(" ");
    point(TOY_PRESS, 0, 0.5f, 0.5f);
    for (int i = 0; i < 6000; i++) {
        point(TOY_MOVE, 0, i % 2 ? 0.5f : 0.52f, 0.5f);
        run_frames(i % 200 == 0);
    }
    assert_mentions(player.captions[UI_BOTTOM], "no more strokes");
    type(" ");
    run_frames(2);
    assert_above(sum_of("fluid.dye"), 1);
}

static bool is_solid(int column, int row)
{
    return at(field_of(toy_world(player.toy), "fluid.solid"), 32 * row + column, 0)[0] > 0.5;
}

static double speed_at(int column, int row)
{
    return at(field_of(toy_world(player.toy), "fluid.velocity"), 2 * (32 * row + column), 0)[0];
}

static void check_replay(const char *path, const char *field)
{
    struct world *replayed = shipped_world(path, NULL);
    run_world(replayed, settings_of(&replayed->live)->duration);
    assert_below(grid_distance(field_of(toy_world(player.toy), field), field_of(replayed, field)),
                 0);
}

TEST(a_wall_turns_the_flow_until_it_is_erased_and_both_replay)
{
    play(CHANNEL, recording());
    use_widget("wall", NULL);
    drag(TOY_LEFT, 16.5f / 32, 0, 16.5f / 32, 0.47f);
    run_frames(4);
    for (int row = 0; row < 16; row++)
        assert_int_equal(is_solid(16, row), row < 8);
    /* All that comes in passes through the half that is left. */
    double gap = 0;
    for (int row = 8; row < 16; row++)
        gap += speed_at(16, row) / 8;
    assert_near(gap, 1, 0.03);

    use_widget("erase", NULL);
    drag(TOY_LEFT, 16.5f / 32, 0.1f, 16.5f / 32, 0.3f);
    require(is_solid(16, 0) && !is_solid(16, 3) && is_solid(16, 7));
    run_frames(20);
    assert_above(speed_at(16, 3), 0.1);
    save_recording();
    check_replay("played.ini", "fluid.velocity");
    type("r");
    assert_near(sum_of("fluid.solid"), 0, 0);
}

TEST(an_emitter_pours_where_it_is_aimed_until_it_is_erased_and_a_saved_scene_has_it)
{
    play(FLOWING, usual_options());
    use_widget("emitter", NULL);
    use_widget("size", "4");
    drag(TOY_LEFT, 0.3f, 0.5f, 0.1f, 0.5f);
    assert_int_equal(world_drawing(toy_world(player.toy))->nozzle_count, 1);
    double early = sum_of("fluid.dye");
    run_frames(4);
    assert_near(sum_of("fluid.dye") / early, 2, 0.1);
    assert_below(speed_at(9, 8), -0.05);
    use_widget("wall", NULL);
    drag(TOY_LEFT, 0.8f, 0.2f, 0.8f, 0.8f);
    use_panel(NULL, "save as scene", NULL);
    double solid = sum_of("fluid.solid");

    use_widget("erase", NULL);
    drag(TOY_LEFT, 0.3f, 0.4f, 0.3f, 0.6f);
    assert_int_equal(world_drawing(toy_world(player.toy))->nozzle_count, 0);

    /* Saved again, its own events and the new ones have names of their own. */
    for (int i = 0; i < 2; i++) {
        drop(i ? "tarn-002.ini" : "tarn-001.ini");
        run_frames(2);
        assert_int_equal(world_drawing(toy_world(player.toy))->nozzle_count, 1 + i);
        assert_near(sum_of("fluid.solid"), solid, 0);
        use_widget("emitter", NULL);
        drag(TOY_LEFT, 0.5f, 0.2f, 0.5f, 0.2f);
        use_panel(NULL, "save as scene", NULL);
    }
}

TEST(a_spring_fills_the_water_at_its_flow)
{
    struct world *world =
        new_world("[water]\nmodel = shallow\nsize = 2 1\ngrid = 32 16\n[nozzle]\nradius = "
                  "0.2\nflow = 0.01\n[erase]\nat = 0.25\n");
    run_world(world, 0.5);
    assert_near(grid_sum(field_of(world, "water.height")) * 2 / (32 * 16), 0.01 * 0.25, 2e-5);
}

TEST(a_wall_stands_in_a_pool)
{
    play(POOL, usual_options());
    use_widget("wall", NULL);
    use_widget("size", "4");
    double blue = shown_at(0.65f, 0.5f)[2] - shown_at(0.65f, 0.5f)[0];
    drag(TOY_LEFT, 0.65f, 0.4f, 0.65f, 0.6f);
    assert_below(shown_at(0.65f, 0.5f)[2] - shown_at(0.65f, 0.5f)[0], blue - 0.2);
    drag(TOY_RIGHT, 0.65f, 0.4f, 0.65f, 0.6f);
    assert_near(shown_at(0.65f, 0.5f)[2] - shown_at(0.65f, 0.5f)[0], blue, 0.1);
}

static int count_events(const char *kind)
{
    const event_queue *events = &toy_world(player.toy)->events;
    int count = 0;
    for (int i = 0; i < events->posted_count; i++)
        count += strcmp(events->posted[i]->kind->name, kind) == 0;
    return count;
}

TEST(rain_over_a_bottle_is_wiped_by_the_hand_that_carries_it_or_by_a_tool_that_does_not)
{
    play("[bottle]\n[rain]\n" PLAIN_STAGE, recording());
    drag(TOY_LEFT, 0.5f, 0.5f, 0.52f, 0.5f);
    require(count_events("wipe") == 4 && count_events("hold") == 4);
    use_widget("wipe", NULL);
    drag(TOY_LEFT, 0.5f, 0.5f, 0.52f, 0.5f);
    require(count_events("wipe") == 8 && count_events("hold") == 4);
    type("h");
    assert_mentions(player.captions[UI_MIDDLE], "zoom");
    assert_mentions(player.captions[UI_MIDDLE], "cork");
}

TEST(the_panel_sets_periodic_edges_in_pairs)
{
    play(FLOWING "[water]\ngrid = 16 8\n[ink]\n", usual_options());
    const struct scene *live = &toy_world(player.toy)->live;
    const tarn_fluid_params *fluid = section_params(scene_first(live, &FLUID_SECTION));
    const tarn_water_params *water = section_params(scene_first(live, &WATER_SECTION));
    use_panel("fluid", "top", "periodic");
    require(fluid->top == TARN_EDGE_PERIODIC && fluid->bottom == TARN_EDGE_PERIODIC);
    require(fluid->left != TARN_EDGE_PERIODIC);
    use_panel("fluid", "bottom", "wall");
    require(fluid->top == TARN_EDGE_WALL && fluid->bottom == TARN_EDGE_WALL);
    use_panel("water", "model", "shallow");
    use_panel("water", "left", "periodic");
    require(water->left == TARN_WATER_PERIODIC && water->right == TARN_WATER_PERIODIC);

    /* It has a camera, which the ink hides. */
    type("h");
    require(!strstr(player.captions[UI_MIDDLE], "zoom") &&
            !strstr(player.captions[UI_MIDDLE], "orbit"));
}

TEST(the_picker_has_a_picture_of_each_shipped_scene_and_a_notice_shows_while_one_opens)
{
    char shipped[512];
    scene_list_shipped(shipped, sizeof shipped);
    int count = 2; /* "a, b or c" */
    for (const char *at = shipped; (at = strchr(at, ',')); at++)
        count++;
    for (const toy_listing *scene = TOY_SCENES; scene->name; scene++)
        assert_mentions(shipped, scene->name);

    play(STILL, usual_options());
    type("o");
    assert_int_equal(player.pictures, count);
    press_key(TOY_KEY_LEFT);
    send((toy_event){.type = TOY_KEY, .key = TOY_KEY_ENTER});
    run_frames(1);
    assert_string_equal(player.captions[UI_BOTTOM], "opening leapfrog");
    assert_string_equal(player.title, "scene");
    require(player.frame.drew && player.pictures == 0);

    write_text("other.ini", STILL);
    drop("other.ini");
    assert_string_equal(player.title, "other");
}

TEST(walls_are_not_lost_unasked)
{
    toy_options options = usual_options();
    options.guards_edits = true;
    play(FLOWING, options);
    use_widget("wall", NULL);
    drag(TOY_LEFT, 0.5f, 0.2f, 0.5f, 0.8f);
    type("q");
    assert_mentions(toy_question(player.toy), "before quitting");
}

TEST(edits_are_not_lost_unasked)
{
    toy_options options = usual_options();
    options.guards_edits = true;
    play(STILL, options);
    write_text("other.ini", STILL);
    use_panel("fluid", "viscosity", "0.25");
    type("q");
    assert_mentions(player.captions[UI_MIDDLE], "before quitting");
    press_key(TOY_KEY_ESCAPE);
    drop("other.ini");
    use_widget("cancel (escape)", NULL);
    write_text("scene.ini", STILL "vorticity = 1\n");
    run_until_open();
    require(toy_question(player.toy));
    press_key(TOY_KEY_ESCAPE);
    run_frames(3);
    require(!player.frame.is_done && !toy_question(player.toy) && !file_exists("tarn-001.ini"));
    assert_string_equal(player.title, "scene");

    drop("other.ini");
    type("s");
    run_until_open();
    assert_string_equal(player.title, "other");
    assert_mentions(read_text("tarn-001.ini"), "\nviscosity = 0.25\n");
    use_panel("fluid", "viscosity", "0.5");
    drop("scene.ini");
    type("d");
    assert_string_equal(player.captions[UI_BOTTOM], "opening scene.ini");
    run_until_open();
    assert_string_equal(player.title, "scene");

    use_panel("fluid", "viscosity", "0.5");
    for (int closes = 1; closes <= 2; closes++) {
        send((toy_event){.type = TOY_CLOSE});
        run_frames(1);
        assert_int_equal(player.frame.is_done, closes == 2);
    }
    require(!file_exists("tarn-002.ini"));
}

/* Its background's green is the time, in seconds. */
#define CLOCK                                                                                   \
    STILL "[key a]\nink.background_color = 0.2 0 0.9\n[key b]\nat = 2\nink.background_color = " \
          "0.2 1 0.9\n"

static double time_in(const image *frame)
{
    return 2 * frame->pixels[image_area(frame) - 1][1] / 255.0;
}

static void check_video(const played_video *video, const char *path, int frames, double end)
{
    for (int i = 0; i < 100 && !file_exists(path); i++)
        run_frames(1);
    require(file_exists(path));
    assert_string_equal(video->path, path);
    assert_between(video->count, frames - 1, frames + 1);
    for (int i = 0; i < video->count; i++)
        assert_near(time_in(&video->frames[i]), end - (video->count - 1.0 - i) / CLIP_FPS, 0.05);
}

TEST(a_clip_has_the_last_seconds_and_a_film_starts_at_any_time)
{
    toy_options options = usual_options();
    options.clip_seconds = 0.5;
    play(CLOCK, options);
    use_widget("color", "#f00");
    use_widget("size", "4");
    drag(TOY_LEFT, 0.25f, 0.75f, 0.25f, 0.75f);
    run_frames(54);
    type(" ");
    run_frames(30);
    type("c");
    check_video(&player.videos[0], "tarn-001.mp4", 15, 1);
    const image *last = &player.videos[0].frames[14];
    require(last->width == PLAYER_WIDTH && last->height == PLAYER_HEIGHT);
    for (int channel = 0; channel < 3; channel++)
        assert_near(last->pixels[11 * PLAYER_WIDTH + 24][channel] / 255.0,
                    shown_at(0.25f, 0.76f)[channel], 0.03);

    /* It outlasts the ring, and has a clip and a resize in the middle. */
    type(" m");
    assert_mentions(player.captions[UI_CORNER], "filming");
    run_frames(20);
    type("c");
    send((toy_event){.type = TOY_RESIZE, .size = {PLAYER_WIDTH / 2, PLAYER_HEIGHT}});
    run_frames(26);
    type("m");
    check_video(&player.videos[1], "tarn-002.mp4", 24, 1.78);
    check_video(&player.videos[2], "tarn-003.mp4", 15, 1.33);
}

TEST(a_film_keeps_time_in_slow_frames_is_ended_with_the_toy_and_shows_a_failure)
{
    play(CLOCK, usual_options());
    type("c");
    assert_mentions(player.captions[UI_TOP], "--clip");
    type("m");
    for (int i = 0; i < 9; i++) {
        player.now += 0.2 - 1.0 / 60;
        run_frames(1);
    }
    run_frames(1);
    assert_mentions(player.captions[UI_TOP], "the disk is full");
    require(!file_exists("tarn-001.mp4"));

    type("m");
    run_frames(20);
    problem why;
    require(toy_save_recording(player.toy, &why) && file_exists("tarn-001.mp4"));
    assert_between(player.videos[1].count, 9, 11);
}

TEST(the_quiet_mode_stirs_slowly_with_few_frames_and_no_controls)
{
    toy_options options = usual_options();
    options.is_ambient = true;
    play(FLOWING, options);
    drag(TOY_LEFT, 0.02f, 0.05f, 0.02f, 0.1f);
    type("ph ");
    for (double end = player.now + 3; player.now < end - 1e-6; run_frames(1))
        player.now = player.frame.wake_at - 1.0 / 60;
    assert_near(player.frame.wake_at - player.now, 0.05, 1e-9);
    assert_near(world_time(toy_world(player.toy)), 1, 0.06);
    assert_above(sum_of("fluid.dye"), 10);
    assert_below(shown_at(0.02f, 0.07f)[0] + shown_at(0.02f, 0.07f)[2], 0.02);
    require(player.frame.hides_cursor && !player.shows_bar && !*player.captions[UI_BOTTOM] &&
            !*player.captions[UI_MIDDLE]);

    type("z");
    point(TOY_MOVE, 0, 0.5f, 0.5f);
    run_frames(1);
    require(!player.frame.hides_cursor && player.shows_bar);
    assert_below(player.frame.wake_at - player.now, 1.0 / 60);
    player.now += 5;
    run_frames(1);
    require(!player.shows_bar);
    type("z");
    press_key(TOY_KEY_ESCAPE);
    require(player.frame.is_done);
}

TEST(a_kept_moment_comes_back_with_its_walls_and_its_rain_even_after_a_reset)
{
    play(FLOWING, usual_options());
    type("b");
    assert_mentions(player.captions[UI_BOTTOM], "k keeps one");
    use_widget("emitter", NULL);
    drag(TOY_LEFT, 0.3f, 0.5f, 0.5f, 0.5f);
    use_widget("wall", NULL);
    drag(TOY_LEFT, 0.5f, 0.2f, 0.5f, 0.8f);
    type("k");
    run_frames(5);
    grid later = field_of(toy_world(player.toy), "fluid.dye");
    double solid = sum_of("fluid.solid");

    type("rw");
    drag(TOY_LEFT, 0.8f, 0.2f, 0.7f, 0.8f);
    type("b");
    run_frames(5);
    require(!world_rain(toy_world(player.toy)));
    assert_below(grid_distance(later, field_of(toy_world(player.toy), "fluid.dye")), 0);
    use_panel(NULL, "save as scene", NULL);
    struct world *saved = shipped_world("tarn-001.ini", NULL);
    run_world(saved, 1.0 / 60);
    assert_near(grid_sum(field_of(saved, "fluid.solid")), solid, 0);
}

TEST(a_recording_that_starts_at_any_time_replays_from_its_state)
{
    play(POOL, usual_options());
    use_widget("crate", NULL);
    drag(TOY_LEFT, 0.35f, 0.5f, 0.35f, 0.5f);
    use_panel("fluid", "viscosity", "0.001");
    use_widget("hand", NULL);
    run_frames(15);
    type("e");
    assert_mentions(player.captions[UI_CORNER], "recording");
    drag(TOY_LEFT, 0.35f, 0.5f, 0.4f, 0.4f);
    drag(TOY_LEFT, 0.65f, 0.6f, 0.6f, 0.4f);
    type("w");
    assert_mentions(player.captions[UI_BOTTOM], "cannot change");
    grid height = field_of(toy_world(player.toy), "water.height");
    type("r");
    assert_mentions(player.captions[UI_BOTTOM],
                    "tarn render tarn-001.ini --load-state tarn-001.state");
    assert_mentions(read_text("tarn-001.ini"), "target = \"played ");

    struct world *replayed = shipped_world("tarn-001.ini", NULL);
    problem why;
    require(world_load_state_file(replayed, "tarn-001.state", &why));
    assert_above(world_time(replayed), 0.3);
    require(world_show_time(replayed, settings_of(&replayed->live)->duration, &why));
    assert_below(grid_distance(height, field_of(replayed, "water.height")), 0);
}

TEST(motion_is_even_at_a_frame_rate_that_is_not_the_steps)
{
    play(CLOCK, usual_options());
    for (int i = 1; i <= 30; i++) {
        player.now += 1.0 / 24 - 1.0 / 60;
        run_frames(1);
        const struct world *world = toy_world(player.toy);
        assert_near(world_time(world) - world->lag, i / 24.0, 1e-5);
    }
}

GL_TEST_MAIN(
    GL_TEST(a_kept_moment_comes_back_with_its_walls_and_its_rain_even_after_a_reset),
    GL_TEST(a_recording_that_starts_at_any_time_replays_from_its_state),
    GL_TEST(motion_is_even_at_a_frame_rate_that_is_not_the_steps),

    GL_TEST(the_brush_sets_a_strokes_size_force_and_colour),
    GL_TEST(the_brushs_palettes_are_the_librarys), GL_TEST(several_fingers_paint_at_once),
    GL_TEST(strokes_made_while_paused_are_all_kept_with_their_speed),
    GL_TEST(more_paused_strokes_than_a_step_can_take_are_refused_and_the_toy_runs_on),
    GL_TEST(a_wall_turns_the_flow_until_it_is_erased_and_both_replay),
    GL_TEST(an_emitter_pours_where_it_is_aimed_until_it_is_erased_and_a_saved_scene_has_it),
    GL_TEST(a_spring_fills_the_water_at_its_flow), GL_TEST(a_wall_stands_in_a_pool),
    GL_TEST(rain_over_a_bottle_is_wiped_by_the_hand_that_carries_it_or_by_a_tool_that_does_not),
    GL_TEST(the_panel_sets_periodic_edges_in_pairs),
    GL_TEST(the_picker_has_a_picture_of_each_shipped_scene_and_a_notice_shows_while_one_opens),
    GL_TEST(edits_are_not_lost_unasked), GL_TEST(walls_are_not_lost_unasked),
    GL_TEST(a_clip_has_the_last_seconds_and_a_film_starts_at_any_time),
    GL_TEST(a_film_keeps_time_in_slow_frames_is_ended_with_the_toy_and_shows_a_failure),
    GL_TEST(the_quiet_mode_stirs_slowly_with_few_frames_and_no_controls))
