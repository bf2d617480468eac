/* Saved state: a run goes on from it exactly, and a bad one changes nothing. */
#include "core/random.h"
#include "runtime/fields.h"
#include "runtime/state.h"
#include "support/fixture.h"

#define HEADER_BYTES 40
#define SAVED_AT 14 /* steps: within a cycle of each flow map */

typedef struct resume_case {
    const char *name;
    int before, after; /* steps */
} resume_case;

static const resume_case CASES[] = {{"pool", SAVED_AT, 12}, {"marble", SAVED_AT, 6},
                                    {"calm", 45, 80},       {"river", SAVED_AT, 8},
                                    {"bottles", 20, 20},    {"tank", SAVED_AT, 6},
                                    {"honey", SAVED_AT, 3}, {"shaken", SAVED_AT, 6}};

static struct world *open_case(const char *name, const char *override)
{
    char path[512];
    snprintf(path, sizeof path, "%s/%s.ini", TEST_STATES, name);
    return shipped_world(path, (const char *const[]){override, NULL});
}

static void take_steps(struct world *world, int count)
{
    problem why;
    for (int i = 0; i < count; i++)
        require(world_step(world, &why));
}

static file_bytes state_of(struct world *world)
{
    file_bytes saved;
    problem why;
    require(world_save_state(world, &saved, &why));
    until_test_ends(saved.bytes, free);
    return saved;
}

static void restore(struct world *world, file_bytes saved)
{
    problem why;
    GLint bound = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (!world_restore_state(world, &saved, &why))
        check_failed(__FILE__, __LINE__, "%s", why.text);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    require(bound == 0);
}

static void assert_state(struct world *world, file_bytes expected, const char *name)
{
    file_bytes now = state_of(world);
    size_t same = HEADER_BYTES;
    while (same < now.size && same < expected.size && now.bytes[same] == expected.bytes[same])
        same++;
    if (same != expected.size || now.size != expected.size)
        check_failed(__FILE__, __LINE__, "%s: the states of %zu and %zu bytes part at %zu", name,
                     now.size, expected.size, same);
}

static npy_array field_of(struct world *world, named_field field)
{
    npy_array array = {0};
    problem why;
    require(field_read(world, field, &array, &why));
    until_test_ends(array.values, free);
    return array;
}

/* States are equal too if both leave something out. So compare all that is stepped and can be read.
 */
static void assert_same_fields(struct world *world, struct world *expected)
{
    const struct scene *scene = world->live.origin;
    for (int i = 0; i < scene->count; i++) {
        const struct section *owner = scene->sections[i];
        const effect_type *type = effect_of_kind(owner->kind);
        const field_kind *kind = type && type->sections[0] == owner->kind ? type->fields : NULL;
        for (; kind && kind->name; kind++) {
            char name[128];
            named_field field;
            snprintf(name, sizeof name, "%s.%s.%s", owner->kind->name, owner->name, kind->name);
            if (kind->refresh || !field_find(scene, name, &field, &(problem){0}))
                continue;
            npy_array a = field_of(world, field);
            npy_array b = field_of(expected, field);
            if (npy_count(&a) != npy_count(&b) ||
                memcmp((void *)a.values, (void *)b.values, npy_count(&a) * sizeof(float)) != 0)
                check_failed(__FILE__, __LINE__, "%s: %s differs", scene->path, name);
        }
    }
}

static void assert_not_restored(struct world *world, file_bytes bad, const char *reason)
{
    file_bytes before = state_of(world);
    problem why;
    require(!world_restore_state(world, &bad, &why) && why.status == EXIT_INPUT);
    assert_mentions(why.text, reason);
    assert_state(world, before, reason);
}

static file_bytes copy_of(file_bytes original)
{
    return (file_bytes){memcpy(scratch(original.size + 8, 1), original.bytes, original.size),
                        original.size};
}

/* In a new world, and in the same one after it has gone further. */
TEST(a_resumed_run_gives_the_same_bytes)
{
    for (const resume_case *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        struct world *straight = open_case(each->name, NULL);
        take_steps(straight, each->before + each->after);
        file_bytes end = state_of(straight);

        struct world *first = open_case(each->name, NULL);
        take_steps(first, each->before);
        file_bytes middle = state_of(first);
        take_steps(first, each->after);
        assert_state(first, end, each->name);

        struct world *worlds[] = {open_case(each->name, NULL), first};
        for (int i = 0; i < COUNT_OF(worlds); i++) {
            restore(worlds[i], middle);
            assert_state(worlds[i], middle, each->name);
            take_steps(worlds[i], each->after);
            assert_state(worlds[i], end, each->name);
            assert_same_fields(worlds[i], straight);
        }
        if (strcmp(each->name, "calm") == 0)
            require(tarn_fluid_activity(world_fluid(first)) != TARN_AWAKE);
    }
}

TEST(drawing_between_steps_changes_no_state)
{
    for (const resume_case *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        struct world *plain = open_case(each->name, NULL);
        struct world *shown = open_case(each->name, NULL);
        problem why;
        take_steps(plain, 6);
        for (int i = 0; i < 6; i++)
            require(world_show_time(shown, (i + 0.3) * shown->step, &why));
        assert_state(shown, state_of(plain), each->name);
    }
}

TEST(a_bad_state_is_refused_with_its_cause)
{
    struct world *pool = open_case("pool", NULL);
    take_steps(pool, 3);
    file_bytes good = state_of(pool);
    take_steps(pool, 2);

    file_bytes bad = copy_of(good);
    const size_t cuts[] = {1, 20, HEADER_BYTES, good.size / 2, good.size - 1};
    for (int i = 0; i < COUNT_OF(cuts); i++)
        assert_not_restored(pool, (file_bytes){bad.bytes, cuts[i]}, "cut short");
    assert_not_restored(pool, (file_bytes){bad.bytes, 0}, "empty");
    assert_not_restored(pool, (file_bytes){bad.bytes, good.size + 4}, "too long");
    bad.bytes[good.size / 2] ^= 1;
    assert_not_restored(pool, bad, "damaged");
    bad.bytes[8] = 2;
    assert_not_restored(pool, bad, "format version 2");
    bad.bytes[0] = 'P';
    assert_not_restored(pool, bad, "not a state");

    assert_not_restored(open_case("marble", NULL), good, "of a scene with [fluid] [water]");
    assert_not_restored(open_case("pool", "scene.step=0.01"), good, "scene.step");
    /* The rain is the last to be loaded, so all before it must be put back. */
    struct world *wider = open_case("pool", "rain.size=0.03 0.012");
    take_steps(wider, 9);
    assert_not_restored(wider, good, "rain.size was 0.02 0.012 when it was saved, and is 0.03");

    size_t size = tarn_rain_save(world_rain(pool), NULL, 0);
    char *rain = scratch(size + 1, 1);
    require(tarn_rain_save(world_rain(pool), rain + 1, size - 1) == size && rain[size] == 0);
    require(tarn_rain_save(world_rain(pool), rain + 1, size) == size);
    assert_refused(tarn_fluid_restore(world_fluid(pool), rain + 1, size), "is of \"rain\"");
    assert_ok(tarn_rain_restore(world_rain(pool), rain + 1, size));
    assert_ok(tarn_fluid_step_stage(world_fluid(pool), TARN_FLUID_STAGE_ADVECT, 0.01));
    require(tarn_fluid_save(world_fluid(pool), NULL, 0) == 0);
    assert_mentions(tarn_context_error(fixture.context)->text, "between the stages");
}

/* Seals the library's states within a world's, and then that. */
static void seal_all(file_bytes forged, file_bytes original)
{
    for (size_t i = HEADER_BYTES; i + HEADER_BYTES <= original.size; i += 4) {
        uint64_t size = 0;
        memcpy(&size, original.bytes + i - sizeof size, sizeof size);
        if (memcmp(original.bytes + i, original.bytes, 8) == 0)
            tarn_archive_seal(forged.bytes + i, (size_t)size);
    }
    tarn_archive_seal(forged.bytes, forged.size);
}

/* Most of a state is texels, so a word that looks like a count is tried more often. */
static void forge(file_bytes forged, random_stream *random)
{
    static const uint32_t WORDS[] = {0,          1,          2,          63,         255,
                                     65536,      0x7fffffff, 0xffffffff, 0x7f800000, 0x7fc00000,
                                     0x7f000000, 0xfe000000, 0x4e000000, 0x00800000, 0xbf800000};
    uint32_t *words = (uint32_t *)(void *)forged.bytes;
    size_t index = 0;
    for (int tries = random_bits(random) % 2 ? 1 : 400; tries > 0; tries--) {
        index = HEADER_BYTES / 4 + random_bits(random) % ((forged.size - HEADER_BYTES) / 4);
        if (words[index] > 0 && words[index] < 4096) {
            index += random_bits(random) % 2 ? 0 : random_bits(random) % 24;
            break;
        }
    }
    index = index < forged.size / 4 ? index : HEADER_BYTES / 4;
    uint64_t choice = random_bits(random) % (COUNT_OF(WORDS) + 4);
    words[index] =
        choice < COUNT_OF(WORDS) ? WORDS[choice] : words[index] ^ 1u << random_bits(random) % 32;
}

/* With a good checksum it reaches the reader's own checks. What is accepted must be safe to run. */
TEST(forged_states_are_refused_or_harmless)
{
    random_stream random = random_start(21, 0);
    int refused = 0;
    int rounds = fixture.full ? 3000 : 12;
    for (const resume_case *each = CASES; each < CASES + COUNT_OF(CASES); each++) {
        struct world *world = open_case(each->name, NULL);
        take_steps(world, each->before);
        file_bytes good = state_of(world);
        file_bytes forged = copy_of(good);
        for (int round = 0; round < rounds; round++) {
            problem why;
            memcpy(forged.bytes, good.bytes, good.size);
            forge(forged, &random);
            seal_all(forged, good);
            if (world_restore_state(world, &forged, &why)) {
                for (int i = 0; i < 2; i++)
                    world_step(world, &why);
                restore(world, good);
                continue;
            }
            file_bytes after;
            require(why.status == EXIT_INPUT && world_save_state(world, &after, &why));
            require(after.size == good.size && same_bytes(after.bytes, good.bytes, good.size));
            free(after.bytes);
            refused++;
        }
    }
    assert_between((double)refused / (rounds * COUNT_OF(CASES)), 0.1, 0.6);
}

GL_TEST_MAIN(GL_TEST(a_resumed_run_gives_the_same_bytes),
             GL_TEST(drawing_between_steps_changes_no_state),
             GL_TEST(a_bad_state_is_refused_with_its_cause),
             GL_TEST(forged_states_are_refused_or_harmless))
