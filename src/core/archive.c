#include "core/archive.h"

#include "core/table.h"

#include <stdio.h>
#include <stdlib.h>

#define MAGIC "TARNSAVE"
#define FORMAT_VERSION 1
#define MAX_PARAMS_WORDS 256
#define LENGTH_TOLERANCE 1e-4f /* a measured length differs a little between maths libraries */

typedef struct header {
    char magic[8];
    uint32_t version, unused;
    char kind[8];
    uint64_t size, checksum; /* with the header; and of all that follows it */
} header;

/* ---- Values -------------------------------------------------------------------------------- */

bool tarn_archive_check(archive *stream, tarn_status status, const tarn_error *error)
{
    if (status && archive_is_ok(stream))
        stream->error = *error;
    return archive_is_ok(stream);
}

bool tarn_archive_require(archive *stream, bool holds)
{
    if (!holds && archive_is_loading(stream) && !stream->is_trusted)
        tarn_fail(&stream->error, TARN_ERROR_INVALID,
                  "the state is damaged: it has an impossible value for %s, before byte %zu",
                  stream->part, stream->used);
    return archive_is_ok(stream);
}

archive_span tarn_archive_span(archive *stream, size_t bytes)
{
    size_t start = stream->used;
    bool fits = start <= stream->size && bytes <= stream->size - start;
    if (!tarn_archive_require(stream, fits))
        return (archive_span){0};
    stream->used += bytes;
    return (archive_span){fits && stream->output ? stream->output + start : NULL,
                          fits && stream->input ? stream->input + start : NULL};
}

void tarn_archive_bytes(archive *stream, void *values, size_t bytes)
{
    archive_span span = tarn_archive_span(stream, bytes);
    if (span.output && bytes > 0)
        memcpy(span.output, values, bytes);
    if (span.input && bytes > 0)
        memcpy(values, span.input, bytes);
}

void tarn_archive_int(archive *stream, int32_t *value, int32_t minimum, int32_t maximum)
{
    int32_t copy = *value;
    ARCHIVE_BITS(stream, copy);
    if (tarn_archive_require(stream, copy >= minimum && copy <= maximum))
        *value = copy;
}

void tarn_archive_bool(archive *stream, bool *value)
{
    int32_t wide = *value;
    tarn_archive_int(stream, &wide, 0, 1);
    *value = wide;
}

void tarn_archive_floats(archive *stream, void *values, size_t count, float limit)
{
    tarn_archive_bytes(stream, values, count * sizeof(float));
    tarn_archive_require(stream,
                         !stream->input || first_out_of_range(values, count, limit) == count);
}

void tarn_archive_double(archive *stream, double *value, double limit)
{
    ARCHIVE_BITS(stream, *value);
    tarn_archive_require(stream, fabs(*value) <= limit);
}

/* `from` is NULL for zeros. */
static void copy_objects(const tarn_param_table *table, void *to, const void *from)
{
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        if (row->type == TARN_PARAM_OBJECT)
            tarn_param_set(row, to, 0, from ? tarn_param_get(row, from, 0) : 0);
    }
}

/* It keeps its size, so the state of a release with a shorter struct still loads. */
void tarn_archive_params(archive *stream, const tarn_param_table *table, void *params)
{
    int32_t stored[MAX_PARAMS_WORDS] = {0};
    int32_t imported[MAX_PARAMS_WORDS];
    memcpy(stored, params, table->struct_size);
    copy_objects(table, stored, NULL);
    stored[0] = (int32_t)table->struct_size;
    tarn_archive_int(stream, stored, sizeof *stored, (int32_t)table->struct_size);
    tarn_archive_bytes(stream, stored + 1, (size_t)stored[0] - sizeof *stored);
    if (archive_is_loading(stream) &&
        tarn_archive_require(stream, !tarn_params_import(table, stored, imported, NULL))) {
        copy_objects(table, imported, params);
        memcpy(params, imported, table->struct_size);
    }
}

/* ---- What must match ----------------------------------------------------------------------- */

static void report_mismatch(archive *stream, const char *name, const char *saved, const char *now)
{
    tarn_fail(&stream->error, TARN_ERROR_INVALID,
              "the state does not fit: %s was %s when it was saved, and is %s here", name, saved,
              now);
}

/* `values` are the row's scalars. */
static void expect(archive *stream, const char *name, tarn_param row, const void *values)
{
    int32_t saved[4];
    row.offset = 0;
    memcpy(saved, values, row.count * sizeof *saved);
    tarn_archive_bytes(stream, saved, row.count * sizeof *saved);
    bool is_same = true;
    for (uint32_t i = 0; i < row.count; i++) {
        double saved_value = tarn_param_get(&row, saved, i);
        double now = tarn_param_get(&row, values, i);
        tarn_archive_require(stream, tarn_param_in_range(&row, saved_value));
        is_same &= fabs(saved_value - now) <=
                   (param_holds_floats(&row) ? LENGTH_TOLERANCE * fabs(now) : 0);
    }
    if (is_same || !archive_is_loading(stream))
        return;
    char texts[2][TARN_PARAM_TEXT_SIZE];
    tarn_param_format(&row, saved, texts[0], sizeof texts[0]);
    tarn_param_format(&row, values, texts[1], sizeof texts[1]);
    report_mismatch(stream, name, texts[0], texts[1]);
}

void tarn_archive_expect(archive *stream, const char *name, const int32_t *values, int count)
{
    tarn_param row = {name, TARN_PARAM_INT, .count = (uint32_t)count, .range = {0, INT32_MAX}};
    expect(stream, name, row, values);
}

void tarn_archive_expect_floats(archive *stream, const char *name, const float *values, int count)
{
    tarn_param row = {name, TARN_PARAM_FLOAT, .count = (uint32_t)count, .range = {0, FLT_MAX}};
    expect(stream, name, row, values);
}

void tarn_archive_expect_param(archive *stream, const tarn_param_table *table, const char *key,
                               const void *params)
{
    const tarn_param *row = tarn_param_find(table, key);
    char name[64];
    snprintf(name, sizeof name, "%s.%s", table->name, key);
    expect(stream, name, *row, (const char *)params + row->offset);
}

/* ---- A whole state ------------------------------------------------------------------------- */

/* FNV-1a, over words and not bytes. A change in any one word always shows. */
static uint64_t checksum_of(const unsigned char *state, size_t size)
{
    uint64_t sum = UINT64_C(0xcbf29ce484222325);
    for (size_t i = sizeof(header); i < size; i += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, state + i, size - i < sizeof word ? size - i : sizeof word);
        sum = (sum ^ word) * UINT64_C(0x100000001b3);
    }
    return sum;
}

void tarn_archive_seal(void *data, size_t size)
{
    header head;
    memcpy(&head, data, sizeof head);
    head.size = size;
    head.checksum = checksum_of(data, size);
    memcpy(data, &head, sizeof head);
}

static header header_for(const char *kind)
{
    header head = {.version = FORMAT_VERSION};
    memcpy(head.magic, MAGIC, sizeof head.magic);
    memcpy(head.kind, kind, strlen(kind));
    return head;
}

size_t tarn_archive_save(archived target, void *data, size_t capacity, tarn_error *error)
{
    header head = header_for(target.kind);
    archive stream = {.output = data, .size = data ? capacity : 0, .part = target.kind};
    ARCHIVE_BITS(&stream, head);
    target.list(&stream, target.object);
    if (!archive_is_ok(&stream)) {
        *error = stream.error;
        return 0;
    }
    if (data && stream.used <= capacity)
        tarn_archive_seal(data, stream.used);
    return stream.used;
}

static tarn_status check_header(const char *kind, const void *data, size_t size, tarn_error *error)
{
    const header wanted = header_for(kind);
    header head = {0};
    if (!data || size == 0)
        return tarn_fail(error, TARN_ERROR_INVALID, "the state is empty");
    memcpy(&head, data, size < sizeof head ? size : sizeof head);
    if (memcmp(head.magic, MAGIC, size < sizeof head.magic ? size : sizeof head.magic) != 0)
        return tarn_fail(error, TARN_ERROR_INVALID, "it is not a state that Tarn saved");
    if (size < sizeof head)
        return tarn_fail(error, TARN_ERROR_INVALID, "the state is cut short, at %zu bytes", size);
    if (head.version != FORMAT_VERSION)
        return tarn_fail(error, TARN_ERROR_INVALID,
                         "the state has format version %u, and Tarn %s reads version %d",
                         (unsigned)head.version, tarn_version(), FORMAT_VERSION);
    if (head.size != size)
        return tarn_fail(error, TARN_ERROR_INVALID, "the state is %s: it has %zu bytes, of %.0f",
                         head.size > size ? "cut short" : "too long", size, (double)head.size);
    char name[sizeof head.kind + 1] = {0};
    memcpy(name, head.kind, sizeof head.kind);
    if (head.checksum != checksum_of(data, size) || head.unused != 0 ||
        name[strspn(name, "abcdefghijklmnopqrstuvwxyz")] != '\0')
        return tarn_fail(error, TARN_ERROR_INVALID, "the state is damaged: its checksum is wrong");
    if (!same_bytes(head.kind, wanted.kind, sizeof head.kind))
        return tarn_fail(error, TARN_ERROR_INVALID, "the state is of \"%s\", and not of \"%s\"",
                         name, kind);
    return TARN_OK;
}

static tarn_error load(archived target, const void *data, size_t size, bool is_trusted)
{
    archive stream = {.input = data,
                      .size = size,
                      .used = sizeof(header),
                      .is_trusted = is_trusted,
                      .part = target.kind};
    target.list(&stream, target.object);
    tarn_archive_require(&stream, stream.used == size);
    return stream.error;
}

tarn_status tarn_archive_restore(archived target, const void *data, size_t size, tarn_error *error)
{
    if (check_header(target.kind, data, size, error))
        return error->status;
    size_t old_size = tarn_archive_save(target, NULL, 0, error);
    if (old_size == 0)
        return error->status;
    void *old = malloc(old_size);
    if (!old)
        return tarn_fail(error, TARN_ERROR_MEMORY, "no memory for a copy of the %s's state",
                         target.kind);
    tarn_status status = tarn_archive_save(target, old, old_size, error) ? TARN_OK : error->status;
    const tarn_error outcome = status ? *error : load(target, data, size, false);
    if (outcome.status && !status)
        load(target, old, old_size, true);
    free(old);
    if (outcome.status)
        *error = outcome;
    return outcome.status;
}
