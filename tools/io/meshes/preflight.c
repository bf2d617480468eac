#include "io/meshes/preflight.h"

#include "core/numeric.h"
#include "io/json.h"
#include "io/meshes/builder.h"
#include "io/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#define SPACES " \t\r\n"
#define STL_HEADER_SIZE 84
#define STL_FACET_SIZE 50
#define GLB_HEADER_SIZE 20 /* with that of its JSON chunk */

/* To UTF-8, with no byte order mark. */
static bool decode_text(const char *path, file_bytes *file, problem *why)
{
    if (!utf8_decode(path, file, why))
        return false;
    size_t skipped = strncmp(file->bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    if (path_ends_with(path, ".stl") || path_ends_with(path, ".ply"))
        skipped += strspn(file->bytes + skipped, SPACES); /* the first word names the format */
    file->size -= skipped;
    memmove(file->bytes, file->bytes + skipped, file->size + 1);
    return true;
}

static bool check_triangle_count(const char *path, double count, problem *why)
{
    if (mesh_check_triangle_count(count, why))
        return true;
    problem_place(why, "%s", path);
    return false;
}

/* Some CAD programs write capitals. Names are matched in any case, so they lose nothing. */
static bool prepare_ascii_stl(const char *path, file_bytes *file, problem *why)
{
    bool has_capitals = file->bytes[0] == 'S';
    for (char *at = file->bytes; *at && has_capitals; at++)
        *at = (char)tolower((unsigned char)*at);
    double facets = 0;
    const char *last = file->bytes;
    for (const char *at = last; *at; at++) {
        if (*at == 'e' && strncmp(at, "endfacet", 8) == 0) {
            facets++;
            last = at;
        }
    }
    return check_triangle_count(path, facets, why) &&
           (strstr(last, "endsolid") || strstr(last, "end solid") ||
            FAIL(why, EXIT_INPUT, "%s is cut short: it does not end with endsolid", path));
}

/* A binary file may start with "solid" too. But text, read as a count of facets, is more than any
 * file holds. */
static bool prepare_stl(const char *path, file_bytes *file, problem *why)
{
    double facets = 0;
    for (int i = 1; i <= 4 && file->size >= STL_HEADER_SIZE; i++)
        facets = 256 * facets + (unsigned char)file->bytes[STL_HEADER_SIZE - i];
    double size = STL_HEADER_SIZE + STL_FACET_SIZE * facets;
    if (size <= (double)file->size && facets > 0) {
        file->size = (size_t)size; /* some writers pad it */
        return check_triangle_count(path, facets, why);
    }
    if (decode_text(path, file, why) && strncasecmp(file->bytes, "solid", 5) == 0 &&
        strlen(file->bytes) == file->size)
        return prepare_ascii_stl(path, file, why);
    return FAIL(why, EXIT_INPUT,
                "%s is cut short, or is not an STL file: its size is not what its header says",
                path);
}

/* What a PLY file's header promises. */
typedef struct ply_header {
    double items, faces; /* the first is of all elements */
    double min_bytes;    /* of binary data */
} ply_header;

static int ply_type_size(const char *type)
{
    static const char *const TYPES[] = {"char",   "uchar", "int8",   "uint8",  "short",
                                        "ushort", "int16", "uint16", "double", "float64"};
    for (int i = 0; i < COUNT_OF(TYPES); i++) {
        if (strcmp(type, TYPES[i]) == 0)
            return i < 4 ? 1 : i < 8 ? 2 : 8;
    }
    return 4;
}

static ply_header read_ply_header(const char *text, const char *end)
{
    ply_header header = {0};
    double count = 0;
    bool is_face = false;
    for (; text < end; text += strcspn(text, "\r\n"), text += strspn(text, SPACES)) {
        char line[128];
        char words[5][32] = {""};
        snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\r\n"), text);
        sscanf(line, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3], words[4]);
        if (strcmp(words[0], "element") == 0) {
            count = fabs(strtod(words[2], NULL));
            is_face = strcmp(words[1], "face") == 0;
            header.items += count;
            header.faces += is_face ? count : 0;
        } else if (strcmp(words[0], "property") == 0) {
            bool is_list = strcmp(words[1], "list") == 0;
            int corners = is_list && is_face && strncmp(words[4], "vertex_ind", 10) == 0 ? 3 : 0;
            header.min_bytes +=
                count * (ply_type_size(words[1 + is_list]) + corners * ply_type_size(words[3]));
        }
    }
    return header;
}

static double count_lines(const char *text)
{
    double count = 0;
    for (; *(text += strspn(text, SPACES)); text += strcspn(text, "\r\n"))
        count++;
    return count;
}

/* Assimp drops the first byte of binary data if that is a line feed, as in the float 0.04, unless
 * the header ends in CR LF. */
static bool end_header_with_return(file_bytes *file, size_t length, problem *why)
{
    if (file->bytes[length] != '\n')
        return true;
    char *longer = realloc(file->bytes, file->size + 2);
    if (!longer)
        return FAIL_MEMORY(why);
    memmove(longer + length + 1, longer + length, file->size + 1 - length);
    longer[length] = '\r';
    *file = (file_bytes){longer, file->size + 1};
    return true;
}

/* Assimp never returns from a header with no end. It takes memory for all that a header promises,
 * and makes up what the file then lacks. */
static bool prepare_ply(const char *path, file_bytes *file, problem *why)
{
    static const char END[] = "end_header";
    const char *binary = strstr(file->bytes, "format binary");
    if (!binary && !decode_text(path, file, why))
        return false;
    const char *end = strstr(file->bytes, END);
    if (!end)
        return FAIL(why, EXIT_INPUT, "%s is cut short, or is not a PLY file: it has no %s", path,
                    END);
    size_t length = (size_t)(end - file->bytes) + strlen(END);
    ply_header header = read_ply_header(file->bytes, end);
    bool is_binary = binary && binary < end;
    if (is_binary ? !(fmax(header.min_bytes, header.items) < (double)(file->size - length))
                  : !(header.items <= count_lines(file->bytes + length)))
        return FAIL(why, EXIT_INPUT,
                    "%s is cut short: it lacks some of the %.0f elements that its header promises",
                    path, header.items);
    return check_triangle_count(path, header.faces, why) &&
           (!is_binary || end_header_with_return(file, length, why));
}

static bool nests_too_deep(const json_t *nodes, int *parents)
{
    size_t count = json_array_size(nodes);
    for (size_t i = 0; i < count; i++) {
        const json_t *children = json_object_get(json_array_get(nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            size_t child = (size_t)json_integer_value(json_array_get(children, k));
            if (child < count)
                parents[child + 1] = (int)i + 1;
        }
    }
    int depth = 0;
    for (size_t i = 1; i <= count && depth <= MAX_NODE_DEPTH; i++) {
        depth = 0;
        for (int node = parents[i]; node && depth <= MAX_NODE_DEPTH; node = parents[node])
            depth++;
    }
    return depth > MAX_NODE_DEPTH;
}

/* Assimp would overflow the stack. Only a file with that many parents is parsed to find out. */
static bool check_gltf_depth(const char *path, const char *json, problem *why)
{
    int parent_count = 0;
    for (const char *at = json; *at && parent_count <= MAX_NODE_DEPTH; at++)
        parent_count += *at == '"' && strncmp(at, "\"children\"", 10) == 0;
    if (parent_count <= MAX_NODE_DEPTH)
        return true;
    json_t *document = json_loads(json, JSON_DISABLE_EOF_CHECK, NULL);
    const json_t *nodes = json_object_get(document, "nodes");
    int *parents = calloc(json_array_size(nodes) + 1, sizeof *parents); /* counted from 1 */
    bool ok = (parents || FAIL_MEMORY(why)) &&
              (!nests_too_deep(nodes, parents) ||
               FAIL(why, EXIT_INPUT, "%s: nodes may nest at most %d deep", path, MAX_NODE_DEPTH));
    free(parents);
    json_decref(document);
    return ok;
}

bool preflight_mesh(const char *path, file_bytes *file, problem *why)
{
    if (path_ends_with(path, ".stl"))
        return prepare_stl(path, file, why);
    if (path_ends_with(path, ".ply"))
        return prepare_ply(path, file, why);
    if (path_ends_with(path, ".gltf"))
        return decode_text(path, file, why) && check_gltf_depth(path, file->bytes, why);
    if (path_ends_with(path, ".glb") && file->size > GLB_HEADER_SIZE)
        return check_gltf_depth(path, file->bytes + GLB_HEADER_SIZE, why);
    bool is_ascii_fbx = path_ends_with(path, ".fbx") && strncmp(file->bytes, "Kaydara", 7) != 0;
    return !is_ascii_fbx || decode_text(path, file, why);
}

void preflight_explain_json(const char *path, problem *why)
{
    file_bytes file = {0};
    problem ignored;
    if (path_ends_with(path, ".gltf") && file_read(path, MAX_MESH_FILE, &file, &ignored) &&
        decode_text(path, &file, &ignored)) {
        json_error_t error;
        json_t *document = json_loadb(file.bytes, file.size, 0, &error);
        if (!document) {
            problem_set(why, EXIT_INPUT, "it is not valid JSON: %s", error.text);
            problem_place(why, "%s:%d", path, error.line);
        }
        json_decref(document);
    }
    free(file.bytes);
}
