/* The renderer's frame, with stand-ins for the effects that note how they are called. */
#include "renderer/renderer.h"
#include "core/random.h"
#include "core/table.h"
#include "renderer/bounds.h"
#include "support/target.h"

#define SIDE 32
#define BOXES 5

typedef struct rig {
    camera_params camera;
    stage_params stage;
    environment_params environment;
    render_volume volumes[BOXES];
    render_frame frame;
    renderer *painter;
    target *screen;
    int drawn, turns[BOXES];
} rig;

typedef struct stand_in {
    rig *owner;
    int index;
} stand_in;

static void destroy_renderer(void *object)
{
    renderer_destroy(object);
}

static tarn_status note_turn(void *object, const render_background *behind, const tarn_view *view)
{
    const stand_in *box = object;
    box->owner->turns[box->index] = box->owner->drawn++;
    require(behind->color && view->encoding == TARN_ENCODING_LINEAR && !view->tone_map);
    require((behind->depth != 0) == box->owner->volumes[box->index].reads_depth);
    return TARN_OK;
}

static rig *new_rig(int volume_count)
{
    rig *made = scratch(1, sizeof *made);
    tarn_params_init(camera_params_table(), &made->camera, sizeof made->camera);
    tarn_params_init(stage_params_table(), &made->stage, sizeof made->stage);
    tarn_params_init(environment_params_table(), &made->environment, sizeof made->environment);
    made->stage.shadows = made->stage.antialias = 0;
    for (int i = 0; i < volume_count; i++) {
        stand_in *box = scratch(1, sizeof *box);
        *box = (stand_in){made, i};
        made->volumes[i] = (render_volume){
            box, glms_mat4_identity(), GLMS_VEC3_ZERO, GLMS_VEC3_ONE, i == 0, note_turn, NULL};
    }
    made->frame = (render_frame){.camera = &made->camera,
                                 .stage = &made->stage,
                                 .environment = &made->environment,
                                 .set = SET_TABLE,
                                 .low = {{-2, 0, -2}},
                                 .high = {{2, 1, 2}},
                                 .volumes = made->volumes,
                                 .volume_count = volume_count};
    made->painter = until_test_ends(renderer_create(fixture.context), destroy_renderer);
    made->screen = new_target(SIDE, SIDE, GL_RGBA8, 0);
    return made;
}

static tarn_view draw_rig(rig *scenery)
{
    tarn_view view = view_of(scenery->screen);
    scenery->drawn = 0;
    assert_ok(renderer_draw(scenery->painter, &scenery->frame, &view));
    renderer_aim(&scenery->frame, &view);
    return view;
}

/* How far along the ray it enters the box, or INFINITY. */
static float entry_of(const render_volume *box, vec3s start, vec3s direction)
{
    mat4s from_world = glms_mat4_inv(box->model);
    start = glms_mat4_mulv3(from_world, start, 1);
    direction = glms_mat4_mulv3(from_world, direction, 0);
    vec3s a = glms_vec3_div(glms_vec3_sub(box->low, start), direction);
    vec3s b = glms_vec3_div(glms_vec3_sub(box->high, start), direction);
    float enters = glms_vec3_max(glms_vec3_minv(a, b));
    return enters < glms_vec3_min(glms_vec3_maxv(a, b)) ? enters : INFINITY;
}

/* A long wall through the middle, and small boxes that stand close on both sides of it. */
static void scatter_boxes(rig *scenery, random_stream *random)
{
    mat4s turn = glms_rotate_make(random_between(random, 0, 6.28f), GLMS_YUP);
    for (int i = 0; i < BOXES; i++) {
        render_volume *box = &scenery->volumes[i];
        vec3s place = point3((i > 2 ? 1.0f : -1.0f) * random_between(random, 0.3f, 1.8f), 0,
                             (i % 2 ? 1.0f : -1.0f) * random_between(random, 0.45f, 1));
        box->high = i == 0 ? point3(2, 1, 0.2f) : point3(0.15f, 0.7f, 0.15f);
        box->low = point3(-box->high.x, 0, -box->high.z);
        box->model = i == 0
                         ? turn
                         : glms_rotate_y(glms_translate(turn, place), random_between(random, 0, 2));
    }
}

TEST(along_any_ray_the_further_volume_is_drawn_first)
{
    rig *scenery = new_rig(BOXES);
    random_stream random = random_start(1, 0);
    int pairs = 0;
    int against_distance = 0;
    for (int trial = 0; trial < 200; trial++) {
        scatter_boxes(scenery, &random);
        scenery->camera.pitch = random_between(&random, 4, 40);
        tarn_view view = draw_rig(scenery);
        assert_int_equal(scenery->drawn, BOXES);
        vec3s eye = glms_vec3(glms_mat4_inv(matrix_load(view.view)).col[3]);
        for (int i = 0; i < BOXES * BOXES; i++) {
            const render_volume *a = &scenery->volumes[i / BOXES];
            const render_volume *b = &scenery->volumes[i % BOXES];
            vec3s ray = glms_vec3_sub(glms_mat4_mulv3(a->model, point3(0, 0.35f, 0), 1), eye);
            if (a == b || entry_of(b, eye, ray) == INFINITY)
                continue;
            bool a_is_further = entry_of(a, eye, ray) > entry_of(b, eye, ray);
            require(a_is_further == (scenery->turns[i / BOXES] < scenery->turns[i % BOXES]));
            pairs++;
            against_distance +=
                a_is_further != (glms_vec3_distance(eye, glms_vec3(a->model.col[3])) >
                                 glms_vec3_distance(eye, glms_vec3(b->model.col[3])));
        }
    }
    assert_above(pairs, 500);
    assert_above(against_distance, 60); /* a sort by centres gets these wrong */
}

/* Passes on a hundredth of its background, with no encoding. */
static tarn_status dim_background(void *object, uint32_t background, const tarn_view *view)
{
    require(view->encoding == TARN_ENCODING_LINEAR && !view->tone_map);
    tarn_context_end(fixture.context);
    host_pass(&(target){.framebuffer = view->framebuffer, .width = SIDE, .height = SIDE}, "",
              "void main() { color = vec4(0.01 * texture(first, uv).rgb, 1.0); }", background, 0);
    tarn_context_begin(fixture.context);
    ++*(int *)object;
    return TARN_OK;
}

TEST(the_overlay_refracts_light_that_is_not_yet_tone_mapped)
{
    rig *scenery = new_rig(1);
    scenery->camera.pitch = 90;
    scenery->camera.zoom = 4;
    draw_rig(scenery);
    grid plain = read_target(scenery->screen);

    int calls = 0;
    scenery->environment.sun_strength *= 100;
    scenery->environment.sky_strength *= 100;
    scenery->frame.overlay = (render_layer){.object = &calls, .draw = dim_background};
    draw_rig(scenery);
    grid dimmed = read_target(scenery->screen);
    assert_int_equal(calls, 1);
    EACH_CELL (plain, x, y) {
        assert_above(at(plain, x, y)[0], 0.2);
        assert_near(at(dimmed, x, y)[0], at(plain, x, y)[0], 1.5 / 255);
    }
}

/* The ground's depth is found once for a pixel, and a floor's once for each sample. */
TEST(a_floor_on_the_ground_hides_it_at_every_sample)
{
    rig *scenery = new_rig(1);
    render_prop floor = {
        PROP_TILED_FLOOR, glms_scale_uni(glms_translate_make(point3(-2, 0, -2)), 4), {1, 1, 1}};
    scenery->frame.set = SET_YARD;
    scenery->frame.props = &floor;
    scenery->frame.prop_count = 1;
    scenery->camera.zoom = 3;
    scenery->camera.target[1] = 0;
    draw_rig(scenery);
    grid plain = read_target(scenery->screen);
    scenery->stage.antialias = 1;
    draw_rig(scenery);
    grid multisampled = read_target(scenery->screen);
    for (int x = 0; x < SIDE; x++) {
        assert_above(at(plain, x, SIDE / 2)[1], 0.55);
        assert_near(at(multisampled, x, SIDE / 2)[1], at(plain, x, SIDE / 2)[1], 1.5 / 255);
    }
}

GL_TEST_MAIN(GL_TEST(a_floor_on_the_ground_hides_it_at_every_sample),
             GL_TEST(along_any_ray_the_further_volume_is_drawn_first),
             GL_TEST(the_overlay_refracts_light_that_is_not_yet_tone_mapped))
