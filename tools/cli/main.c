/* The tarn command: finds the subcommand, and reports how it went. */
#include "cli/commands.h"
#include "io/output.h"
#include "platform/os/system.h"
#include "scene/value.h"
#include "toy/toy.h"

#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name, *operands;
    int min_operands, max_operands;
    bool (*run)(const cli_options *options, problem *why);
    const char *summary, *details, *example;
} command;

static const command COMMANDS[COMMAND_COUNT] = {
    [COMMAND_PLAY] = {"play", "[SCENE|FILE]", 0, 1, command_play,
                      "Play with a scene, a picture or a mesh in a window. By default pond.",
                      TOY_HELP, "tarn play ink --size 1600x900"},
    [COMMAND_RENDER] = {"render", "SCENE", 1, 1, command_render,
                        "Write a scene's pictures, videos, fields and figures, with no display.",
                        NULL,
                        "tarn render pond -o pond.png --size 1920x1080 --set water.rainfall=5"},
    [COMMAND_COMPARE] = {"compare", "A.png B.png", 2, 2, command_compare,
                         "Say whether two pictures are the same, within limits.", NULL,
                         "tarn compare old.png new.png --diff diff.png"},
    [COMMAND_TEST] = {"test", "PATH...", 1, MAX_REPEATS - 1, command_test,
                      "Compare scenes, or folders of them, with their stored pictures.", NULL,
                      "tarn test scenes --report report.html"},
    [COMMAND_TILES] = {"tiles", "DIR", 1, 1, command_tiles, TILES_SUMMARY, NULL, "tarn tiles ."},
    [COMMAND_INFO] = {"info", "[params|markdown]", 0, 1, command_info,
                      "List the devices, or every key of a scene.", NULL, "tarn info params"},
};

static void print_overview(void)
{
    char scenes[256];
    scene_list_shipped(scenes, sizeof scenes);
    printf("Tarn %s: real-time liquids for OpenGL.\n\n", tarn_version());
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("  tarn %-8s%-19s%s\n", COMMANDS[i].name, COMMANDS[i].operands, COMMANDS[i].summary);
    printf("\nSCENE is a file, or %s.\nEach command has its own --help.\n"
           "Exit status: 0 done, 1 pictures differ, 2 bad usage or input, 3 the machine lacks "
           "something, or a write failed.\n",
           scenes);
}

static void print_help(command_id id)
{
    const command *entry = &COMMANDS[id];
    printf("Usage: tarn %s %s [OPTIONS]\n\n%s\n\n", entry->name, entry->operands, entry->summary);
    if (entry->details)
        printf("%s\n", entry->details);
    options_print_help(id);
    printf("\nExample: %s\n", entry->example);
}

static bool run(command_id id, char **arguments, problem *why)
{
    const command *entry = &COMMANDS[id];
    cli_options options;
    if (!options_parse(&options, id, arguments, why))
        return false;
    if (options.wants_help) {
        print_help(id);
        return true;
    }
    if (options.operands.count < entry->min_operands)
        return FAIL(why, EXIT_INPUT, "`tarn %s` needs %s", entry->name, entry->operands);
    if (options.operands.count > entry->max_operands)
        return FAIL(why, EXIT_INPUT, "'%.100s' is one word too many for `tarn %s %s`",
                    options.operands.words[entry->max_operands], entry->name, entry->operands);
    return entry->run(&options, why);
}

/* A first word that is no command is a scene to play, unless it is nearly a command. */
static bool dispatch(char **arguments, problem *why)
{
    const char *first = arguments[0] ? arguments[0] : "";
    suggestion nearest = {0};
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(first, "help") == 0 && arguments[1] &&
            strcmp(arguments[1], COMMANDS[i].name) == 0) {
            print_help((command_id)i);
            return true;
        }
        if (strcmp(first, COMMANDS[i].name) == 0)
            return run((command_id)i, arguments + 1, why);
        suggestion_consider(&nearest, first, COMMANDS[i].name);
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
        print_overview();
    else if (strcmp(first, "--version") == 0)
        printf("tarn %s\n", tarn_version());
    else if (nearest.name && nearest.distance <= strlen(nearest.name) / 3 && !file_exists(first))
        return FAIL(why, EXIT_INPUT, "there is no command '%.60s'; did you mean '%s'?", first,
                    nearest.name);
    else
        return run(COMMAND_PLAY, arguments, why);
    return true;
}

int main(int argc, char **argv)
{
    argv = os_start(argv);
    output_guard_interrupts();
    problem why = {0};
    bool ok = dispatch(argc > 0 ? argv + 1 : argv, &why);
    if (fflush(stdout) != 0 && ok)
        ok = FAIL(&why, EXIT_MACHINE, "cannot write to standard output");
    return ok ? EXIT_DONE : problem_print(&why);
}
