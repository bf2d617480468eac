#ifndef TARN_IO_UTF8_H
#define TARN_IO_UTF8_H

#include "io/files.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Converts a text file to UTF-8, and keeps any byte order mark. UTF-16 shows by its mark, or by the
 * zero beside a first character that is ASCII. What is neither that nor UTF-8 is taken as Latin-1,
 * in which any bytes are text. */
bool utf8_decode(const char *name, file_bytes *file, problem *why);

/* Replaces each byte that is not part of a valid UTF-8 character with '?'. File names and scenes
 * can hold any bytes, and JSON and XML cannot. */
void utf8_repair(char *text);

#endif
