/* tarn compare: measures how two pictures differ. */
#include "cli/commands.h"
#include "cli/difference.h"
#include "io/file_plan.h"
#include "io/folder.h"
#include "io/json.h"

#include <stdlib.h>
#include <string.h>

static bool print_json(const difference *measured, problem *why)
{
    const picture_limits *limits = &measured->limits;
    json_t *result =
        json_pack("{sb s[[ii][ii]]}", "pass", measured->passes, "sizes", measured->sizes[0][0],
                  measured->sizes[0][1], measured->sizes[1][0], measured->sizes[1][1]);
    bool ok = !measured->same_size ||
              json_object_update_new(
                  result, json_pack("{so so sI so}", "largest", json_from_number(measured->largest),
                                    "mean", json_from_number(measured->mean), "pixels_over",
                                    (json_int_t)measured->over, "share",
                                    json_from_number(measured->share))) == 0;
    ok = ok && json_object_set_new(result, "limits",
                                   json_pack("{so so so}", "tolerance",
                                             json_from_number(limits->tolerance), "share",
                                             json_from_number(limits->share), "mean",
                                             json_from_number(limits->mean))) == 0;
    char *text = ok ? json_dumps(result, JSON_REAL_PRECISION(9)) : NULL;
    json_decref(result);
    if (!text)
        return FAIL_MEMORY(why);
    puts(text);
    free(text);
    return true;
}

static bool report_mismatch(const char *const *paths, problem *why)
{
    char renderers[2][128];
    for (int i = 0; i < 2; i++)
        image_read_renderer(paths[i], renderers[i], sizeof renderers[i]);
    if (renderers[0][0] && renderers[1][0] && strcmp(renderers[0], renderers[1]) != 0)
        return FAIL(why, EXIT_DIFFERENT,
                    "the pictures differ; the likely cause is their renderers, %s and %s",
                    renderers[0], renderers[1]);
    return FAIL(why, EXIT_DIFFERENT, "the pictures differ");
}

static bool compare(const cli_options *options, image pictures[3], problem *why)
{
    const char *const *paths = options->operands.words;
    file_plan files = {0};
    file_plan_read(&files, "the comparison", paths[0]);
    file_plan_read(&files, "the comparison", paths[1]);
    file_plan_write(&files, "--diff", options->diff);
    if (!file_plan_check(&files, why))
        return false;
    if (options->diff && !path_ends_with(options->diff, ".png"))
        return FAIL(why, EXIT_INPUT, "--diff is %s; it must end in .png", options->diff);
    if (!image_load(paths[0], &pictures[0], why) || !image_load(paths[1], &pictures[1], why) ||
        !difference_match_profiles(&pictures[0], &pictures[1], why))
        return false;

    picture_limits limits = difference_limits(options, NULL);
    difference measured = difference_measure(&pictures[0], &pictures[1], &limits);
    if (options->diff &&
        (!difference_draw(&pictures[0], &pictures[1], &limits, &pictures[2], why) ||
         !folder_make_for(options->diff, why) ||
         !image_save(options->diff, &pictures[2], NULL, why)))
        return false;

    char summary[256];
    difference_describe(&measured, summary, sizeof summary);
    if (options->json && !print_json(&measured, why))
        return false;
    if (!options->json)
        printf("%s: %s\n", measured.passes ? "same" : "different", summary);
    return measured.passes || report_mismatch(paths, why);
}

bool command_compare(const cli_options *options, problem *why)
{
    image pictures[3] = {{0}};
    bool ok = compare(options, pictures, why);
    for (int i = 0; i < 3; i++)
        free(pictures[i].pixels);
    return ok;
}
