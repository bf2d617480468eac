/* Listing folders, and making them. */
#ifndef TARN_IO_FOLDER_H
#define TARN_IO_FOLDER_H

#include "io/problem.h"

/* It owns its strings. Starts as zeros. */
typedef struct name_list {
    char **names;
    int count, capacity;
    bool failed; /* there was no memory for one */
} name_list;

/* Takes ownership of `name`, which may be the NULL of a failed allocation. */
void name_list_add(name_list *list, char *name);
bool name_list_has(const name_list *list, const char *name);
void name_list_free(name_list *list);

/* The names in a folder, in the order of their bytes. After a failure the list is empty. */
bool folder_list(const char *folder, name_list *list, problem *why);

/* Makes a folder, and those above it that are missing. */
bool folder_make(const char *folder, problem *why);

/* Likewise the one that a file is to be in. */
bool folder_make_for(const char *file, problem *why);

#endif
