/* What Assimp 5.2 would misread, or take gigabytes over, is repaired or refused before it sees it.
 */
#ifndef TARN_IO_MESHES_PREFLIGHT_H
#define TARN_IO_MESHES_PREFLIGHT_H

#include "io/files.h"

#define MAX_NODE_DEPTH 1000

/* The extension says what the file is. It may replace the file's bytes. */
bool preflight_mesh(const char *path, file_bytes *file, problem *why);

/* Assimp does not say where a glTF file's JSON is wrong. If it is, this replaces `why`. */
void preflight_explain_json(const char *path, problem *why);

#endif
