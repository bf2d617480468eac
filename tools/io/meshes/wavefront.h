/* The lines of Wavefront's OBJ and MTL files. */
#ifndef TARN_IO_MESHES_WAVEFRONT_H
#define TARN_IO_MESHES_WAVEFRONT_H

#include "io/files.h"

#define BLANKS " \t"

/* `rest` has no blanks at its ends. It keeps any comment, since 3ds Max puts a # in its names. Both
 * strings lie in the file's bytes. */
typedef bool (*wavefront_handler)(void *user, const char *keyword, char *rest, problem *why);

/* It changes the file's bytes. The handler's failure gets "NAME:LINE: " before its text. */
bool wavefront_parse(const char *name, file_bytes *file, wavefront_handler handle, void *user,
                     problem *why);

/* Reads finite numbers, up to `maximum` or the first word that is not one. Returns their count, and
 * moves `text` on to the next word. */
int wavefront_numbers(char **text, float *numbers, int maximum);

/* What to add to the message that `word` is not a number, or "". */
const char *wavefront_number_hint(const char *word);

#endif
