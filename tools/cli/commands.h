/* The subcommands. Each returns false on a failure, which includes pictures that differ. */
#ifndef TARN_CLI_COMMANDS_H
#define TARN_CLI_COMMANDS_H

#include "cli/options.h"

bool command_play(const options *chosen, problem *why);
bool command_render(const options *chosen, problem *why);
bool command_compare(const options *chosen, problem *why);
bool command_test(const options *chosen, problem *why);
bool command_tiles(const options *chosen, problem *why);
bool command_info(const options *chosen, problem *why);

extern const char TILES_SUMMARY[];

#endif
