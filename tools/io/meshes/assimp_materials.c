#include "io/meshes/assimp_materials.h"

#include "core/numeric.h"
#include "io/meshes/textures.h"

#include <assimp/GltfMaterial.h>

#include <stdlib.h>

typedef struct material_reader {
    const struct aiScene *scene;
    texture_loader textures;
} material_reader;

/* GLB names one as *N, and FBX by the file that it came from. With no height, it is a file of
 * mWidth bytes. */
static file_bytes find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool matches = *name == '*' ? strtoul(name + 1, NULL, 10) == i
                                    : strcmp(portable_base_name(name),
                                             portable_base_name(texture->mFilename.data)) == 0;
        if (matches && texture->mHeight == 0)
            return (file_bytes){(char *)texture->pcData, texture->mWidth};
    }
    return (file_bytes){0};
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
                texture_load(&reader->textures, name.data, find_embedded(reader->scene, name.data),
                             i == MAP_COLOR && material->cutoff > 0);
    }

    /* In older formats a colour map takes the colour's place. */
    if (material->maps[MAP_COLOR] == NO_PICTURE)
        read_color(from, AI_MATKEY_COLOR_DIFFUSE, material->color);
    read_color(from, AI_MATKEY_BASE_COLOR, material->color);
    read_color(from, AI_MATKEY_COLOR_EMISSIVE, material->emission);

    float exponent = number_or(from, AI_MATKEY_SHININESS, 0);
    float roughness = exponent > 0 ? roughness_from_phong(exponent) : material->roughness;
    const char *path = reader->textures.mesh_path;
    bool is_gltf = path_ends_with(path, ".gltf") || path_ends_with(path, ".glb");
    material->roughness =
        is_gltf ? clamp_float(number_or(from, AI_MATKEY_ROUGHNESS_FACTOR, 1), 0, 1) : roughness;
    material->metalness = clamp_float(number_or(from, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
}

bool assimp_read_materials(const struct aiScene *scene, const char *path, mesh_builder *builder,
                           triangle_mesh *mesh, problem *why)
{
    mesh->materials = calloc((size_t)scene->mNumMaterials + 1, sizeof *mesh->materials);
    if (!mesh->materials)
        return FAIL_MEMORY(why);
    material_reader reader = {scene, {.mesh_path = path, .builder = builder, .mesh = mesh}};
    mesh->material_count = max_int((int)scene->mNumMaterials, 1);
    for (int i = 0; i < mesh->material_count; i++) {
        mesh->materials[i] = PLAIN_MATERIAL;
        if (scene->mNumMaterials > 0)
            read_material(&reader, scene->mMaterials[i], &mesh->materials[i]);
    }
    texture_loader_free(&reader.textures);
    return true;
}
