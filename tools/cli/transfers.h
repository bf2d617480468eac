/* --load and --dump. */
#ifndef TARN_CLI_TRANSFERS_H
#define TARN_CLI_TRANSFERS_H

#include "cli/options.h"
#include "io/file_plan.h"
#include "runtime/fields.h"

typedef struct transfer {
    named_field field;
    const char *path;
} transfer;

typedef struct transfers {
    transfer loads[MAX_REPEATS], dumps[MAX_REPEATS];
    int load_count, dump_count;
    bool any_per_frame;
} transfers;

/* Checks the names. It needs no GL and touches no file. */
bool transfers_plan(transfers *all, const cli_options *options, const struct scene *scene,
                    problem *why);

/* Adds the scene, the files that it names, and the loads and dumps. */
void transfers_list_files(const transfers *all, const struct scene *scene, long long last_frame,
                          file_plan *files);

/* Checks that each dump could be written. */
bool transfers_probe(const transfers *all, problem *why);

bool transfers_load(const transfers *all, struct world *world, problem *why);

/* Writes the dumps that have a frame number, or with `frame` negative the others. */
bool transfers_dump(const transfers *all, struct world *world, long long frame, problem *why);

/* Checks that a name, with a frame number or without, could be written. */
bool probe_pattern(const char *pattern, problem *why);

#endif
