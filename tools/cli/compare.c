/* tarn compare: measures how two pictures differ. */
#include "cli/commands.h"
#include "cli/difference.h"
#include "io/file_plan.h"
#include "io/folder.h"
#include "io/json.h"

#include <stdlib.h>
#include <string.h>

static bool print_json(const difference *found, problem *why)
{
    const picture_limits *limits = &found->limits;
    json_t *result =
        json_pack("{sb s[[ii][ii]]}", "pass", found->passes, "sizes", found->sizes[0][0],
                  found->sizes[0][1], found->sizes[1][0], found->sizes[1][1]);
    bool ok =
        !found->same_size ||
        json_object_update_new(
            result, json_pack("{so so sI so}", "largest", json_from_number(found->largest), "mean",
                              json_from_number(found->mean), "pixels_over", (json_int_t)found->over,
                              "share", json_from_number(found->share))) == 0;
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

static bool compare(const options *chosen, image pictures[3], problem *why)
{
    const char *const *paths = chosen->operands.words;
    file_plan files = {0};
    file_plan_read(&files, "the comparison", paths[0]);
    file_plan_read(&files, "the comparison", paths[1]);
    file_plan_write(&files, "--diff", chosen->diff);
    if (!file_plan_check(&files, why))
        return false;
    if (chosen->diff && !path_ends_with(chosen->diff, ".png"))
        return FAIL(why, EXIT_INPUT, "--diff is %s; it must end in .png", chosen->diff);
    if (!image_load(paths[0], &pictures[0], why) || !image_load(paths[1], &pictures[1], why) ||
        !difference_match_profiles(&pictures[0], &pictures[1], why))
        return false;

    picture_limits limits = difference_limits(chosen, NULL);
    difference found = difference_measure(&pictures[0], &pictures[1], &limits);
    if (chosen->diff &&
        (!difference_draw(&pictures[0], &pictures[1], &limits, &pictures[2], why) ||
         !folder_make_for(chosen->diff, why) || !image_save(chosen->diff, &pictures[2], NULL, why)))
        return false;

    char figures[256];
    difference_describe(&found, figures, sizeof figures);
    if (chosen->json && !print_json(&found, why))
        return false;
    if (!chosen->json)
        printf("%s: %s\n", found.passes ? "same" : "different", figures);
    return found.passes || report_mismatch(paths, why);
}

bool command_compare(const options *chosen, problem *why)
{
    image pictures[3] = {{0}};
    bool ok = compare(chosen, pictures, why);
    for (int i = 0; i < 3; i++)
        free(pictures[i].pixels);
    return ok;
}
