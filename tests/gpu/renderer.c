/* The renderer's frame: with stand-ins that note how they are called, and with every effect. */
#include "core/color.h"
#include "core/numeric.h"
#include "core/random.h"
#include "render/view.h"
#include "renderer/camera.h"
#include "renderer/meshes/builder.h"
#include "renderer/sets/layout.h"
#include "runtime/view.h"
#include "support/target.h"

#define WIDTH 160
#define HEIGHT 120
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
        made->volumes[i] = (render_volume){.object = box,
                                           .model = glms_mat4_identity(),
                                           .bounds.max = GLMS_VEC3_ONE,
                                           .reads_depth = i == 0,
                                           .draw = note_turn};
    }
    made->frame = (render_frame){.camera = &made->camera,
                                 .stage = &made->stage,
                                 .environment = &made->environment,
                                 .set = SET_TABLE,
                                 .bounds = {{{-2, 0, -2}}, {{2, 1, 2}}},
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
    vec3s a = glms_vec3_div(glms_vec3_sub(box->bounds.min, start), direction);
    vec3s b = glms_vec3_div(glms_vec3_sub(box->bounds.max, start), direction);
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
        box->bounds.max = i == 0 ? point3(2, 1, 0.2f) : point3(0.15f, 0.7f, 0.15f);
        box->bounds.min = point3(-box->bounds.max.x, 0, -box->bounds.max.z);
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
    render_prop floor = {PROP_TILED_FLOOR,
                         glms_scale_uni(glms_translate_make(point3(-2, 0, -2)), 4),
                         {1, 1, 1},
                         NULL,
                         {0}};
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

TEST(light_of_the_white_balances_colour_looks_white)
{
    rig *scenery = new_rig(1);
    scenery->camera.pitch = 90;
    scenery->camera.zoom = 4;
    draw_rig(scenery);
    grid plain = read_target(scenery->screen);

    /* Light of any colour looks as white light did, once the balance is set to it. */
    for (int i = 0; i < 3; i++) {
        float share = 0.3f + 0.3f * (float)i;
        scenery->stage.white_balance[i] = tarn_srgb_encode(share);
        for (int light = 0; light < 2; light++) {
            float *color = light ? scenery->environment.sun_color : scenery->environment.sky_color;
            color[i] = tarn_srgb_encode(share * tarn_srgb_decode(color[i]));
        }
    }
    draw_rig(scenery);
    grid balanced = read_target(scenery->screen);
    EACH_CELL (plain, x, y) {
        for (int i = 0; i < 3; i++)
            assert_near(at(balanced, x, y)[i], at(plain, x, y)[i], 2.5 / 255);
    }
}

#define BALLS 200
#define BALL_RINGS 16

static vec3s ball_place(int index)
{
    return glms_vec3_scale(
        point3(cosf((float)index), 0.3f * sinf(3 * (float)index), sinf((float)index)),
        0.3f * (float)(index + 3));
}

/* The finest level at which a cluster is among those chosen, or -1. */
static int chosen_level(const clustered_mesh *mesh, int count, int index)
{
    for (int i = 0; i < count * DETAIL_LEVELS; i++) {
        gpu_range own = mesh->clusters[index].levels[i / count];
        gpu_range drawn = mesh->chosen[i % count];
        if (own.first >= drawn.first && own.first + own.count <= drawn.first + drawn.count)
            return i / count;
    }
    return -1;
}

/* Each ball has a radius of 0.5, and enough triangles to be a cluster. */
static clustered_mesh build_balls(gpu_pool *pool)
{
    builder balls = builder_start(1);
    balls.has_levels = true;
    for (int i = 0; i < BALLS; i++) {
        balls.place = placement_matrix(ball_place(i), 0, glms_vec3_fill(0.5f));
        builder_blob(&balls, 0, 0, BALL_RINGS);
    }
    tarn_context_begin(fixture.context);
    clustered_mesh mesh = builder_finish_clustered(&balls, pool, "balls");
    tarn_gpu_pool_release(pool);
    tarn_context_end(fixture.context);
    return mesh;
}

TEST(a_view_draws_the_clusters_that_it_sees_and_the_far_ones_coarsely)
{
    gpu_pool pool = tarn_gpu_pool(fixture.context);
    clustered_mesh mesh = build_balls(&pool);
    assert_int_equal(mesh.count, BALLS);
    cluster_view view = {glms_perspective((float)PI / 2, 1, 0.1f, 100), 1000, AABB_EMPTY};
    int count = clusters_cull(&mesh, &view);
    int seen[DETAIL_LEVELS] = {0};
    for (int i = 0; i < BALLS; i++) {
        vec3s place = ball_place(i);
        int level = chosen_level(&mesh, count, i);
        float outside = (fmaxf(fabsf(place.x), fabsf(place.y)) + place.z) / sqrtf(2);
        require(outside > 0.35f || level >= 0);
        require(outside < 0.75f || level < 0);
        if (level < 0)
            continue;
        seen[level]++;
        float edge_pixels = (float)(1 << level) * 0.5f * (float)PI / BALL_RINGS * 500 /
                            fmaxf(-place.z - 0.5f, 1e-3f);
        assert_between(edge_pixels, level < DETAIL_LEVELS - 1 ? 9.9 : 0,
                       level > 0 ? 20.1 : INFINITY);
    }
    for (int level = 0; level < DETAIL_LEVELS; level++)
        assert_above(seen[level], 3);

    /* Ball 2 is behind the eye. */
    view.unknown = (aabb){ball_place(2), ball_place(2)};
    require(chosen_level(&mesh, count, 2) < 0);
    require(chosen_level(&mesh, clusters_cull(&mesh, &view), 2) == 0);
    clusters_free(&mesh);
}

/* A still pool with magenta dye in one corner, and a tank that is full of green liquid. */
#define POOL_AND_TANK                                                               \
    "[stage]\nplants = no\nantialias = no\n"                                        \
    "[fluid]\ngrid = 32 18\nwidth = 2.4\n"                                          \
    "[splat dye]\nposition = 0.4 0.4\nradius = 0.15\ncolor = #f010f0\namount = 4\n" \
    "[water]\ngrid = 32 18\ncaustics = no\ndepth = 0.3\n"                           \
    "[sph]\ntank = 0.6 0.3 0.3\nspacing = 0.05\nfoam = 0\ncolor_depth = 0.3\n"      \
    "[block green]\nmin = 0 0 0\nmax = 0.6 0.3 0.3\ncolor = #40ff40\n"
#define BOTTLE "radius = 0.1\nheight = 0.2\nfill = 1\nshape = sphere\n"
#define CLEAR_RAIN "[rain]\nblur = 0\nintensity = 0\nmist_time = 0.1\nsoak_time = 0.2\n"

typedef struct shot {
    grid pixels;
    mat4s to_clip;
} shot;

static shot shoot(struct world *world)
{
    tarn_view view = tarn_view_defaults();
    view.viewport[2] = WIDTH;
    view.viewport[3] = HEIGHT;
    run_world(world, world->step);
    require(world_aim(world, &view));
    return (shot){picture_of(world, WIDTH, HEIGHT), tarn_view_to_clip(&view)};
}

/* Fails if the point is out of view. */
static const double *seen_at(const shot *taken, vec3s point)
{
    vec4s clip = glms_mat4_mulv(taken->to_clip, glms_vec4(point, 1));
    require(fabsf(clip.x) < clip.w && fabsf(clip.y) < clip.w);
    return at(taken->pixels, (int)(WIDTH * (0.5f + 0.5f * clip.x / clip.w)),
              (int)(HEIGHT * (0.5f + 0.5f * clip.y / clip.w)));
}

static shot shoot_every_effect(const char *far_color, float mist)
{
    return shoot(new_world(
        POOL_AND_TANK CLEAR_RAIN
        "mist = %g\n[camera]\npitch = 20\n"
        "[pose tank]\ntarget = sph\nposition = 0.9 0.3 -0.8\n"
        "[bottle near]\n" BOTTLE "position = 1.05 0.45 -0.3\nstyle = flat\nbody_color = #ff0000\n"
        "[bottle far]\n" BOTTLE "position = 1.37 0.28 -0.95\nstyle = flat\nbody_color = %s\n",
        mist, far_color));
}

TEST(every_effect_is_drawn_in_one_scene_in_the_right_order)
{
    vec3s near = point3(1.05f, 0.55f, -0.3f);
    vec3s far = point3(1.37f, 0.38f, -0.95f);
    shot white = shoot_every_effect("#ffffff", 0);
    shot black = shoot_every_effect("#000000", 0);
    shot misted = shoot_every_effect("#ffffff", 1);

    /* The near bottle hides the tank. */
    assert_above(seen_at(&white, near)[0], 200);
    assert_below(seen_at(&white, near)[1], 80);
    /* The far one shows through the green liquid. */
    assert_above(seen_at(&white, far)[1] - seen_at(&black, far)[1], 100);
    assert_above(seen_at(&white, far)[1] - seen_at(&white, far)[0], 100);
    /* The dye is in the water. */
    assert_above(seen_at(&white, point3(0.4f, 0, -0.4f))[0] -
                     seen_at(&white, point3(0.4f, 0, -0.4f))[1],
                 50);
    /* The pane's mist is in front of even the near bottle. */
    assert_above(seen_at(&misted, near)[1] - seen_at(&white, near)[1], 65);
}

static shot shoot_from_above(vec3s sun)
{
    return shoot(
        new_world(POOL_AND_TANK CLEAR_RAIN
                  "mist = 0\n[camera]\npitch = 90\nzoom = 0.8\nfield_of_view = 10\n"
                  "[environment]\nsun_direction = %g %g %g\n"
                  "[pose tank]\ntarget = sph\nposition = 0.9 0.8 0.35\n"
                  "[collider ball]\nposition = 0.3 0.15 0.45\nradius = 0.1\n"
                  "[bottle over_deck]\n" BOTTLE "position = 1.2 0.8 -1.75\nbody_color = #ff2020\n"
                  "[bottle over_water]\n" BOTTLE "position = 1.2 0.6 -0.7\nbody_color = #ff2020\n",
                  sun.x, sun.y, sun.z));
}

/* Where a caster's shadow seems to be from above: on the deck, or by Snell's law on the floor. */
static vec3s shadow_of(vec3s caster, vec3s sun)
{
    bool is_over_water = caster.z < 0 && caster.z > -1.35f;
    float level = is_over_water ? 0 : DECK_HEIGHT;
    vec3s point = glms_vec3_muladds(sun, (level - caster.y) / sun.y, caster);
    if (is_over_water)
        point.x -= 0.3f * tanf(asinf(sun.x / 1.333f));
    return point;
}

TEST(all_shadows_follow_one_sun_and_take_the_colour_of_their_liquid)
{
    const vec3s suns[] = {point3(0.6f, 0.8f, 0), point3(-0.6f, 0.8f, 0)};
    const struct {
        vec3s centre;
        int passed, absorbed; /* channels; -1 if it is opaque */
    } casters[] = {{point3(1.2f, 0.95f, 0.5f), 1, 0},
                   {point3(1.2f, 0.95f, 0.8f), -1, 0},
                   {point3(1.2f, 0.9f, -1.75f), 0, 1},
                   {point3(1.2f, 0.7f, -0.7f), 0, 1}};
    shot shots[] = {shoot_from_above(suns[0]), shoot_from_above(suns[1])};
    for (int i = 0; i < 2 * COUNT_OF(casters); i++) {
        vec3s point = shadow_of(casters[i / 2].centre, suns[i % 2]);
        const double *shaded = seen_at(&shots[i % 2], point);
        const double *lit = seen_at(&shots[1 - i % 2], point);
        int passed = casters[i / 2].passed;
        int absorbed = casters[i / 2].absorbed;
        assert_below(shaded[absorbed] / lit[absorbed], 0.72);
        if (passed >= 0)
            assert_above(shaded[passed] / lit[passed] - shaded[absorbed] / lit[absorbed], 0.3);
    }
}

TEST(a_narrow_picture_draws_back_to_the_least_width)
{
    camera_params camera = new_rig(0)->camera;
    camera.zoom = 2;
    const aabb subject = {GLMS_VEC3_ZERO, GLMS_VEC3_ONE};
    const camera_lens wide = {0.6f, 0.2f};
    const camera_lens tall = {0.2f, 0.6f};
    float before = camera_frame_bounds(&camera, wide, subject).distance;
    camera.min_width = 3;
    assert_near(camera_frame_bounds(&camera, wide, subject).distance, before, 0);
    assert_near(2 * tall.across * camera_frame_bounds(&camera, tall, subject).distance, 1.5, 1e-6);
}

GL_TEST_MAIN(GL_TEST(a_narrow_picture_draws_back_to_the_least_width),
             GL_TEST(every_effect_is_drawn_in_one_scene_in_the_right_order),
             GL_TEST(all_shadows_follow_one_sun_and_take_the_colour_of_their_liquid),
             GL_TEST(a_view_draws_the_clusters_that_it_sees_and_the_far_ones_coarsely),
             GL_TEST(light_of_the_white_balances_colour_looks_white),
             GL_TEST(a_floor_on_the_ground_hides_it_at_every_sample),
             GL_TEST(along_any_ray_the_further_volume_is_drawn_first),
             GL_TEST(the_overlay_refracts_light_that_is_not_yet_tone_mapped))
