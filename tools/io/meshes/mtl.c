#include "io/meshes/mtl.h"

#include "core/numeric.h"
#include "io/meshes/textures.h"
#include "io/meshes/wavefront.h"

#include <stdlib.h>
#include <strings.h>

#define MAX_LIBRARIES 64

/* Its strings lie in its file's bytes. */
typedef struct definition {
    const char *name;
    mesh_material material;
    const char *maps[MAP_COUNT];
    bool has_emission, has_roughness;
    int order; /* among all that were read */
    int index; /* of the mesh's materials; 0 until it is used */
} definition;

typedef struct mtl_reader {
    texture_loader textures;
    text_buffer definitions;
    struct {
        char *path;
        file_bytes file;
    } libraries[MAX_LIBRARIES];
    int library_count;
} mtl_reader;

static size_t count_definitions(const mtl_reader *reader)
{
    return reader->definitions.length / sizeof(definition);
}

static definition *all_definitions(const mtl_reader *reader)
{
    return (definition *)(void *)reader->definitions.chars;
}

/* What follows options such as `-s 2 2 2`, `-bm 0.5` or `-clamp on`. */
static const char *skip_options(char *text)
{
    while (*text == '-' && text[strcspn(text, BLANKS)]) {
        float ignored[3];
        text += strcspn(text, BLANKS);
        text += strspn(text, BLANKS);
        if (wavefront_numbers(&text, ignored, 3) == 0)
            text += strcspn(text, BLANKS);
        text += strspn(text, BLANKS);
    }
    return text;
}

/* One number stands for all. */
static bool read_numbers(const char *keyword, char *text, float *numbers, int wanted, float maximum,
                         problem *why)
{
    int count = wavefront_numbers(&text, numbers, wanted);
    if (count < wanted && (count != 1 || (*text && *text != '#')))
        return FAIL(why, EXIT_INPUT, "%s needs %s%s", keyword,
                    wanted > 1 ? "three finite numbers" : "a finite number",
                    wavefront_number_hint(text));
    for (int i = 0; i < wanted; i++)
        numbers[i] = clamp_float(numbers[i < count ? i : 0], 0, maximum);
    return true;
}

static bool read_property(definition *open, const char *keyword, char *rest, problem *why)
{
    static const struct {
        const char *keyword;
        material_map map;
    } MAPS[] = {{"map_Kd", MAP_COLOR},
                {"map_Ke", MAP_EMISSION},
                {"map_emissive", MAP_EMISSION},
                {"norm", MAP_NORMAL},
                {"map_Kn", MAP_NORMAL}};
    for (int i = 0; i < COUNT_OF(MAPS); i++) {
        if (strcasecmp(keyword, MAPS[i].keyword) == 0)
            open->maps[MAPS[i].map] = skip_options(rest);
    }
    mesh_material *material = &open->material;
    if (strcasecmp(keyword, "Kd") == 0)
        return read_numbers(keyword, rest, material->color, 3, 1, why);
    if (strcasecmp(keyword, "Ke") == 0)
        return open->has_emission = read_numbers(keyword, rest, material->emission, 3, 1, why);
    if (strcasecmp(keyword, "Pm") == 0)
        return read_numbers(keyword, rest, &material->metalness, 1, 1, why);
    if (strcasecmp(keyword, "Pr") == 0)
        return open->has_roughness = read_numbers(keyword, rest, &material->roughness, 1, 1, why);
    float exponent = 0;
    if (strcasecmp(keyword, "Ns") == 0 && !read_numbers(keyword, rest, &exponent, 1, FLT_MAX, why))
        return false;
    if (exponent > 0 && !open->has_roughness)
        material->roughness = roughness_from_phong(exponent);
    return true;
}

static bool read_line(void *user, const char *keyword, char *rest, problem *why)
{
    mtl_reader *reader = user;
    size_t count = count_definitions(reader);
    if (strcasecmp(keyword, "newmtl") != 0)
        return count == 0 || read_property(all_definitions(reader) + count - 1, keyword, rest, why);
    definition added = {rest, PLAIN_MATERIAL, .order = (int)count};
    tarn_text_append(&reader->definitions, (const char *)&added, sizeof added);
    return !reader->definitions.failed || FAIL_MEMORY(why);
}

/* A model that was renamed together with its MTL file still holds the old name. */
static char *find_library(const char *obj_path, const char *name)
{
    char *path = find_beside_mesh(obj_path, name);
    if (!path || file_exists(path) || !path_ends_with(obj_path, ".obj"))
        return path;
    char *twin = string_format("%.*s.mtl", (int)(strlen(obj_path) - strlen(".obj")), obj_path);
    bool has_twin = twin && file_exists(twin);
    free(has_twin ? path : twin);
    return has_twin ? twin : path;
}

static bool read_library(mtl_reader *reader, const char *name, problem *why)
{
    char *path = find_library(reader->textures.mesh_path, name);
    if (!path)
        return FAIL_MEMORY(why);
    int index = 0;
    while (index < reader->library_count && strcmp(reader->libraries[index].path, path) != 0)
        index++;
    if (index < reader->library_count || index == MAX_LIBRARIES) {
        free(path);
        return index < MAX_LIBRARIES ||
               FAIL(why, EXIT_INPUT, "a mesh may have at most %d MTL files", MAX_LIBRARIES);
    }
    reader->libraries[reader->library_count++].path = path;
    file_bytes *file = &reader->libraries[index].file;
    if (!file_read(path, MAX_MESH_FILE, file, why))
        return false;
    mesh_builder_add_other_file(reader->textures.builder, path);
    return wavefront_parse(path, file, read_line, reader, why);
}

/* A line may name several, and a name may have blanks. So a name ends at its .mtl. */
static bool read_libraries(mtl_reader *reader, char *names, problem *why)
{
    while (*names) {
        char *end = names;
        while (*end && !(strncasecmp(end, ".mtl", 4) == 0 && strchr(BLANKS, end[4])))
            end++;
        end += *end ? 4 : 0;
        char *next = end + strspn(end, BLANKS);
        *end = '\0';
        if (!read_library(reader, names, why))
            return false;
        if (*next == '#')
            break;
        names = next;
    }
    return true;
}

static int compare_definitions(const void *first, const void *second)
{
    const definition *a = first;
    const definition *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : a->order - b->order;
}

/* The first of that name, among the sorted definitions; or NULL. */
static definition *find_definition(const mtl_reader *reader, const char *name)
{
    definition *all = all_definitions(reader);
    size_t count = count_definitions(reader);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(all[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && strcmp(all[low].name, name) == 0 ? &all[low] : NULL;
}

/* Only a material that is used has its pictures loaded. A map takes its colour's place. */
static int use_definition(mtl_reader *reader, definition *used)
{
    triangle_mesh *mesh = reader->textures.mesh;
    if (!used || used->index > 0)
        return used ? used->index : 0;
    used->index = mesh->material_count++;
    mesh_material *material = &mesh->materials[used->index];
    *material = used->material;
    material->cutoff = 0.5f;
    for (int i = 0; i < MAP_COUNT; i++) {
        if (used->maps[i] && *used->maps[i])
            material->maps[i] =
                texture_load(&reader->textures, used->maps[i], (file_bytes){0}, i == MAP_COLOR);
    }
    for (int i = 0; i < 3; i++) {
        if (material->maps[MAP_COLOR] != NO_PICTURE)
            material->color[i] = 1;
        if (material->maps[MAP_EMISSION] != NO_PICTURE && !used->has_emission)
            material->emission[i] = 1;
    }
    return used->index;
}

static bool assign_materials(mtl_reader *reader, const char *const *used, problem *why)
{
    triangle_mesh *mesh = reader->textures.mesh;
    const mesh_builder *builder = reader->textures.builder;
    size_t count = count_definitions(reader);
    mesh->materials = calloc(count + 1, sizeof *mesh->materials);
    if (!mesh->materials || builder->attributes.failed)
        return FAIL_MEMORY(why);
    mesh->materials[mesh->material_count++] = PLAIN_MATERIAL;
    if (count > 0)
        qsort(all_definitions(reader), count, sizeof(definition), compare_definitions);

    mesh_attributes *vertices = (void *)builder->attributes.chars;
    for (int i = 0, place = 0, index = 0; i < builder->vertex_count; i++) {
        if (vertices[i].material != place) {
            place = vertices[i].material;
            index = use_definition(reader, find_definition(reader, used[place - 1]));
        }
        vertices[i].material = index;
    }
    return true;
}

bool mtl_read_materials(const char *obj_path, const text_buffer *libraries, const text_buffer *used,
                        mesh_builder *builder, triangle_mesh *mesh, problem *why)
{
    mtl_reader reader = {.textures = {.mesh_path = obj_path, .builder = builder, .mesh = mesh}};
    char *const *lines = (const void *)libraries->chars;
    for (size_t i = 0; i < libraries->length / sizeof *lines && !mesh->material_problem.status; i++)
        read_libraries(&reader, lines[i], &mesh->material_problem);
    bool ok = assign_materials(&reader, (const void *)used->chars, why);
    for (int i = 0; i < reader.library_count; i++) {
        free(reader.libraries[i].path);
        free(reader.libraries[i].file.bytes);
    }
    free(reader.definitions.chars);
    texture_loader_free(&reader.textures);
    return ok;
}
