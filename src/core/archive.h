/* Saved state as a stream of little-endian values. One function serializes an object, and serves
 * to measure, to save and to load it, so the three cannot disagree.
 *
 * After a failure an archive reads and writes nothing more and keeps the first error, so such a
 * function is a plain list. The order of its calls is the format: see docs/architecture.md. */
#ifndef TARN_CORE_ARCHIVE_H
#define TARN_CORE_ARCHIVE_H

#include "core/error.h"
#include "core/numeric.h"

typedef struct archive {
    unsigned char *output;      /* NULL while it loads, or only measures */
    const unsigned char *input; /* NULL unless it loads */
    size_t size, used;
    bool is_trusted;  /* the input has never left this process, so any number in it is allowed */
    const char *part; /* for messages: what is being serialized */
    tarn_error error;
} archive;

/* Something that can be saved. `kind` is a word of at most eight letters. */
typedef struct archived {
    const char *kind;
    void (*list)(archive *stream, void *object);
    void *object;
} archived;

/* Returns the state's size, and writes it if that fits. Returns 0 on failure. */
size_t tarn_archive_save(archived target, void *data, size_t capacity, tarn_error *error);

/* If it fails part of the way through, it loads the state from before again. */
tarn_status tarn_archive_restore(archived target, const void *data, size_t size, tarn_error *error);

/* Writes the size and the checksum into a state's header. */
void tarn_archive_seal(void *data, size_t size);

static inline bool archive_is_ok(const archive *stream)
{
    return stream->error.status == TARN_OK;
}

/* Whether it is loading, and all has gone well. */
static inline bool archive_is_loading(const archive *stream)
{
    return stream->input && archive_is_ok(stream);
}

/* Fails with `error`, unless `status` is good. Returns whether the archive still is. */
bool tarn_archive_check(archive *stream, tarn_status status, const tarn_error *error);

/* Fails as damaged, unless `holds`. Returns whether the archive is still good. */
bool tarn_archive_require(archive *stream, bool holds);

/* The next bytes, to be written or read. Either is NULL if there is nothing to do. */
typedef struct archive_span {
    unsigned char *output;
    const unsigned char *input;
} archive_span;

archive_span tarn_archive_span(archive *stream, size_t bytes);

/* For values that may be anything. */
void tarn_archive_bytes(archive *stream, void *values, size_t bytes);

void tarn_archive_bool(archive *stream, bool *value);
void tarn_archive_int(archive *stream, int32_t *value, int32_t minimum, int32_t maximum);

/* None may be NaN, or larger in magnitude than `limit`. */
void tarn_archive_floats(archive *stream, void *values, size_t count, float limit);
void tarn_archive_double(archive *stream, double *value, double limit);

/* For a float, or an array or a struct of nothing else; and for an integer that may be anything. */
#define ARCHIVE_FLOATS(stream, member) \
    tarn_archive_floats(stream, &(member), sizeof(member) / 4, FLT_MAX)
#define ARCHIVE_BITS(stream, member) tarn_archive_bytes(stream, &(member), sizeof(member))

/* A struct that has a table. The names of GL objects in it are not saved, and stay as they are. */
void tarn_archive_params(archive *stream, const tarn_param_table *table, void *params);

/* Saves one or two or three values that are not state, and refuses to load where they differ. */
void tarn_archive_expect(archive *stream, const char *name, const int32_t *values, int count);
void tarn_archive_expect_floats(archive *stream, const char *name, const float *values, int count);

/* The same for a member of a struct, named by its key. */
void tarn_archive_expect_param(archive *stream, const tarn_param_table *table, const char *key,
                               const void *params);

#endif
