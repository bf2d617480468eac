/* The subcommands. Each returns false on a failure, which includes pictures that differ. */
#ifndef TARN_CLI_COMMANDS_H
#define TARN_CLI_COMMANDS_H

#include "cli/options.h"

bool command_play(const cli_options *options, problem *why);
bool command_render(const cli_options *options, problem *why);
bool command_compare(const cli_options *options, problem *why);
bool command_test(const cli_options *options, problem *why);
bool command_tiles(const cli_options *options, problem *why);
bool command_info(const cli_options *options, problem *why);

extern const char TILES_SUMMARY[];

#endif
