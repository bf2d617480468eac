/* INI text as people and their editors save it. */
#ifndef TARN_SCENE_INI_H
#define TARN_SCENE_INI_H

#include "io/files.h"

/* A section's header, with `key` NULL; or a key and its value, with `section` NULL. The strings are
 * trimmed, have no comment, and lie in the file's bytes. */
typedef struct ini_line {
    int number;
    char *section, *key, *value;
    bool quoted; /* the value was, and is now without its quotes */
} ini_line;

typedef bool (*ini_handler)(void *user, const ini_line *line, problem *why);

/* Reads UTF-8, UTF-16 or Latin-1, and may replace or overwrite the file's bytes. A failure, the
 * handler's too, gets "NAME:LINE: " before its text. */
bool ini_parse(const char *name, file_bytes *file, ini_handler handle, void *user, problem *why);

/* Cuts the blanks from both ends, in place. */
char *ini_trim(char *text);

#endif
