/* The toy's brush and tools, its picker and its questions, and its ambient mode. */
#include "runtime/effects/drawing/drawing.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/water.h"
#include "toy/player.h"
#include "toy/ui.h"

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
    require(water->left == TARN_WATER_EDGE_PERIODIC && water->right == TARN_WATER_EDGE_PERIODIC);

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

TEST(the_ambient_mode_stirs_slowly_with_few_frames_and_no_controls)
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

GL_TEST_MAIN(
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
    GL_TEST(walls_are_not_lost_unasked), GL_TEST(edits_are_not_lost_unasked),
    GL_TEST(the_ambient_mode_stirs_slowly_with_few_frames_and_no_controls))
