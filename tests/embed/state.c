/* Any host state: the same results, every state as it was after each call, and no GL error. */
#include "embed/effects.h"
#include "embed/gl_state.h"

static state_record record;
static char during[96];

static void check_state(void)
{
    state_require_same(&record, during);
}

/* `which` is an index, or LEFTOVER_COUNT for all of them, or -1 for none. */
static void set_leftovers(int which, bool dirty)
{
    for (int i = 0; i < LEFTOVER_COUNT; i++) {
        if ((which == i || which == LEFTOVER_COUNT) &&
            context_has(LEFTOVERS[i].desktop, LEFTOVERS[i].es))
            LEFTOVERS[i].set(dirty);
    }
}

static walk *walk_under(const effect_walk *effect, int which, const target *frame)
{
    snprintf(during, sizeof during, "%s under %s", effect->name,
             which < 0                ? "nothing"
             : which < LEFTOVER_COUNT ? LEFTOVERS[which].name
                                      : "everything");
    walk *visit = new_walk(fixture.context, frame);
    visit->view.encoding = TARN_ENCODING_SRGB;
    visit->between_calls = check_state;
    clear_target(frame, (const float[]){0.1f, 0.2f, 0.3f, 1}, 1);
    set_leftovers(which, true);
    state_take(&record);
    effect->run(visit);
    check_state();
    set_leftovers(which, false);
    assert_int_equal(visit->failures, 0);
    return visit;
}

/* Every context gets all the states at once. Each state alone is tried on desktop GL's compute back
 * end, which has all the states and all the effects. */
TEST(every_effect_works_under_each_leftover_state_and_under_all_together)
{
    bool each_alone = fixture.request.backend != TARN_BACKEND_FRAGMENT && !fixture.is_gles;
    leftovers_prepare();
    target *frame = new_target(WALK_SIDE, WALK_SIDE, GL_SRGB8_ALPHA8, 4);
    for (const effect_walk *effect = EFFECTS; effect < EFFECTS + EFFECT_COUNT; effect++) {
        walk *clean = walk_under(effect, -1, frame);
        grid pixels = read_target(frame);
        grid figures = grid_from_floats(clean->figures, WALK_FIGURES, 1, 1);
        assert_above(grid_largest(figures) + fabs(*at(pixels, 16, 16) - *at(pixels, 16, 0)), 0.01);
        for (int which = each_alone ? 0 : LEFTOVER_COUNT; which <= LEFTOVER_COUNT; which++) {
            walk *dirty = walk_under(effect, which, frame);
            if (grid_distance(read_target(frame), pixels) != 0 ||
                grid_distance(grid_from_floats(dirty->figures, WALK_FIGURES, 1, 1), figures) != 0)
                check_failed(__FILE__, __LINE__, "%s: the result differs", during);
        }
    }
}

TEST(a_context_can_be_made_under_any_state_and_a_pair_restores_once)
{
    leftovers_prepare();
    walk *visit = new_walk(NULL, new_target(WALK_SIDE, WALK_SIDE, GL_RGBA8, 0));
    set_leftovers(LEFTOVER_COUNT, true);
    state_take(&record);
    visit->context = tarn_context_create(headless_get_proc, NULL, NULL, NULL);
    require(visit->context);
    tarn_context_begin(visit->context);
    EFFECTS[EFFECT_COUNT - 1].run(visit);
    tarn_context_end(visit->context);
    tarn_context_destroy(visit->context);
    state_require_same(&record, "a context's life");
    set_leftovers(LEFTOVER_COUNT, false);
    assert_int_equal(visit->failures, 0);
}

TEST(the_hosts_error_stays_in_its_queue_and_a_bound_result_may_be_replaced)
{
    tarn_fluid_params params = plain_fluid(8, 8);
    tarn_fluid *fluid = new_fluid(&params);
    glBindTexture(GL_TEXTURE_2D, tarn_fluid_texture(fluid, TARN_FLUID_DYE));
    params.dye_grid[0] = 16;
    assert_ok(tarn_fluid_set_params(fluid, &params));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glEnable(GL_TEXTURE_WIDTH);
    run_fluid(fluid, 1, 0.1);
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
}

GL_TEST_MAIN(GL_TEST(every_effect_works_under_each_leftover_state_and_under_all_together),
             GL_TEST(a_context_can_be_made_under_any_state_and_a_pair_restores_once),
             GL_TEST(the_hosts_error_stays_in_its_queue_and_a_bound_result_may_be_replaced))
