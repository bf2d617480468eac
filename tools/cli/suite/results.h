/* The folder of a run's results: the pictures of what did not pass, and a record of every test.
 * Each shard has a record of its own, so that shards' folders can be copied into one. */
#ifndef TARN_CLI_SUITE_RESULTS_H
#define TARN_CLI_SUITE_RESULTS_H

#include "cli/suite/suite.h"

/* CRC-32, which starts at 0. */
uint32_t checksum_add(uint32_t checksum, const void *bytes, size_t size);

static inline const char *results_folder(const cli_options *options)
{
    return options->results ? options->results : "tarn-results";
}

/* A shard keeps the pictures that passed too, for the merged report. */
static inline bool results_keep_all(const cli_options *options)
{
    return options->shard[1] > 1;
}

/* The options that change the pictures, as they would be typed, each after a space. Free it. */
char *results_overrides(const cli_options *options);

/* Adds every file that the run could write there. */
void results_plan(const suite *tests, file_plan *files);

/* Removes what the last run wrote there, and nothing else. The other shards' files are kept. */
bool results_begin(const suite *tests, problem *why);

/* Writes those of a result's pictures that are to be kept. */
bool results_keep(const suite *tests, const test_case *test, test_result *result, problem *why);

/* Writes the record, if a picture was kept or the folder was asked for. */
bool results_finish(const suite *tests, problem *why);

/* The cases of every record in the folders, or else in the folders just below them. With
 * `needs_every_shard`, they must add up to whole runs. */
bool results_load(suite *loaded, const word_list *folders, bool needs_every_shard, problem *why);

/* Reads a loaded picture's bytes, and checks that they are the ones that were written. */
bool results_read_picture(artifact *picture, problem *why);

/* record.c: the JSON file, in which paths are relative to its folder. */
bool record_write(const suite *tests, const char *path, problem *why);
bool record_read(suite *loaded, const char *path, int shard[2], problem *why);

#endif
