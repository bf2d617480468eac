/* Parameter tables, growable structs, the clock and colour: all that needs no GL. */
#include "core/color.h"
#include "core/random.h"
#include "core/table.h"
#include "runtime/effects.h"
#include "support/check.h"

#include <tarn/bottle_spill.h>
#include <tarn/fluid.h>
#include <tarn/fluid_passes.h>
#include <tarn/ink.h>
#include <tarn/light.h>
#include <tarn/rain.h>
#include <tarn/sph.h>
#include <tarn/water_bodies.h>

#include <ctype.h>
#include <locale.h>
#include <strings.h>

/* Help is read alone, as a tooltip. So it must not go on from its key's name or from the row
 * before, as "Of the floor." does, nor only give a special value, as "0 is off." does. */
static void check_help(const char *table, const char *key, const char *help)
{
    static const char *const FRAGMENTS[] = {
        "about", "against",  "along", "as", "at",  "behind", "between", "by",     "for",  "from",
        "in",    "likewise", "of",    "on", "see", "that",   "through", "toward", "with", "more"};
    const char *label = strstr(help, "ed: "); /* "Simulated: " or "Layered: " */
    const char *text = label && label < strchr(help, ' ') ? label + 4 : help;
    size_t length = strcspn(text, " ,");
    bool is_weak = !isalpha((unsigned char)*text) || text[strlen(text) - 1] != '.';
    for (int i = 0; i < COUNT_OF(FRAGMENTS); i++)
        is_weak |= strlen(FRAGMENTS[i]) == length && strncasecmp(text, FRAGMENTS[i], length) == 0;

    int words = 1;
    for (const char *next = text; *next && *next != '.'; next++)
        words += *next == ' ';
    if (is_weak || words < 3)
        check_failed(__FILE__, __LINE__, "the help of %s.%s must say what it does: '%s'", table,
                     key, help);
    for (const char *stop = strchr(help, '.'); stop; stop = strchr(stop + 1, '.'))
        require(stop[1] < 'A' || stop[1] > 'Z');
}

static void check_table(const tarn_param_table *table, bool covers_the_struct)
{
    void *params = scratch(table->struct_size, 1);
    tarn_params_init(table, params, table->struct_size);
    tarn_error error;
    if (tarn_params_check(table, params, &error))
        check_failed(__FILE__, __LINE__, "%s", error.text);

    uint32_t next = sizeof(uint32_t);
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        require(row->unit);
        check_help(table->name, row->key, row->help);
        for (const tarn_param *earlier = table->rows; earlier < row; earlier++)
            assert_string_not_equal(earlier->help, row->help);
        require(row->slider[0] >= row->range[0] && row->slider[1] <= row->range[1]);
        require(!covers_the_struct || row->offset == next);
        next += 4 * row->count;
    }
    require(!covers_the_struct || next == table->struct_size);
}

TEST(every_member_of_a_public_struct_has_a_row_with_help_and_a_valid_default)
{
    const tarn_param_table *tables[] = {
        tarn_context_table(),     tarn_view_table(),         tarn_obstacle_table(),
        tarn_fluid_table(),       tarn_splat_table(),        tarn_water_table(),
        tarn_drop_table(),        tarn_water_inputs_table(), tarn_ink_table(),
        tarn_ink_inputs_table(),  tarn_water_bed_table(),    tarn_spring_table(),
        tarn_body_table(),        tarn_environment_table(),  tarn_panorama_table(),
        tarn_point_light_table(), tarn_shadow_map_table(),   tarn_picture_table(),
        tarn_passes_table(),      tarn_sph_table(),          tarn_collider_table(),
        tarn_block_table(),       tarn_sink_table(),         tarn_parcel_table(),
        tarn_spill_table(),       tarn_bottle_table(),       tarn_bottle_inputs_table(),
        tarn_spout_table(),       tarn_drain_table(),        tarn_push_table(),
        tarn_sph_inputs_table(),  tarn_rain_table(),         tarn_wipe_table(),
        tarn_rain_inputs_table()};
    for (int i = 0; i < COUNT_OF(tables); i++)
        check_table(tables[i], true);
    scene_schema schema = effects_schema();
    assert_below(schema.count, MAX_SECTION_KINDS - 8);
    for (int i = 0; i < schema.count; i++) {
        section_key keys[MAX_SECTION_KEYS];
        int count = section_keys(schema.kinds[i], keys);
        assert_below(count, MAX_SECTION_KEYS - 1);
        for (const section_key *key = keys; key < keys + count; key++) {
            if (!key->row)
                check_help(schema.kinds[i]->name, key->name, key->text->help);
        }
        for (int k = 0; k < MAX_SECTION_TABLES && schema.kinds[i]->tables[k].get; k++)
            check_table(schema.kinds[i]->tables[k].get(), false);
    }
}

TEST(an_error_names_the_key_the_value_and_what_is_allowed)
{
    tarn_fluid_params params = tarn_fluid_defaults();
    tarn_error error;
    params.viscosity = -2;
    require(tarn_fluid_check(&params, &error) == TARN_ERROR_INVALID);
    assert_string_equal(error.text, "fluid.viscosity is -2; allowed is 0 to 1000 m²/s");
    params.viscosity = NAN;
    require(tarn_fluid_check(&params, NULL) == TARN_ERROR_INVALID);
    params.viscosity = 0;
    params.left = TARN_EDGE_PERIODIC;
    require(tarn_fluid_check(&params, &error));
    assert_mentions(error.text, "fluid.right must be too");
}

TEST(a_shorter_struct_gets_defaults_for_the_rest_and_is_never_overrun)
{
    size_t size = offsetof(tarn_fluid_params, dye_fade);
    tarn_fluid_params *old = until_test_ends(malloc(size), free);
    tarn_params_init(tarn_fluid_table(), old, size);
    tarn_param_set(&tarn_fluid_table()->rows[1], old, 0, 7);

    tarn_fluid_params ours;
    require(!tarn_params_import(tarn_fluid_table(), old, &ours, NULL));
    require(ours.width == 7 && ours.dye_fade == tarn_fluid_defaults().dye_fade);
    require(!tarn_params_export(tarn_fluid_table(), &ours, old, NULL));
    require(*(uint32_t *)old == size);
}

TEST(a_struct_that_is_zeroed_or_too_new_is_refused)
{
    tarn_fluid_params params = {0};
    tarn_error error;
    require(tarn_fluid_check(&params, &error));
    assert_mentions(error.text, "defaults function");
    params.struct_size = sizeof params + 4;
    require(tarn_fluid_check(&params, &error));
}

typedef struct every_type {
    uint32_t struct_size;
    float size[2], color[3], matrix[16];
    int32_t count, on, mode;
    uint32_t texture;
    double step;
} every_type;

static const char *const MODES[] = {"pin", "pink", "ink", NULL};
#define PARAMS every_type
static const tarn_param EVERY_ROW[] = {
    {PARAM(FLOAT, size), {1, 1}, {-0.1, 1000.5}, {0, 1}, "m", "."},
    {PARAM_COLOR(color, 0, 0, 0, ".")},
    {PARAM_MATRIX(matrix, ".")},
    {PARAM(INT, count), {0}, {INT32_MIN, INT32_MAX}, {0, 9}, "", "."},
    {PARAM_BOOL(on, 0, ".")},
    {PARAM_CHOICE(mode, 0, MODES, ".")},
    {PARAM_OBJECT(texture, ".")},
    {PARAM(DOUBLE, step), {0}, {-1e300, 1e300}, {0, 1}, "s", "."},
};
static const tarn_param_table EVERY = {"all", EVERY_ROW, COUNT_OF(EVERY_ROW), sizeof(every_type)};

static void check_accepted_text(void)
{
    static const char *const CASES[][3] = {{"size", " 640x360", "640 360"},
                                           {"SIZE", "(0.5, -.1) ; metres", "0.5 -0.1"},
                                           {"size", "[1.e2 × 1/8]", "100 0.125"},
                                           {"size", "1,2", "1 2"},
                                           {"color", "0,1,.5", "0 1 0.5"},
                                           {"matrix", "1,2,-3,4,5,6,7,8,9,10,11,12,13,14,15,-1",
                                            "1 2 -3 4 5 6 7 8 9 10 11 12 13 14 15 -1"},
                                           {"color", "#F80", "#ff8800"},
                                           {"color", "0.5 1 0", "0.5 1 0"},
                                           {"matrix", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1.5",
                                            "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1.5"},
                                           {"count", "-2147483648", "-2147483648"},
                                           {"on", "TRUE", "yes"},
                                           {"on", "0", "no"},
                                           {"mode", "PINK ", "pink"},
                                           {"mode", "INK;dark", "ink"},
                                           {"texture", "4294967295", "4294967295"},
                                           {"step", "0.5 / 30", "1/60"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        every_type values = {0};
        char text[TARN_PARAM_TEXT_SIZE];
        const tarn_param *row = tarn_param_find(&EVERY, CASES[i][0]);
        require(!tarn_param_parse(&EVERY, row, CASES[i][1], &values, NULL));
        assert_int_equal(tarn_param_format(row, &values, text, sizeof text), strlen(CASES[i][2]));
        assert_string_equal(text, CASES[i][2]);
    }
}

static void check_refused_text(void)
{
    static const char *const CASES[][3] = {
        {"size", "1 2000", "all.size is 1 2000; allowed is -0.1 to 1000.5 m"},
        {"size", "1 1e300", "allowed is"},
        {"size", "1", "all.size needs 2 numbers, and '1' has 1"},
        {"size", "1 nan", "'nan' is not a finite number"},
        {"size", "1 1.5.5", "'.5' is not a finite number"},
        {"step", "0,5", "decimal comma"},
        {"step", "1/0", "not a finite number"},
        {"step", NULL, "all.step has no value"},
        {"color", "#12345", "3 or 6 hex digits"},
        {"matrix", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17", "has 17"},
        {"count", "1.5", "must be whole"},
        {"texture", "1.5", "must be whole"},
        {"mode", "pi", "allowed is pin, pink or ink"},
        {"colour", "0 0 0", "row is NULL"}};
    static const every_type ZEROS;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        every_type values = ZEROS;
        tarn_error error;
        const tarn_param *row = tarn_param_find(&EVERY, CASES[i][0]);
        require(tarn_param_parse(&EVERY, row, CASES[i][1], &values, &error));
        assert_mentions(error.text, CASES[i][2]);
        assert_memory_equal(&values, &ZEROS, sizeof values);
    }
}

static void check_round_trips(void)
{
    random_stream random = random_start(1, 0);
    for (int i = 0; i < 2000; i++) {
        const tarn_param *row = &EVERY_ROW[i % COUNT_OF(EVERY_ROW)];
        every_type written = {0};
        every_type read = {0};
        for (uint32_t j = 0; j < row->count; j++) {
            double share = pow(random_between(&random, 0, 1), i % 9);
            tarn_param_set(row, &written, j, share * row->range[row->range[0] < 0 ? j % 2 : 1]);
        }
        char text[TARN_PARAM_TEXT_SIZE];
        require(tarn_param_format(row, &written, text, sizeof text) < sizeof text);
        require(!tarn_param_parse(NULL, row, text, &read, NULL));
        assert_memory_equal(&read, &written, sizeof read);
    }
}

/* The build compiles these. Turkish has a decimal comma and a dotless i; Pashto's decimal point
 * takes two bytes. */
TEST(parameters_are_read_and_written_as_text_alike_in_every_locale)
{
    static const char *const LOCALES[] = {"tr_TR", "ps_AF", "C"};
    require(setenv("LOCPATH", TEST_LOCALES, 1) == 0);
    for (int i = 0; i < COUNT_OF(LOCALES); i++) {
        require(setlocale(LC_ALL, LOCALES[i]));
        check_accepted_text();
        check_refused_text();
        check_round_trips();
    }
}

TEST(formatted_text_is_cut_as_snprintf_cuts_it)
{
    every_type values = {.size = {0.25f, 100}, .mode = 7};
    char text[8];
    assert_int_equal(tarn_param_format(&EVERY_ROW[0], &values, NULL, 0), 8);
    assert_int_equal(tarn_param_format(&EVERY_ROW[0], &values, text, 4), 8);
    assert_string_equal(text, "0.2");
    tarn_param_format(tarn_param_find(&EVERY, "mode"), &values, text, sizeof text);
    assert_string_equal(text, "7");
    require(!tarn_param_find(&EVERY, "siz") && !tarn_param_find(&EVERY, "sizes"));

    tarn_error error;
    require(tarn_param_parse(NULL, &EVERY_ROW[0], "", &values, &error));
    assert_string_equal(error.text, "size has no value");
}

TEST(the_clock_gives_the_same_steps_at_any_frame_rate)
{
    static const int RATES[] = {30, 60, 75, 144};
    for (int i = 0; i < COUNT_OF(RATES); i++) {
        tarn_clock clock = tarn_clock_make(1.0 / 60);
        int steps = 0;
        for (int frame = 0; frame < 100 * RATES[i]; frame++)
            steps += tarn_clock_advance(&clock, 1.0 / RATES[i]);
        assert_int_equal(steps, 6000);
    }
}

TEST(a_stall_causes_no_burst_and_nonsense_counts_as_no_time)
{
    tarn_clock clock = tarn_clock_make(0.01);
    assert_int_equal(tarn_clock_advance(&clock, 5), 5);
    assert_int_equal(tarn_clock_advance(&clock, NAN) + tarn_clock_advance(&clock, -1) +
                         tarn_clock_advance(&clock, INFINITY),
                     0);
    assert_int_equal(tarn_clock_advance(&clock, 0.0125), 1);
    assert_near(tarn_clock_fraction(&clock), 0.25, 1e-9);
    clock.catch_up = 0;
    assert_int_equal(tarn_clock_advance(&clock, 5), 500);
}

TEST(srgb_meets_its_published_values_and_palettes_repeat)
{
    assert_near(tarn_srgb_decode(0.5f), 0.214041, 1e-6);
    assert_near(tarn_srgb_encode(0.18f), 0.461356, 1e-6);
    float first[3];
    float later[3];
    tarn_palette_color(TARN_PALETTE_EMBER, 0.3, first);
    tarn_palette_color(TARN_PALETTE_EMBER, -1e6 + 0.3, later);
    assert_near(first[1], later[1], 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(every_member_of_a_public_struct_has_a_row_with_help_and_a_valid_default),
        UNIT_TEST(an_error_names_the_key_the_value_and_what_is_allowed),
        UNIT_TEST(a_shorter_struct_gets_defaults_for_the_rest_and_is_never_overrun),
        UNIT_TEST(a_struct_that_is_zeroed_or_too_new_is_refused),
        UNIT_TEST(parameters_are_read_and_written_as_text_alike_in_every_locale),
        UNIT_TEST(formatted_text_is_cut_as_snprintf_cuts_it),
        UNIT_TEST(the_clock_gives_the_same_steps_at_any_frame_rate),
        UNIT_TEST(a_stall_causes_no_burst_and_nonsense_counts_as_no_time),
        UNIT_TEST(srgb_meets_its_published_values_and_palettes_repeat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
