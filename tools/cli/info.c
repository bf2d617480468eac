/* tarn info: the machine's devices, or the keys of a scene. */
#include "cli/commands.h"
#include "core/text.h"
#include "platform/headless/headless.h"
#include "runtime/effects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct key_text {
    char initial[TARN_PARAM_TEXT_SIZE];
    char allowed[256];
    const char *help;
} key_text;

static key_text describe_key(const struct section *blank, const section_key *key)
{
    const tarn_param *row = key->row;
    key_text described = {.initial = "none"};
    if (!row) {
        text_kind kind = key->text->kind;
        snprintf(described.allowed, sizeof described.allowed, "%s",
                 kind == TEXT_NAME ? "text"
                 : kind == TEXT_PICTURE || kind == TEXT_PANORAMA
                     ? "a picture file"
                     : "an OBJ, glTF, GLB, STL, FBX or PLY file");
        described.help = key->text->help;
        return described;
    }
    described.help = row->help;
    tarn_param_format(row, section_member(blank, key->offset), described.initial,
                      sizeof described.initial);
    if (row->count == 2 && (strcmp(key->name, "position") == 0 || strcmp(key->name, "to") == 0))
        snprintf(described.initial, sizeof described.initial, "%s",
                 key->name[0] == 'p' ? "the middle" : "none");
    if (row->choices)
        tarn_list_names(row->choices, described.allowed, sizeof described.allowed);
    else if (row->type == TARN_PARAM_BOOL || row->type == TARN_PARAM_COLOR)
        snprintf(described.allowed, sizeof described.allowed, "%s",
                 row->type == TARN_PARAM_BOOL ? "yes or no" : "a colour");
    else
        snprintf(described.allowed, sizeof described.allowed, "%.10g to %.10g%s%s", row->range[0],
                 row->range[1], row->unit[0] ? " " : "", row->unit);
    return described;
}

static void print_section(const struct section *blank, bool markdown)
{
    const section_kind *kind = blank->kind;
    const char *name = kind->is_named ? " NAME" : "";
    if (markdown)
        printf("\n## [%s%s]\n\n%s\n\n| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n",
               kind->name, name, kind->help);
    else
        printf("[%s%s]  %s\n", kind->name, name, kind->help);

    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(kind, keys); i < count; i++) {
        key_text text = describe_key(blank, &keys[i]);
        if (markdown)
            printf("| `%s` | %s | %s | %s |\n", keys[i].name, text.initial, text.allowed,
                   text.help);
        else
            printf("  %s.%s = %s  (%s)\n      %s\n", kind->name, keys[i].name, text.initial,
                   text.allowed, text.help);
    }
    if (!markdown)
        putchar('\n');
}

static bool print_keys(bool markdown, problem *why)
{
    if (markdown)
        puts("# Parameters\n\n"
             "Use this page to look up any key of a [scene](scenes.md). The keys of an effect's "
             "section are also\nthe members of the library's structs. In a scene, a few defaults\n"
             "[follow from other keys](scenes-reference.md#defaults-that-follow-from-other-keys). "
             "`tarn info markdown` prints this page.");
    scene_schema schema = effects_schema();
    for (int i = 0; i < schema.count; i++) {
        struct section *blank = section_create(schema.kinds[i], "");
        if (!blank)
            return FAIL_MEMORY(why);
        print_section(blank, markdown);
        section_destroy(blank);
    }
    return true;
}

static bool print_device(const gl_request *request, const char *title, problem *why)
{
    headless gl;
    bool ok = headless_open(&gl, request, why);
    if (ok)
        printf("%s: %s\n  GL version: %s\n  back end: %s\n", title,
               tarn_context_renderer(gl.context), tarn_context_gl_version(gl.context),
               backend_name(gl.context));
    headless_close(&gl);
    return ok;
}

bool command_info(const cli_options *options, problem *why)
{
    const char *topic = options->operands.words[0];
    if (topic && (strcmp(topic, "params") == 0 || strcmp(topic, "markdown") == 0))
        return print_keys(topic[0] == 'm', why);
    if (topic)
        return FAIL(why, EXIT_INPUT, "`tarn info` knows params and markdown, and not '%.60s'",
                    topic);

    char scenes[256];
    scene_list_shipped(scenes, sizeof scenes);
    printf("Tarn %s\nshipped scenes: %s\n", tarn_version(), scenes);
    gl_request request = options_request(options, NULL);
    if (!print_device(&request, "in use", why))
        return false;
    for (int i = 0, count = options->gl.device == DEVICE_BEST ? headless_device_count() : 0;
         i < count; i++) {
        char title[32];
        snprintf(title, sizeof title, "device %d", i);
        request.device = i;
        if (!print_device(&request, title, why))
            printf("%s: %s\n", title, why->text);
    }
    return true;
}
