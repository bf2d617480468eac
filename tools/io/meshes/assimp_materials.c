#include "io/meshes/assimp_materials.h"

#include "core/numeric.h"
#include "io/meshes/assimp_files.h"

#include <assimp/GltfMaterial.h>

#include <stdlib.h>

#define MAX_PICTURES 256
#define MAX_PIXELS (4 * (size_t)MAX_IMAGE_PIXELS) /* of them all */

typedef struct material_reader {
    const struct aiScene *scene;
    const char *path;
    mesh_builder *builder;
    triangle_mesh *mesh;
    size_t pixels;
    struct {
        struct aiString name;
        bool has_holes;
    } keys[MAX_PICTURES];
} material_reader;

/* A name may be from Windows. */
static const char *last_part(const char *name)
{
    const char *backslash = strrchr(name, '\\');
    return path_base_name(backslash ? backslash + 1 : name);
}

/* GLB names one as *N, and FBX by the file that it came from. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (*name == '*'
                ? strtoul(name + 1, NULL, 10) == i
                : strcmp(last_part(name), last_part(scene->mTextures[i]->mFilename.data)) == 0)
            return scene->mTextures[i];
    }
    return NULL;
}

/* As it is written, as a URI, or else beside the mesh, since exporters leave in the folders of the
 * machine that they ran on. For the caller to free. */
static char *find_file(const char *mesh_path, struct aiString name)
{
    for (char *slash = name.data; (slash = strchr(slash, '\\'));)
        *slash = '/';
    struct aiString decoded = name;
    percent_decode(decoded.data);
    const char *const names[] = {name.data, decoded.data, last_part(name.data)};
    for (int i = 0; i < COUNT_OF(names); i++) {
        char *path = path_beside(mesh_path, names[i]);
        if (!path || file_exists(path))
            return path;
        free(path);
    }
    return path_beside(mesh_path, name.data);
}

static bool load_picture(material_reader *reader, const struct aiString *name, image *picture,
                         problem *why)
{
    const struct aiTexture *embedded = find_embedded(reader->scene, name->data);
    if (embedded && embedded->mHeight == 0) /* it is then a file of mWidth bytes */
        return image_decode("an embedded texture",
                            (file_bytes){(char *)embedded->pcData, embedded->mWidth}, picture, why);
    char *path = find_file(reader->path, *name);
    bool ok = (path || FAIL_MEMORY(why)) && image_load(path, picture, why);
    if (ok)
        mesh_builder_add_other_file(reader->builder, path);
    free(path);
    return ok;
}

static void make_opaque(image *picture)
{
    for (size_t i = 0; i < image_area(picture); i++) {
        if (picture->depth == IMAGE_8_BIT)
            picture->pixels[i][3] = UINT8_MAX;
        else if (picture->depth == IMAGE_16_BIT)
            picture->pixels_16[i][3] = UINT16_MAX;
        else
            picture->pixels_float[i][3] = 1;
    }
}

/* Loads it unless it has been. After a problem no more are loaded. */
static int picture_index(material_reader *reader, const struct aiString *name, bool has_holes)
{
    triangle_mesh *mesh = reader->mesh;
    problem *why = &mesh->material_problem;
    int index = 0;
    while (index < mesh->picture_count && (reader->keys[index].has_holes != has_holes ||
                                           strcmp(reader->keys[index].name.data, name->data) != 0))
        index++;
    if (index < mesh->picture_count)
        return index;
    if (!why->status && (index == MAX_PICTURES || reader->pixels > MAX_PIXELS))
        problem_set(why, EXIT_INPUT, "a mesh may have at most %d textures, of %d megapixels in all",
                    MAX_PICTURES, (int)(MAX_PIXELS >> 20));
    if (why->status || !load_picture(reader, name, &mesh->pictures[index], why))
        return NO_PICTURE;
    if (!has_holes)
        make_opaque(&mesh->pictures[index]);
    reader->pixels += image_area(&mesh->pictures[index]);
    reader->keys[index].name = *name;
    reader->keys[index].has_holes = has_holes;
    return mesh->picture_count++;
}

static float number_or(const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float otherwise)
{
    float value = 0;
    bool is_given =
        aiGetMaterialFloatArray(from, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return is_given && isfinite(value) ? value : otherwise;
}

static void read_color(const struct aiMaterial *from, const char *key, unsigned type,
                       unsigned index, float rgb[3])
{
    struct aiColor4D color;
    if (aiGetMaterialColor(from, key, type, index, &color) != aiReturn_SUCCESS)
        return;
    const float channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        rgb[i] = fminf(fmaxf(channels[i], 0), 1);
}

/* Only glTF says whether a colour map's alpha counts. In other formats it does. */
static float cutoff_of(const struct aiMaterial *from)
{
    struct aiString mode;
    bool is_opaque =
        aiGetMaterialString(from, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS &&
        strcmp(mode.data, "OPAQUE") == 0;
    return is_opaque ? 0 : number_or(from, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
}

static void read_material(material_reader *reader, const struct aiMaterial *from,
                          mesh_material *material)
{
    static const enum aiTextureType TYPES[MAP_COUNT] = {
        aiTextureType_DIFFUSE, aiTextureType_EMISSIVE, aiTextureType_NORMALS, aiTextureType_UNKNOWN,
        aiTextureType_LIGHTMAP};
    material->cutoff = cutoff_of(from);
    for (int i = 0; i < MAP_COUNT; i++) {
        struct aiString name;
        if (aiGetMaterialString(from, _AI_MATKEY_TEXTURE_BASE, TYPES[i], 0, &name) ==
            aiReturn_SUCCESS)
            material->maps[i] =
                picture_index(reader, &name, i == MAP_COLOR && material->cutoff > 0);
    }

    /* In older formats a colour map takes the colour's place. */
    if (material->maps[MAP_COLOR] == NO_PICTURE)
        read_color(from, AI_MATKEY_COLOR_DIFFUSE, material->color);
    read_color(from, AI_MATKEY_BASE_COLOR, material->color);
    read_color(from, AI_MATKEY_COLOR_EMISSIVE, material->emission);

    /* They have Phong's exponent n, whose lobe has a slope of sqrt(2 / (n + 2)). */
    float exponent = number_or(from, AI_MATKEY_SHININESS, 0);
    float roughness = exponent > 0 ? powf(2 / (exponent + 2), 0.25f) : material->roughness;
    bool is_gltf = path_ends_with(reader->path, ".gltf") || path_ends_with(reader->path, ".glb");
    material->roughness =
        is_gltf ? clamp_float(number_or(from, AI_MATKEY_ROUGHNESS_FACTOR, 1), 0, 1) : roughness;
    material->metalness = clamp_float(number_or(from, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
}

bool assimp_read_materials(const struct aiScene *scene, const char *path, mesh_builder *builder,
                           triangle_mesh *mesh, problem *why)
{
    material_reader *reader = calloc(1, sizeof *reader);
    mesh->materials = calloc((size_t)scene->mNumMaterials + 1, sizeof *mesh->materials);
    mesh->pictures = calloc(MAX_PICTURES, sizeof *mesh->pictures);
    bool ok = (reader && mesh->materials && mesh->pictures) || FAIL_MEMORY(why);
    if (ok) {
        *reader = (material_reader){.scene = scene, .path = path, .builder = builder, .mesh = mesh};
        mesh->material_count = max_int((int)scene->mNumMaterials, 1);
    }
    for (int i = 0; ok && i < mesh->material_count; i++) {
        mesh->materials[i] = PLAIN_MATERIAL;
        if (scene->mNumMaterials > 0)
            read_material(reader, scene->mMaterials[i], &mesh->materials[i]);
    }
    free(reader);
    return ok;
}
