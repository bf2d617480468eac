/* A world's whole state, to be restored in a world of the same scene. Its parameters are not part
 * of it, so the scene's look, and what its timeline does later, may differ. */
#ifndef TARN_RUNTIME_STATE_H
#define TARN_RUNTIME_STATE_H

#include "io/files.h"
#include "runtime/world.h"

/* Free `state->bytes`, even after a failure. Events that are waiting for the next step are left
 * out. */
bool world_save_state(struct world *world, file_bytes *state, problem *why);

/* It drops the events that have been posted or recorded. A failure changes nothing. */
bool world_restore_state(struct world *world, const file_bytes *state, problem *why);

/* The same, with a file. It is written whole or not at all. */
bool world_save_state_file(struct world *world, const char *path, problem *why);
bool world_load_state_file(struct world *world, const char *path, problem *why);

/* For an effect's `archive`: the state of one of the library's objects. */
void archive_object(archive *stream, tarn_context *context, const library_calls *calls,
                    void *object);

#endif
