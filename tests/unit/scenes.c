/* Scene files as people write them. */
#include "core/text.h"
#include "scene/keyframes.h"
#include "support/random_params.h"

#include <time.h>
#include <unistd.h>

static problem why;

static void release_scene(void *it)
{
    scene_free(it);
}

/* NULL if it is refused. */
static scene *parse_bytes(const char *bytes, size_t size, const char *const *overrides)
{
    file_bytes file = {calloc(size + 1, 1), size};
    require(file.bytes);
    memcpy(file.bytes, bytes, size);
    scene *it = until_test_ends(scratch(1, sizeof *it), release_scene);
    bool ok = scene_parse(it, "a.ini", &file, overrides, &why);
    free(file.bytes);
    return ok ? it : NULL;
}

static scene *parse(const char *text)
{
    scene *it = parse_bytes(text, strlen(text), NULL);
    if (!it)
        check_failed(__FILE__, __LINE__, "%s", why.text);
    return it;
}

static const char *saved(const scene *it)
{
    char path[] = "saved-XXXXXX";
    require(it && close(mkstemp(path)) == 0);
    file_bytes file = {0};
    require(scene_save(it, path, &why) && file_read(path, MAX_SCENE_FILE, &file, &why));
    unlink(path);
    return until_test_ends(file.bytes, free);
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
        for (const unsigned char *it = (const unsigned char *)PLAIN; *it; it++, size += 2)
            wide[size + 1 - high] = *it == 0xc3 ? (unsigned char)(*++it + 0x40) : *it;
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
    const scene *it = parse_bytes(PLAIN, strlen(PLAIN), sets);
    require(it && it->single[SECTION_WATER] && it->keyed_count == 1);
    assert_int_equal(((tarn_fluid_params *)scene_params(it, SECTION_FLUID))->dye_grid[0], 32);
    assert_near(((tarn_splat *)it->sections[2]->parts[0])->radius, 0.2, 1e-7);
    require(!parse_bytes(PLAIN, strlen(PLAIN), (const char *[]){"fluid.width=-1", NULL}));
    assert_mentions(why.text, "--set fluid.width=-1: fluid.width is -1");
}

TEST(keys_hold_before_and_after_and_blend_between)
{
    const scene *it =
        parse("[water]\n[key b]\nat = 3\ncamera.yaw = 50\nwater.mode = simple\n[key a]\nat = "
              "1\ncamera.yaw = 10\n"
              "water.mode = reflective\n[key c]\nat = 7\nease = smooth\ncamera.yaw = 114\n");
    static const double YAWS[][2] = {{0, 10}, {1, 10}, {1.5, 20}, {3, 50}, {4, 60}, {9, 114}};
    for (int i = 0; i < COUNT_OF(YAWS); i++) {
        keyed_params camera = {0};
        keyed_params water = {0};
        keyframes_apply(it, it->single[SECTION_CAMERA], YAWS[i][0], &camera);
        keyframes_apply(it, it->single[SECTION_WATER], YAWS[i][0], &water);
        assert_near(camera.camera.yaw, YAWS[i][1], 1e-5);
        assert_int_equal(water.water.mode,
                         YAWS[i][0] < 3 ? TARN_WATER_REFLECTIVE : TARN_WATER_SIMPLE);
    }
}

/* Keys that other keys constrain stay as they are. */
static void randomize_section(section *it, random_stream *random)
{
    static const char TIED[] =
        " left right bottom top left_velocity right_velocity bottom_velocity top_velocity grid "
        "dye_grid memory_limit_mb width size radius shape at ";
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(it->type, keys); i < count; i++) {
        char word[64];
        snprintf(word, sizeof word, " %s ", keys[i].name);
        if (keys[i].row && !strstr(TIED, word) && !(it->type == SECTION_EMITTER && keys[i].part))
            randomize_row(keys[i].row, it->parts[keys[i].part], random);
    }
}

TEST(saving_and_loading_changes_nothing)
{
    for (int seed = 0; seed < 100; seed++) {
        scene *it =
            parse("[fluid]\n[water]\n[ink]\n[ball]\n[petals]\n[test]\n[obstacle o]\n[splat s]\nto "
                  "= 1 1\n[emitter e]\n"
                  "[drop d]\nto = 0 1\n[grab g]\nto = 1 0\n[scene]\n[camera]\n[stage]\n[key "
                  "k]\ncamera.zoom = 1.1\nink.style = paper\n");
        random_stream random = random_start(seed, 0);
        for (int i = 0; i < it->count; i++)
            randomize_section(it->sections[i], &random);
        const char *text = saved(it);
        const scene *again = parse(text);
        assert_int_equal(again->count, it->count);
        for (int i = 0; i < it->count; i++) {
            for (int part = 0; part < 2 && it->sections[i]->parts[part]; part++)
                assert_memory_equal(again->sections[i]->parts[part], it->sections[i]->parts[part],
                                    *(uint32_t *)it->sections[i]->parts[part]);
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
        UNIT_TEST(saving_and_loading_changes_nothing),
        UNIT_TEST(an_hours_recording_loads_in_time_proportional_to_its_length)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
