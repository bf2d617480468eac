/* The toy, driven through its start, frame and event functions. */
#include "runtime/effects/bottle/bottle.h"
#include "runtime/effects/floats/floats.h"
#include "runtime/view.h"
#include "scene/environment.h"
#include "scene/save.h"
#include "toy/player.h"
#include "toy/ui.h"

static void write_green_picture(const char *path)
{
    uint8_t pixels[4][4] = {{0, 192, 0, 255}, {0, 192, 0, 255}, {0, 192, 0, 255}, {0, 192, 0, 255}};
    problem why;
    require(image_save(path, &(image){.width = 2, .height = 2, .pixels = pixels}, NULL, &why));
}

TEST(a_left_drag_leaves_dye_along_its_path_until_a_reset)
{
    play(STILL, usual_options());
    assert_mentions(player.captions[UI_BOTTOM], "left drag adds dye");
    drag(TOY_RIGHT, 0.1f, 0.25f, 0.9f, 0.25f);
    drag(TOY_LEFT, 0.1f, 0.75f, 0.6f, 0.75f);
    for (int i = 0; i < 3; i++)
        assert_above(shown_at(0.15f + 0.2f * (float)i, 0.75f)[0], 0.5);
    assert_below(shown_at(0.4f, 0.25f)[0] + shown_at(0.9f, 0.75f)[0], 0.05);
    type("r");
    assert_below(shown_at(0.35f, 0.75f)[0], 0.002);
}

TEST(taps_within_one_frame_or_a_pause_all_count)
{
    play(STILL, usual_options());
    type(" ");
    for (int i = 0; i < 3; i++) {
        send((toy_event){.type = TOY_PRESS, .position = {0.2f + 0.3f * (float)i, 0.5f}});
        send((toy_event){.type = TOY_RELEASE});
    }
    type(" ");
    run_frames(1);
    for (int i = 0; i < 3; i++)
        assert_above(shown_at(0.2f + 0.3f * (float)i, 0.5f)[0], 0.5);
    assert_below(shown_at(0.35f, 0.5f)[0], 0.2);
}

TEST(a_recording_replays_to_the_same_bytes_and_the_same_picture)
{
    static const char *const CASES[][4] = {
        {POOL "[key]\nat = 1\nwater.sun_strength = 3\n[key first]\nwater.sun_strength = 1\n",
         "water.height", "[grab ", "[drop "},
        {"[bottle]\n" PLAIN_STAGE, "bottle.plane", "[hold ", "target = \"bottle\""},
        {"[sph]\nspacing = 0.2\n[block]\nmax = 2 0.4 1\n" PLAIN_STAGE, "sph.position", "[push ",
         "[hold "},
        {"[rain]\nsoak_time = 2\nstreet = no\n", "rain.glass", "[wipe ", "[wipe "},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        play(CASES[i][0], recording());
        drag(TOY_RIGHT, 0.5f, 0.5f, 0.6f, 0.55f);
        drag(TOY_LEFT, 0.5f, 0.5f, 0.7f, 0.6f);
        drag(TOY_MIDDLE, 0.5f, 0.5f, 0.6f, 0.55f);
        const char *text = save_recording();
        assert_mentions(text, CASES[i][2]);
        assert_mentions(text, CASES[i][3]);

        struct world *live = toy_world(player.toy);
        struct world *replayed = shipped_world("played.ini", NULL);
        run_world(replayed, settings_of(&replayed->live)->duration);
        assert_int_equal(replayed->steps, 12);
        assert_below(grid_distance(field_of(live, CASES[i][1]), field_of(replayed, CASES[i][1])),
                     0);
        assert_below(grid_distance(picture_of(live, PLAYER_WIDTH, PLAYER_HEIGHT),
                                   picture_of(replayed, PLAYER_WIDTH, PLAYER_HEIGHT)),
                     0);
    }
}

static void use_tool(const char *name, float x, float y)
{
    use_widget(name, NULL);
    assert_mentions(player.captions[UI_BOTTOM], name);
    drag(TOY_LEFT, x, y, x + 0.1f, y + 0.1f);
}

/* Where a point of the world is in the window. */
static vec2s on_screen(vec3s point)
{
    tarn_view view = tarn_view_defaults();
    view.viewport[2] = PLAYER_WIDTH;
    view.viewport[3] = PLAYER_HEIGHT;
    world_aim(toy_world(player.toy), &view);
    vec4s clip = glms_mat4_mulv(tarn_view_to_clip(&view), glms_vec4(point, 1));
    return (vec2s){{0.5f + 0.5f * clip.x / clip.w, 0.5f + 0.5f * clip.y / clip.w}};
}

static double volume_in(struct world *world, int bottle)
{
    tarn_parcel contents = tarn_parcel_defaults();
    assert_ok(
        tarn_bottle_get_contents(world_effect(world, &BOTTLE_SECTION)->objects[bottle], &contents));
    return contents.volume;
}

/* Of four steps each. */
static void run_slow_frames(int count)
{
    for (int i = 0; i < count; i++) {
        player.now += 3.0 / 60;
        run_frames(1);
    }
}

TEST(a_click_pulls_a_cork_and_a_drag_decants_into_a_bowl_and_both_replay)
{
    play("[bottle jug]\nshape = flask\nfill = 0.7\n[bottle bowl]\nshape = bowl\nopen = yes\nfill = "
         "0\n"
         "radius = 0.08\nposition = 0.22 0 -0.1\n" PLAIN_STAGE,
         recording());
    struct world *live = toy_world(player.toy);
    struct effect *bottles = world_effect(live, &BOTTLE_SECTION);
    vec2s cork = on_screen(point3(0, 0.132f, 0));
    for (int is_open = 1; is_open >= 0; is_open--) {
        drag(TOY_LEFT, cork.x, cork.y, cork.x, cork.y);
        assert_int_equal(bottle_is_open(bottles, bottles->section), is_open);
    }

    double before = volume_in(live, 0);
    vec2s from = on_screen(point3(0, 0.04f, 0));
    vec2s to = on_screen(point3(0.19f, 0.12f, -0.1f));
    type("t");
    send((toy_event){.type = TOY_PRESS, .button = TOY_LEFT, .position = {from.x, from.y}});
    for (int i = 4; i <= 8; i++) { /* it has left the jug before the first frame */
        vec2s point = glms_vec2_lerp(from, to, (float)i / 8);
        send((toy_event){.type = TOY_MOVE, .position = {point.x, point.y}});
        run_slow_frames(1);
    }
    run_slow_frames(94);
    send((toy_event){.type = TOY_RELEASE, .button = TOY_LEFT});
    run_slow_frames(15);
    assert_above(volume_in(live, 1) / before, 0.5);
    assert_above((volume_in(live, 0) + volume_in(live, 1)) / before, 0.95);

    assert_mentions(save_recording(), "[cork ");
    struct world *replayed = shipped_world("played.ini", NULL);
    run_world(replayed, settings_of(&replayed->live)->duration);
    assert_true(volume_in(replayed, 1) == volume_in(live, 1));
    assert_below(grid_distance(picture_of(live, PLAYER_WIDTH, PLAYER_HEIGHT),
                               picture_of(replayed, PLAYER_WIDTH, PLAYER_HEIGHT)),
                 0);
}

TEST(the_waters_tools_and_a_dropped_height_map_act_and_replay)
{
    play(LAKE, recording());
    struct world *live = toy_world(player.toy);
    run_frames(3);
    drag(TOY_LEFT, 0.5f, 0.5f, 0.7f, 0.5f);
    assert_above(float_body(live, 0).velocity[0], 0.05);
    static const struct {
        const char *tool;
        double least, most; /* of the change in the bed's sum */
    } SPADES[] = {{"dig", -0.8, -0.2}, {"heap", 0.2, 0.8}, {"dam", 10, 60}};
    for (int i = 0; i < COUNT_OF(SPADES); i++) {
        double before = sum_of("water.bed");
        use_tool(SPADES[i].tool, 0.4f, 0.2f);
        assert_between(sum_of("water.bed") - before, SPADES[i].least, SPADES[i].most);
    }
    write_green_picture("green.png");
    drop("green.png");
    assert_near(sum_of("water.bed") / (48 * 36), 2.5 * (2 * 64 / 255.0 - 1), 1e-3);
    use_tool("pour", 0.45f, 0.5f);
    assert_above(sum_of("water.height"), 0.02);
    use_tool("stone", 0.4f, 0.7f);
    use_tool("crate", 0.5f, 0.2f);
    type("tt");
    assert_mentions(player.captions[UI_BOTTOM], "hand");
    drag(TOY_LEFT, 0.5f, 0.2f, 0.6f, 0.2f);
    assert_above(float_body(live, 2).velocity[0], 1);

    save_recording();
    struct world *replayed = shipped_world("played.ini", NULL);
    run_world(replayed, settings_of(&replayed->live)->duration);
    assert_below(grid_distance(field_of(live, "water.height"), field_of(replayed, "water.height")),
                 0);
    assert_below(grid_distance(picture_of(live, PLAYER_WIDTH, PLAYER_HEIGHT),
                               picture_of(replayed, PLAYER_WIDTH, PLAYER_HEIGHT)),
                 0);
}

TEST(a_recording_is_saved_though_its_picture_was_renamed_or_its_name_was_taken)
{
    enter_new_folder();
    write_green_picture("green.png");
    write_text("scene.ini", STILL "picture = green.png\n");
    start_toy("scene.ini", NULL, recording(), 60);
    drag(TOY_LEFT, 0.2f, 0.5f, 0.8f, 0.5f);
    type("1");
    run_until_open();
    assert_mentions(player.captions[UI_BOTTOM], "cannot change");
    require(rename("green.png", "moved.png") == 0);
    write_text("played.ini", "precious");
    assert_string_equal(save_recording(), "precious");
    assert_mentions(read_text("tarn-001.ini"), "picture = \"green.png\"");
    assert_mentions(read_text("tarn-001.ini"), "[splat ");
}

TEST(nothing_that_is_played_changes_the_loaded_scene)
{
    problem why;
    play(POOL "[key]\nat = 1\nwater.foam = 0.5\n", usual_options());
    const struct scene *loaded = toy_world(player.toy)->live.origin;
    require(scene_save(loaded, NULL, 0, "before.ini", &why));
    drag(TOY_LEFT, 0.3f, 0.5f, 0.4f, 0.5f);
    drag(TOY_MIDDLE, 0.5f, 0.5f, 0.6f, 0.55f);
    type("w+");
    use_panel("fluid", "syrup", NULL);
    use_panel("environment", "sun_strength", "3");
    use_panel(NULL, "save as scene", NULL);
    require(scene_save(loaded, NULL, 0, "after.ini", &why));
    assert_string_equal(read_text("after.ini"), read_text("before.ini"));

    const char *saved = read_text("tarn-001.ini");
    static const char *const LINES[] = {"\nviscosity = 0.004\n", "\nsun_strength = 3\n",
                                        "\nzoom = 1.12\n",       "\nyaw = -28",
                                        "\npitch = 53",          "\n[rain]\n"};
    for (int i = 0; i < COUNT_OF(LINES); i++)
        assert_mentions(saved, LINES[i]);
    tarn_water_params water = tarn_water_defaults();
    assert_ok(tarn_water_get_params(world_water(toy_world(player.toy)), &water));
    assert_near(water.sun_strength, 3, 0);
}

TEST(in_the_panel_a_default_follows_its_key_and_a_wrong_value_changes_nothing)
{
    play("[bottle]\n" PLAIN_STAGE, usual_options());
    tarn_bottle_params params = tarn_bottle_defaults();
    const tarn_bottle *bottle = world_object(toy_world(player.toy), &BOTTLE_SECTION);
    use_panel("bottle", "rim_color", "#00f");
    use_panel("bottle", "body_color", "#f00");
    use_panel("bottle", "fill", "-1");
    assert_mentions(player.captions[UI_BOTTOM], "bottle.fill is -1");
    assert_ok(tarn_bottle_get_params(bottle, &params));
    assert_near(params.top_color[1], 0.3, 1e-6);
    assert_near(params.rim_color[2], 1, 0);
    assert_near(params.fill, tarn_bottle_defaults().fill, 0);
}

TEST(keys_show_help_fields_and_rain_and_the_dye_stays)
{
    play(STILL, usual_options());
    drag(TOY_LEFT, 0.6f, 0.75f, 0.8f, 0.75f);
    type("h");
    assert_mentions(player.captions[UI_MIDDLE], "the fluid's fields");
    send((toy_event){.type = TOY_KEY, .key = TOY_KEY_ESCAPE});
    type("vv");
    require(!*player.captions[UI_MIDDLE] && !player.frame.is_done);
    assert_string_equal(player.captions[UI_BOTTOM], "showing velocity");
    assert_below(shown_at(0.7f, 0.75f)[0], 0.3);
    use_panel(NULL, "view", "the scene");
    type("W");
    assert_above(tarn_rain_get_stats(world_rain(toy_world(player.toy))).landed, 1e-9);
    type("w");
    require(!world_rain(toy_world(player.toy)));
    assert_above(shown_at(0.7f, 0.75f)[0], 0.5);

    write_text("tarn-001.png", "precious");
    type("sq");
    require(player.frame.is_done && file_exists("tarn-002.png"));
    assert_string_equal(read_text("tarn-001.png"), "precious");
}

TEST(a_broken_file_shows_its_error_and_opens_once_it_is_mended)
{
    play(STILL, usual_options());
    drag(TOY_LEFT, 0.6f, 0.75f, 0.8f, 0.75f);
    write_text("scene.ini", STILL "vorticty = 1\n");
    run_frames(1);
    assert_mentions(player.captions[UI_TOP], "scene.ini:7: ");
    assert_above(shown_at(0.7f, 0.75f)[0], 0.5);
    write_text("scene.ini", STILL "[ink]\nbackground_color = #00f\n");
    run_until_open();
    require(!*player.captions[UI_TOP]);
    assert_above(shown_at(0.7f, 0.75f)[2], 0.7);

    write_text("other.ini", "[fluud]\n");
    drop("other.ini");
    assert_mentions(player.captions[UI_TOP], "other.ini:1: ");
    write_text("other.ini", STILL);
    run_until_open();
    assert_string_equal(player.title, "other");
}

TEST(a_dropped_panorama_lights_the_scene_and_keys_pass_the_time_and_dive)
{
    play("[water]\ngrid = 16 8\ncaustics = no\n[stage]\nplants = no\nquality = low\n",
         usual_options());
    double blue = shown_at(0.5f, 0.97f)[2] - shown_at(0.5f, 0.97f)[0];
    type("u");
    assert_above(shown_at(0.5f, 0.97f)[2] - shown_at(0.5f, 0.97f)[0], blue + 0.3);
    type("u.");
    assert_mentions(player.captions[UI_BOTTOM], "it is 15:30");

    write_text("square.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X "
                             "1\n\1\xff\1\x81\1\xff\1\x81\1\xff\1\x81\1\xff\1\x81");
    drop("square.hdr");
    assert_mentions(player.captions[UI_TOP], "square.hdr is 1x4");
    write_text("green.hdr",
               "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\1\xff\1\x81\1\xff\1\x81");
    drop("green.hdr");
    assert_above(shown_at(0.5f, 0.97f)[1], shown_at(0.5f, 0.97f)[0] + 0.3);
}

TEST(a_picture_or_a_mesh_opens_whether_it_is_dropped_or_named)
{
    enter_new_folder();
    write_green_picture("green.png");
    write_text("junk.dat", "junk");
    write_text("corner.obj",
               "v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n");
    start_toy("green.png", (const char *[]){"fluid.grid=16 8", NULL}, usual_options(), 60);
    assert_string_equal(player.title, "marble");
    assert_above(shown_at(0.5f, 0.5f)[1], shown_at(0.5f, 0.5f)[0] + 0.3);
    drop("junk.dat");
    assert_mentions(player.captions[UI_TOP], "junk.dat is not a");
    type("w");
    drop("green.png");
    assert_string_equal(player.title, "rain");
    assert_above(shown_at(0.5f, 0.5f)[1], shown_at(0.5f, 0.5f)[0] + 0.2);
    send((toy_event){.type = TOY_RESIZE});
    drop("corner.obj");
    assert_string_equal(player.title, "potion");
}

TEST(a_stall_causes_no_burst_and_a_paused_or_hidden_toy_rests)
{
    toy_options options = usual_options();
    options.max_fps = 10;
    play(STILL, options);
    assert_near(player.frame.wake_at - player.now, 0.1, 1e-9);
    player.now += 5;
    run_frames(1);
    assert_between((double)toy_get_totals(player.toy).steps, 6, 7);

    for (int hides = 0; hides < 2; hides++) {
        int64_t steps = toy_get_totals(player.toy).steps;
        if (hides)
            send((toy_event){.type = TOY_RESIZE});
        type(" ");
        run_frames(4);
        require(!player.frame.drew && player.frame.is_idle);
        assert_int_equal(toy_get_totals(player.toy).steps, steps);
    }
}

TEST(resizing_keeps_the_liquid_and_leaks_nothing)
{
    toy_options options = usual_options();
    options.scale = 0.5;
    play(STILL, options);
    drag(TOY_LEFT, 0.2f, 0.75f, 0.6f, 0.75f);
    uint64_t memory = tarn_context_memory(fixture.context);
    for (int i = 0; i <= 40; i++) {
        send((toy_event){.type = TOY_RESIZE,
                         .size = {PLAYER_WIDTH - (40 - i) * 37 % PLAYER_WIDTH,
                                  PLAYER_HEIGHT - (40 - i) * 53 % PLAYER_HEIGHT}});
        run_frames(1);
    }
    assert_int_equal(tarn_context_memory(fixture.context), memory);
    assert_above(shown_at(0.4f, 0.75f)[0], 0.5);
}

TEST(a_shipped_scene_starts_ahead_and_plays_by_itself_when_left_alone)
{
    enter_new_folder();
    start_toy("classic", (const char *[]){"fluid.grid=16 16", "fluid.dye_grid=16 16", NULL},
              recording(), 60);
    require(toy_world(player.toy)->steps > 0);

    const char *const sets[] = {"scene.step=1/2", "stage.shadows=no", "stage.antialias=no", NULL};
    toy_options options = recording();
    options.max_fps = 0.125;
    start_toy("potion", sets, options, 60);
    player.now += 5;
    run_frames(1);
    assert_int_equal(toy_world(player.toy)->events.posted_count, 0);
    player.now += 3;
    run_frames(1);
    assert_mentions(save_recording(), "[hold ");
}

static float spacing_in(const struct scene *scene)
{
    return ((const sph_section *)scene_first(scene, &SPH_SECTION))->params.spacing;
}

static float spacing_written(const char *text)
{
    return strtof(strstr(text, "\nspacing = ") + strlen("\nspacing = "), NULL);
}

TEST(a_recording_has_what_was_fitted_to_the_machine_and_a_saved_scene_has_its_own_sizes)
{
    enter_new_folder();
    toy_options options = recording();
    options.full_quality = false;
    start_toy("dambreak", (const char *[]){"stage.shadows=no", "stage.antialias=no", NULL}, options,
              144);
    use_panel(NULL, "save as scene", NULL);
    float own = spacing_in(toy_world(player.toy)->live.origin);
    assert_near(spacing_written(read_text("tarn-001.ini")), own, 0);
    assert_mentions(read_text("tarn-001.ini"), "\nadaptive = yes\n");
    const char *text = save_recording();
    assert_mentions(text, "\nstep = 1/144\n");
    const sph_section *sph = scene_first(&toy_world(player.toy)->live, &SPH_SECTION);
    require(sph->params.spacing != own);
    assert_near(spacing_written(text), sph->params.spacing, 0);

    /* The saved scene is fitted again, and so plays as fast. */
    options.record = NULL;
    start_toy("tarn-001.ini", NULL, options, 144);
    sph = scene_first(&toy_world(player.toy)->live, &SPH_SECTION);
    require(sph->params.spacing != own);
}

/* Frames as a platform would ask for them. Returns how many were drawn. */
static int64_t wait_for(double seconds)
{
    int64_t before = toy_get_totals(player.toy).frames;
    for (double end = player.now + seconds; player.now < end; run_frames(1))
        player.now = fmax(player.now, player.frame.wake_at - 1.0 / 60);
    return toy_get_totals(player.toy).frames - before;
}

TEST(with_nothing_moving_it_stops_drawing_until_the_pointer_or_the_timeline_acts)
{
    play(STILL "[splat late]\nat = 20\nposition = 0.3 0.5\n[key]\nat = 30\nink.strength = "
               "1\n[key dim]\nat = 31\nink.strength = 0.5\n",
         usual_options());
    wait_for(7);
    assert_int_equal(wait_for(5), 0);
    require(player.frame.is_idle);
    assert_near(world_time(toy_world(player.toy)), player.now, 0.05);

    drag(TOY_LEFT, 0.5f, 0.5f, 0.9f, 0.5f);
    assert_above(shown_at(0.7f, 0.5f)[0], 0.5);
    assert_between((double)wait_for(6), 55, 65);
    assert_below(shown_at(0.15f, 0.5f)[0], 0.01);
    assert_between((double)wait_for(6), 55, 65);
    double bright = shown_at(0.15f, 0.5f)[0];
    assert_above(bright, 0.5);
    assert_between((double)wait_for(10), 55, 65);
    assert_below(shown_at(0.15f, 0.5f)[0], bright - 0.05);
}

GL_TEST_MAIN(
    GL_TEST(with_nothing_moving_it_stops_drawing_until_the_pointer_or_the_timeline_acts),

    GL_TEST(a_left_drag_leaves_dye_along_its_path_until_a_reset),
    GL_TEST(taps_within_one_frame_or_a_pause_all_count),
    GL_TEST(a_recording_replays_to_the_same_bytes_and_the_same_picture),
    GL_TEST(a_click_pulls_a_cork_and_a_drag_decants_into_a_bowl_and_both_replay),
    GL_TEST(the_waters_tools_and_a_dropped_height_map_act_and_replay),
    GL_TEST(a_recording_is_saved_though_its_picture_was_renamed_or_its_name_was_taken),
    GL_TEST(nothing_that_is_played_changes_the_loaded_scene),
    GL_TEST(in_the_panel_a_default_follows_its_key_and_a_wrong_value_changes_nothing),
    GL_TEST(keys_show_help_fields_and_rain_and_the_dye_stays),
    GL_TEST(a_broken_file_shows_its_error_and_opens_once_it_is_mended),
    GL_TEST(a_dropped_panorama_lights_the_scene_and_keys_pass_the_time_and_dive),
    GL_TEST(a_picture_or_a_mesh_opens_whether_it_is_dropped_or_named),
    GL_TEST(a_stall_causes_no_burst_and_a_paused_or_hidden_toy_rests),
    GL_TEST(resizing_keeps_the_liquid_and_leaks_nothing),
    GL_TEST(a_shipped_scene_starts_ahead_and_plays_by_itself_when_left_alone),
    GL_TEST(a_recording_has_what_was_fitted_to_the_machine_and_a_saved_scene_has_its_own_sizes))
