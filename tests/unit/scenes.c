/* Scene files as people write them. */
#include "core/text.h"
#include "runtime/effects/bottle/bottle.h"
#include "runtime/effects/fluid/fluid.h"
#include "runtime/effects/water/water.h"
#include "scene/complete.h"
#include "scene/environment.h"
#include "scene/keyframes.h"
#include "scene/save.h"
#include "scene/value.h"
#include "support/random_params.h"

#include <time.h>
#include <unistd.h>

static problem why;

static void release_scene(void *scene)
{
    scene_free(scene);
}

/* NULL if it is refused. */
static struct scene *parse_bytes(const char *bytes, size_t size, const char *const *overrides)
{
    file_bytes file = {calloc(size + 1, 1), size};
    require(file.bytes);
    memcpy(file.bytes, bytes, size);
    struct scene *scene = until_test_ends(scratch(1, sizeof *scene), release_scene);
    bool ok = scene_parse(scene, effects_schema(), "a.ini", &file, overrides, &why);
    free(file.bytes);
    return ok ? scene : NULL;
}

static struct scene *parse(const char *text)
{
    struct scene *scene = parse_bytes(text, strlen(text), NULL);
    if (!scene)
        check_failed(__FILE__, __LINE__, "%s", why.text);
    return scene;
}

static const char *saved(const struct scene *scene)
{
    char path[] = "saved-XXXXXX";
    require(scene && close(mkstemp(path)) == 0);
    file_bytes file = {0};
    require(scene_save(scene, NULL, 0, path, &why) && file_read(path, MAX_SCENE_FILE, &file, &why));
    unlink(path);
    return until_test_ends(file.bytes, free);
}

/* The first number of "kind.key" or "kind.name.key", as a running scene has it at that time. */
static double value_at(const struct scene *scene, const char *name, double seconds)
{
    struct scene *live = until_test_ends(scratch(1, sizeof *live), release_scene);
    require(scene && scene_fork(live, scene, &why));
    for (int i = 0; i < live->count; i++)
        keyframes_apply(live, live->sections[i], seconds);
    dotted_name parts = dotted_split(name);
    struct section *section =
        scene_edit_named(live, schema_find(&live->schema, parts.kind), parts.name);
    section_key key;
    require(section && section_find_key(section->kind, parts.key, &key, &why));
    scene_derive(live, section);
    return tarn_param_get(key.row, section_member(section, key.offset), 0);
}

static const char PLAIN[] =
    "[scene]\nstep = 0.02\n[fluid]\ngrid = 64 32\nleft = wall\nconserve_dye = no\n"
    "[splat é]\nposition = 0.5 0.25\ncolor = #ff3300\n";

TEST(every_way_of_writing_a_scene_gives_the_same)
{
    static const char *const VARIANTS[] = {
        "\xef\xbb\xbf[scene]\r\nstep = 0.02\r\n[fluid]\r\ngrid = 64 32\r\nleft = "
        "wall\r\nconserve_dye = no\r\n[splat é]\r\nposition = 0.5 0.25\r\ncolor = #ff3300",
        "  [SCENE] ; the run\n\tStep:\t1/50\n[ Fluid ]\n    GRID=64x32 # cells\n  left : WALL\n  "
        "conserve_dye = Off;why\n\n[Splat  é]\nposition = (0.5, 0.25)\ncolor = #F30 # red\n",
        "# a scene\n[scene]\nstep = \"2e-2\"\n[fluid]\ngrid = 64,32\nleft = 'wall' ; no "
        "slip\nconserve_dye = FALSE\n[splat é]\nposition = .5, +0.25\ncolor = 1 0.2 0\n",
        "[scene]\rstep\xc2\xa0= 0.02\r[fluid]\rgrid = 64 × 32\rleft = wall\rconserve_dye = "
        "0\r[splat é]\rposition = [0.5,0.25]\rcolor = \"#ff3300\"\r",
        "; caf\xe9, in Latin-1\n[scene]\nstep = 0.02\n[fluid]\ngrid = 64 32\nleft = wall\npicture "
        "= "
        "none\nconserve_dye = no\n[splat \xe9]\nposition = 0.5 0.25\ncolor = #ff3300\n",
    };
    const char *expected = saved(parse(PLAIN));
    for (int i = 0; i < COUNT_OF(VARIANTS); i++)
        assert_string_equal(saved(parse(VARIANTS[i])), expected);

    char *long_line =
        until_test_ends(string_format("; %100000s\n%s%5000s", "x", PLAIN, "radius = 0.05"), free);
    assert_string_equal(saved(parse(long_line)), expected);
}

TEST(utf16_is_read_in_either_byte_order)
{
    const char *expected = saved(parse(PLAIN));
    for (size_t high = 0; high < 2; high++) {
        unsigned char wide[2 * sizeof PLAIN] = {high ? 0xff : 0xfe, high ? 0xfe : 0xff};
        size_t size = 2;
        for (const unsigned char *at = (const unsigned char *)PLAIN; *at; at++, size += 2)
            wide[size + 1 - high] = *at == 0xc3 ? (unsigned char)(*++at + 0x40) : *at;
        assert_string_equal(saved(parse_bytes((char *)wide, size, NULL)), expected);
    }
}

TEST(what_is_wrong_gets_its_line_and_its_cause)
{
    static const char *const CASES[][2] = {
        {"[fluid]\nviscosity = 0,5",
         "a.ini:2: fluid.viscosity is '0,5', which may have a decimal comma"},
        {"[fluid]\n[splat a]\nposition = 0,5 0,25",
         "a.ini:3: splat.position is '0,5 0,25', which may have a decimal comma"},
        {"[fluid]\n[splat a]\ncolor = 0,5 1", "decimal comma"},
        {"[fluid]\nwidth = 1\nWidth = 2", "a.ini:3: fluid.width is repeated: line 2"},
        {"[fluid]\n[splat a]\n[splat A]", "a.ini:3: [splat A] is repeated: line 2"},
        {"[fluid]\n[fluid]", "a.ini:2: [fluid] is repeated"},
        {"[fluid]\nviscocity = 1",
         "a.ini:2: [fluid] has no key 'viscocity'; did you mean 'viscosity'?"},
        {"[fluud]", "a.ini:1: there is no section [fluud]; did you mean [fluid]?"},
        {"[fluid]\nwidth = 2 m", "'m' is not a finite number"},
        {"[fluid]\ngrid = 64", "a.ini:2: fluid.grid needs 2 numbers, and '64' has 1"},
        {"[fluid]\ngrid = 64.5 32", "must be whole"},
        {"[fluid]\ngrid = 100000 32", "allowed is 2 to 8192"},
        {"[fluid]\nwidth = nan", "not a finite number"},
        {"[fluid]\nwidth = 1e999", "not a finite number"},
        {"[fluid]\nwidth =", "has no value"},
        {"[fluid]\nsolver = fft", "allowed is multigrid or jacobi"},
        {"[fluid]\n\ntop = periodic", "a.ini:3: fluid.top is periodic"},
        {"[fluid]\nleft = inflow\nleft_velocity = 1 0", "no way out"},
        {"[fluid]\ntop_velocity = 1 0", "a.ini:2: fluid.top_velocity does nothing"},
        {"[fluid]\npicture = absent.png", "a.ini:2: cannot read absent.png"},
        {"[fluid]\n[drop a]", "a.ini:2: [drop] needs a [water] section"},
        {"[fluid]\n[splat a]\nat = 2\nuntil = 1", "a.ini:4: until is 1"},
        {"[fluid]\n[splat a]\ncolor = #12345", "3 or 6 hex digits"},
        {"[fluid]\n[key a]\nfluid.width = 3", "a.ini:3: fluid.width cannot change"},
        {"[fluid]\n[key a]\nemiter.amount = 3",
         "a.ini:3: 'emiter' cannot be keyed: there is no such section; did you mean emitter?"},
        {"[fluid]\n[emitter]\n[key a]\nemitter.until = 3",
         "a.ini:4: emitter.until cannot change while a scene runs: it is itself a time"},
        {"[fluid]\n[key a]\nemitter.left.amount = 3",
         "a.ini:3: emitter.amount is keyed, but the scene has no [emitter left]"},
        {"[water]\n[body]\nshape = boat\n[key a]\nbody.size = 1 1 1",
         "a.ini:5: a boat's size cannot be keyed"},
        {"[fluid]\n[key a]\ncamera.yaw = 3", "a.ini:3: camera.yaw is keyed, but"},
        {"[fluid]\n[obstacle a]\nshape = box\nradius = 1", "a.ini:4: a circle has a radius"},
        {"[scene]\nmemory_limit_mb = 64\n[fluid]\n[key a]\nfluid.dye_grid = 4096 2048",
         "a.ini:5: the grids need"},
        {"seed = 1\n[fluid]", "a.ini:1: 'seed' stands before any [section]"},
        {"[fluid] x", "follows the section's ]"},
        {"", "nothing in it"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        require(!parse_bytes(CASES[i][0], strlen(CASES[i][0]), NULL) && why.status == EXIT_INPUT);
        assert_mentions(why.text, CASES[i][1]);
    }
}

TEST(set_overrides_and_creates)
{
    const char *const sets[] = {"fluid.grid=8 4",    "splat.É.radius=0.3",   "SPLAT.é.radius=0.2",
                                "water.mode=simple", "key.end.camera.yaw=9", NULL};
    const struct scene *scene = parse_bytes(PLAIN, strlen(PLAIN), sets);
    require(scene && scene_first(scene, &WATER_SECTION) && scene->keyframe_count == 1);
    assert_near(value_at(scene, "fluid.dye_grid", 0), 32, 0);
    assert_near(value_at(scene, "splat.é.radius", 0), 0.2, 1e-7);
    require(!parse_bytes(PLAIN, strlen(PLAIN), (const char *[]){"fluid.width=-1", NULL}));
    assert_mentions(why.text, "--set fluid.width=-1: fluid.width is -1");
}

TEST(keys_hold_before_and_after_and_blend_between)
{
    const struct scene *scene =
        parse("[water]\n[key b]\nat = 3\ncamera.yaw = 50\nwater.mode = simple\n[key a]\nat = "
              "1\ncamera.yaw = 10\n"
              "water.mode = reflective\n[key c]\nat = 7\nease = smooth\ncamera.yaw = 114\n");
    static const double YAWS[][2] = {{0, 10}, {1, 10}, {1.5, 20}, {3, 50}, {4, 60}, {9, 114}};
    for (int i = 0; i < COUNT_OF(YAWS); i++) {
        assert_near(value_at(scene, "camera.yaw", YAWS[i][0]), YAWS[i][1], 1e-5);
        assert_near(value_at(scene, "water.mode", YAWS[i][0]),
                    YAWS[i][0] < 3 ? TARN_WATER_REFLECTIVE : TARN_WATER_SIMPLE, 0);
    }
}

TEST(a_streams_camera_looks_upstream_but_for_the_keys_that_are_given)
{
    const struct scene *stream = parse("[water]\nterrain = stream\n[camera]\nzoom = 5\n");
    assert_near(value_at(stream, "camera.yaw", 0), 82, 0);
    assert_near(value_at(stream, "camera.pitch", 0), 20, 0);
    assert_near(value_at(stream, "camera.zoom", 0), 5, 0);
    assert_near(value_at(parse("[water]\nterrain = lake\n"), "camera.pitch", 0), 42, 0);
}

TEST(a_default_follows_its_key_when_that_is_keyed_and_after_saving)
{
    static const char *const CASES[][3] = {
        {"[bottle]\n", "bottle.body_color = #c0a000", "bottle.top_color"},
        {"[bottle]\nshape = wine\n", "bottle.radius = 0.02", "bottle.height"},
        {"[fluid]\n", "ink.style = paper", "ink.background_color"},
        {"[fluid]\n", "fluid.solver = jacobi", "fluid.iterations"},
        {"[fluid]\ngrid = 64 32\n[key z]\nat = 9\nfluid.solver = jacobi\n", "fluid.grid = 32 16",
         "fluid.dye_grid"},
        {"[sph]\n", "sph.sound_speed = 70", "sph.max_speed"},
        {"[rain]\n", "rain.background_color = #f00", "rain.street"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const char *plain = CASES[i][0];
        const struct scene *set =
            parse_bytes(plain, strlen(plain), (const char *[]){CASES[i][1], NULL});
        const struct scene *keyed =
            parse(until_test_ends(string_format("%s[key]\n%s\n", plain, CASES[i][1]), free));
        double wanted = value_at(set, CASES[i][2], 0);
        require(wanted != value_at(parse(plain), CASES[i][2], 0));
        assert_near(value_at(keyed, CASES[i][2], 0), wanted, 0);
        assert_near(value_at(parse(saved(keyed)), CASES[i][2], 0), wanted, 0);
    }
    assert_near(value_at(parse("[bottle]\ntop_color = #f00\n[key]\nbottle.body_color = #000\n"),
                         "bottle.top_color", 0),
                1, 0);
}

TEST(there_is_one_sun_whichever_section_gives_or_keys_it)
{
    static const char *const OWNERS[] = {"environment", "water", "sph", "bottle.a"};
    static const char ALL[] = "[water]\n[sph]\n[bottle a]\n[bottle b]\n";
    for (int i = 0; i < 2 * COUNT_OF(OWNERS); i++) {
        char *set = string_format("%s%s.sun_strength=7", i % 2 ? "key.k." : "", OWNERS[i / 2]);
        const char *const sets[] = {until_test_ends(set, free), NULL};
        const struct scene *scene = parse_bytes(ALL, strlen(ALL), sets);
        for (int again = 0; again < 2; again++, scene = parse(saved(scene))) {
            assert_near(value_at(scene, "environment.sun_strength", 0), 7, 0);
            assert_near(value_at(scene, "water.sun_strength", 0), 7, 0);
            assert_near(value_at(scene, "sph.sun_strength", 0), 7, 0);
            assert_near(value_at(scene, "bottle.b.sun_strength", 0), 7, 0);
        }
    }
}

TEST(a_section_keeps_a_sun_of_its_own_only_where_the_file_gives_two)
{
    static const char TEXT[] = "[bottle a]\nsun_strength = 2\n[bottle b]\nsun_strength = 3\n"
                               "[bottle c]\nsun_strength = 2\n";
    const char *const sets[] = {"environment.sun_strength=5", NULL};
    const struct scene *scene = parse(saved(parse(TEXT)));
    assert_near(value_at(scene, "environment.sun_strength", 0), 2, 0);
    assert_near(value_at(scene, "bottle.b.sun_strength", 0), 3, 0);
    const char *text = saved(scene);
    scene = parse_bytes(text, strlen(text), sets);
    assert_near(value_at(scene, "bottle.a.sun_strength", 0), 5, 0);
    assert_near(value_at(scene, "bottle.b.sun_strength", 0), 3, 0);
    assert_near(value_at(scene, "bottle.c.sun_strength", 0), 5, 0);
}

TEST(a_file_is_loaded_once_and_counts_toward_the_memory_limit)
{
    image picture;
    require(image_allocate(&picture, 1024, 1024, &why));
    memset(until_test_ends(picture.pixels, free), 255, 4 * image_area(&picture));
    require(image_save("shared-mask.png", &picture, NULL, &why));
    static const char TEXT[] = "[fluid]\ngrid = 8 8\n[obstacle a]\nmask = shared-mask.png\n"
                               "[obstacle b]\nmask = ./shared-mask.png\n";
    const struct scene *fits =
        parse_bytes(TEXT, strlen(TEXT), (const char *[]){"scene.memory_limit_mb=12", NULL});
    const struct scene *too_large =
        parse_bytes(TEXT, strlen(TEXT), (const char *[]){"scene.memory_limit_mb=10", NULL});
    unlink("shared-mask.png");
    require(fits && !fits->files->next && !too_large);
    assert_mentions(why.text, "a.ini:4: the pictures so far need about 11 MiB");
}

/* Keys that other keys constrain stay as they are. */
static void randomize_section(struct section *section, random_stream *random)
{
    static const char TIED[] =
        " left right bottom top left_velocity right_velocity bottom_velocity top_velocity grid "
        "dye_grid memory_limit_mb width size radius shape at terrain transparent ";
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(section->kind, keys); i < count; i++) {
        char word[64];
        snprintf(word, sizeof word, " %s ", keys[i].name);
        bool is_in_pool =
            strcmp(section->kind->name, "body") == 0 && strcmp(word, " position ") == 0;
        if (keys[i].row && !strstr(TIED, word) && !is_in_pool &&
            !(section->kind == &EMITTER_SECTION &&
              !key_is_in_first_table(section->kind, &keys[i])) &&
            !environment_sets(section, &keys[i]))
            randomize_row(keys[i].row, section_edit_member(section, keys[i].offset), random);
    }
}

TEST(saving_and_loading_changes_nothing)
{
    for (int seed = 0; seed < 100; seed++) {
        struct scene *scene =
            parse("[fluid]\n[water]\n[ink]\n[ball]\n[petals]\n[test]\n[obstacle o]\n[splat s]\nto "
                  "= 1 1\n[emitter e]\n"
                  "[body b]\n[steer s]\nto = 1 1\n[drop d]\nto = 0 1\n[grab g]\nto = 1 "
                  "0\n[scene]\n[camera]\n[stage]\n[environment]\n[key "
                  "k]\ncamera.zoom = 1.1\nink.strength = 2\n");
        random_stream random = random_start(seed, 0);
        for (int i = 0; i < scene->count; i++)
            randomize_section(scene->sections[i], &random);
        environment_apply(scene, scene_edit(scene, &WATER_SECTION));
        const char *text = saved(scene);
        const struct scene *again = parse(text);
        assert_int_equal(again->count, scene->count);
        for (int i = 0; i < scene->count; i++) {
            const section_table *tables = scene->sections[i]->kind->tables;
            for (int k = 0; k < MAX_SECTION_TABLES && tables[k].get; k++)
                assert_memory_equal(section_member(again->sections[i], tables[k].offset),
                                    section_member(scene->sections[i], tables[k].offset),
                                    tables[k].get()->struct_size);
        }
        assert_string_equal(saved(again), text);
    }
}

/* Processor time, so that a busy machine does not count. */
static double seconds_to_load(int events)
{
    text_buffer text = {0};
    tarn_text_format(&text, "[fluid]\n");
    for (int i = 0; i < events; i++)
        tarn_text_format(&text,
                         "[splat played %d]\nat = %.17g\nposition = 0.123456 0.7\nto = 0.2 0.7\n",
                         i, i / 60.0);
    until_test_ends(text.chars, free);
    clock_t start = clock();
    assert_int_equal(parse(text.chars)->count, events + 3);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

TEST(a_shipped_file_is_saved_by_a_name_that_holds_on_any_machine)
{
    const char *text = saved(parse("[fluid]\npicture = tarn:pictures/marble.png\n"));
    assert_non_null(strstr(text, "\npicture = \"tarn:pictures/marble.png\"\n"));
    assert_string_equal(saved(parse(text)), text);
}

/* Bodies that are each steered, and splats that are each keyed. */
static double seconds_to_link(int count)
{
    text_buffer text = {0};
    tarn_text_format(&text, "[fluid]\n[water]\n");
    for (int i = 1; i <= count; i++)
        tarn_text_format(&text,
                         "[body b%d]\nat = 1\n[steer s%d]\ntarget = B%d\n[splat s%d]\n"
                         "[key k%d]\nsplat.s%d.radius = 0.1\n",
                         i, i, i, i, i, i);
    until_test_ends(text.chars, free);
    clock_t start = clock();
    assert_int_equal(parse(text.chars)->keyframe_count, count);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

TEST(sections_that_name_each_other_load_in_time_proportional_to_their_number)
{
    double few = seconds_to_link(1000);
    assert_below(seconds_to_link(20000), 60 * few);
}

TEST(an_hours_recording_loads_in_time_proportional_to_its_length)
{
    double six_minutes = seconds_to_load(6 * 3600);
    assert_below(seconds_to_load(60 * 3600), 30 * six_minutes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(every_way_of_writing_a_scene_gives_the_same),
        UNIT_TEST(utf16_is_read_in_either_byte_order),
        UNIT_TEST(what_is_wrong_gets_its_line_and_its_cause),
        UNIT_TEST(set_overrides_and_creates),
        UNIT_TEST(keys_hold_before_and_after_and_blend_between),
        UNIT_TEST(a_streams_camera_looks_upstream_but_for_the_keys_that_are_given),
        UNIT_TEST(a_default_follows_its_key_when_that_is_keyed_and_after_saving),
        UNIT_TEST(there_is_one_sun_whichever_section_gives_or_keys_it),
        UNIT_TEST(a_section_keeps_a_sun_of_its_own_only_where_the_file_gives_two),
        UNIT_TEST(a_file_is_loaded_once_and_counts_toward_the_memory_limit),
        UNIT_TEST(saving_and_loading_changes_nothing),
        UNIT_TEST(a_shipped_file_is_saved_by_a_name_that_holds_on_any_machine),
        UNIT_TEST(sections_that_name_each_other_load_in_time_proportional_to_their_number),
        UNIT_TEST(an_hours_recording_loads_in_time_proportional_to_its_length)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
