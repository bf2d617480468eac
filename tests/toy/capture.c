/* What the toy keeps of its play: videos, moments and recordings; and the times of its frames. */
#include "runtime/state.h"
#include "toy/player.h"
#include "toy/ui.h"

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

GL_TEST_MAIN(GL_TEST(a_clip_has_the_last_seconds_and_a_film_starts_at_any_time),
             GL_TEST(a_film_keeps_time_in_slow_frames_is_ended_with_the_toy_and_shows_a_failure),
             GL_TEST(a_kept_moment_comes_back_with_its_walls_and_its_rain_even_after_a_reset),
             GL_TEST(a_recording_that_starts_at_any_time_replays_from_its_state),
             GL_TEST(motion_is_even_at_a_frame_rate_that_is_not_the_steps))
