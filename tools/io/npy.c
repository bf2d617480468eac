#include "io/npy.h"

#include "core/numeric.h"
#include "io/output.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static const char MAGIC[] = "\x93NUMPY";
#define MAGIC_SIZE (sizeof MAGIC - 1)
#define MAX_HEADER 4096
#define MAX_COUNT 1e12

typedef struct npy_layout {
    size_t start, item_size;
    char kind; /* NumPy's: f, i, u or b */
    bool big_endian, fortran_order;
} npy_layout;

npy_array npy_of_shape(tarn_shape shape)
{
    return (npy_array){shape.channels > 1  ? 3
                       : shape.columns > 1 ? 2
                                           : 1,
                       {(size_t)shape.rows, (size_t)shape.columns, (size_t)shape.channels},
                       NULL};
}

size_t npy_count(const npy_array *array)
{
    size_t count = 1;
    for (int i = 0; i < array->rank; i++)
        count *= array->extent[i];
    return count;
}

void npy_describe(const npy_array *array, char *text, size_t capacity)
{
    const size_t *extent = array->extent;
    if (array->rank == 3)
        snprintf(text, capacity, "(%zu, %zu, %zu)", extent[0], extent[1], extent[2]);
    else if (array->rank == 2)
        snprintf(text, capacity, "(%zu, %zu)", extent[0], extent[1]);
    else if (array->rank == 1)
        snprintf(text, capacity, "(%zu,)", extent[0]);
    else
        snprintf(text, capacity, "()");
}

/* What follows a key of the header, which is a Python dictionary; or "". */
static const char *value_of(const char *header, const char *key)
{
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

static bool parse_shape(const char *text, npy_array *array)
{
    double count = 1;
    if (*text != '(')
        return false;
    text += 1 + strspn(text + 1, " ");
    for (array->rank = 0; *text != ')'; array->rank++) {
        char *end = NULL;
        unsigned long long extent = strtoull(text, &end, 10);
        count *= (double)extent + 1;
        if (end == text || array->rank == COUNT_OF(array->extent) || count > MAX_COUNT)
            return false;
        array->extent[array->rank] = (size_t)extent;
        text = end + strspn(end, "L, ");
    }
    return true;
}

/* Such as '<f4': a byte order, a kind, and a size in bytes. */
static bool parse_type(const char *type, size_t length, npy_layout *layout)
{
    if (length != 3 || !strchr("<>=|", type[0]) || !strchr("fiub", type[1]))
        return false;
    layout->big_endian = type[0] == '>';
    layout->kind = type[1];
    layout->item_size = (size_t)(type[2] - '0');
    return strchr(type[1] == 'f' ? "248" : type[1] == 'b' ? "1" : "1248", type[2]) != NULL;
}

static bool parse_header(const char *name, const file_bytes *file, npy_array *array,
                         npy_layout *layout, problem *why)
{
    const unsigned char *bytes = (const unsigned char *)file->bytes;
    if (file->size < 12 || memcmp(bytes, MAGIC, MAGIC_SIZE) != 0)
        return FAIL(why, EXIT_INPUT, "%s is not a .npy file", name);
    size_t length = bytes[8] | (size_t)bytes[9] << 8;
    size_t offset = bytes[6] == 1 ? 10 : 12;
    if (length >= MAX_HEADER || offset + length > file->size ||
        (offset == 12 && (bytes[10] || bytes[11])))
        return FAIL(why, EXIT_INPUT, "%s has a damaged header", name);

    char header[MAX_HEADER] = "";
    memcpy(header, bytes + offset, length);
    const char *type = value_of(header, "descr");
    size_t type_length = strcspn(type, "'\"");
    if (!parse_type(type, type_length, layout))
        return FAIL(
            why, EXIT_INPUT,
            "%s holds the type '%.*s'; it must be float16, float32, float64, an integer or bool",
            name, min_int((int)type_length, 20), type);
    if (!parse_shape(value_of(header, "shape"), array))
        return FAIL(why, EXIT_INPUT, "%s has a shape that no field has", name);

    layout->start = offset + length;
    layout->fortran_order = value_of(header, "fortran_order")[0] == 'T';
    size_t needed = npy_count(array) * layout->item_size;
    if (file->size - layout->start != needed)
        return FAIL(why, EXIT_INPUT, "%s has %zu bytes of data, and its shape needs %zu", name,
                    file->size - layout->start, needed);
    return true;
}

static float half_to_float(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    float fraction = (float)(bits & 1023);
    float magnitude = exponent == 31  ? (fraction > 0 ? NAN : INFINITY)
                      : exponent == 0 ? ldexpf(fraction, -24)
                                      : ldexpf(1024 + fraction, exponent - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

static float read_item(const unsigned char *bytes, const npy_layout *layout)
{
    bool is_negative =
        layout->kind == 'i' && bytes[layout->big_endian ? 0 : layout->item_size - 1] >= 128;
    uint64_t bits = is_negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < layout->item_size; i++)
        bits = bits << 8 | bytes[layout->big_endian ? i : layout->item_size - 1 - i];
    if (layout->kind == 'b')
        return bits ? 1 : 0;
    if (layout->kind != 'f')
        return is_negative ? -(float)(0 - bits) : (float)bits;
    if (layout->item_size == 2)
        return half_to_float(bits);
    if (layout->item_size == sizeof(float)) {
        float value;
        memcpy(&value, &(uint32_t){(uint32_t)bits}, sizeof value);
        return value;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return fabs(value) > FLT_MAX ? (value < 0 ? -INFINITY : INFINITY) : (float)value;
}

/* Where C order's item `index` lies in Fortran order, whose first axis runs fastest. */
static size_t fortran_place(const npy_array *array, size_t index)
{
    size_t place = 0;
    for (int axis = array->rank - 1; axis >= 0; axis--) {
        place = place * array->extent[axis] + index % array->extent[axis];
        index /= array->extent[axis];
    }
    return place;
}

bool npy_parse(const char *name, const file_bytes *file, npy_array *array, problem *why)
{
    *array = (npy_array){0};
    npy_layout layout;
    if (!parse_header(name, file, array, &layout, why))
        return false;
    size_t count = npy_count(array);
    if (count > MAX_NPY_FILE / sizeof *array->values)
        return FAIL(why, EXIT_INPUT, "%s is larger than the limit of %zu MiB as float32", name,
                    MAX_NPY_FILE >> 20);
    array->values = malloc((count + 1) * sizeof *array->values);
    if (!array->values)
        return FAIL_MEMORY(why);
    const unsigned char *data = (const unsigned char *)file->bytes + layout.start;
    for (size_t i = 0; i < count; i++) {
        size_t place = layout.fortran_order ? fortran_place(array, i) : i;
        array->values[i] = read_item(data + place * layout.item_size, &layout);
    }
    return true;
}

bool npy_load(const char *path, npy_array *array, problem *why)
{
    file_bytes file;
    if (!file_read(path, MAX_NPY_FILE, &file, why))
        return false;
    bool ok = npy_parse(path, &file, array, why);
    free(file.bytes);
    return ok;
}

bool npy_save(const char *path, const npy_array *array, problem *why)
{
    enum {
        HEADER_SIZE = 128 - 10
    }; /* the data starts on a multiple of 64 */
    char shape[64];
    char header[HEADER_SIZE + 8];
    npy_describe(array, shape, sizeof shape);
    bool little_endian = *(const uint8_t *)&(const uint16_t){1};
    snprintf(header, sizeof header, "{'descr': '%cf4', 'fortran_order': False, 'shape': %s, }",
             little_endian ? '<' : '>', shape);

    output_file file;
    if (!output_open(&file, path, why))
        return false;
    fprintf(file.stream, "%s%c%c%c%c%-*s\n", MAGIC, 1, 0, HEADER_SIZE, 0, HEADER_SIZE - 1, header);
    fwrite(array->values, sizeof *array->values, npy_count(array), file.stream);
    return output_commit(&file, why);
}
