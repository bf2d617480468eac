#ifndef TARN_IO_UTF8_H
#define TARN_IO_UTF8_H

/* Replaces each byte that is not part of a valid UTF-8 character with '?'. File names and scenes
 * can hold any bytes, and JSON and XML cannot. */
void utf8_repair(char *text);

#endif
