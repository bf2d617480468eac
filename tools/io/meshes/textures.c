#include "io/meshes/textures.h"

#include "core/numeric.h"

#include <ctype.h>
#include <stdlib.h>

#define MAX_PIXELS (4 * (size_t)MAX_IMAGE_PIXELS) /* of them all */

void percent_decode(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++, out++) {
        *out = *in;
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out = (char)strtol((const char[]){in[1], in[2], 0}, NULL, 16);
            in += 2;
        }
    }
    *out = 0;
}

const char *portable_base_name(const char *name)
{
    const char *backslash = strrchr(name, '\\');
    return path_base_name(backslash ? backslash + 1 : name);
}

char *find_beside_mesh(const char *mesh_path, const char *name)
{
    char *written = strdup(name);
    for (char *slash = written; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    char *decoded = written ? strdup(written) : NULL;
    char *path = NULL;
    if (decoded) {
        percent_decode(decoded);
        /* If there is none, the message is about the name as it is written. */
        const char *const names[] = {written, decoded, path_base_name(written), written};
        for (int i = 0; i < COUNT_OF(names) && !(path && file_exists(path)); i++) {
            free(path);
            path = path_beside(mesh_path, names[i]);
        }
    }
    free(decoded);
    free(written);
    return path;
}

static bool load_file(texture_loader *loader, const char *name, image *picture, problem *why)
{
    char *path = find_beside_mesh(loader->mesh_path, name);
    bool ok = (path || FAIL_MEMORY(why)) && image_load(path, picture, why);
    if (ok)
        mesh_builder_add_other_file(loader->builder, path);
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

static bool add_picture(texture_loader *loader, const char *name, file_bytes embedded,
                        bool has_cutout, problem *why)
{
    triangle_mesh *mesh = loader->mesh;
    int index = mesh->picture_count;
    if (!mesh->pictures)
        mesh->pictures = calloc(MAX_TEXTURES, sizeof *mesh->pictures);
    if (index < MAX_TEXTURES) {
        loader->loaded[index].has_cutout = has_cutout;
        if (!mesh->pictures || !(loader->loaded[index].name = strdup(name)))
            return FAIL_MEMORY(why);
        image *picture = &mesh->pictures[index];
        if (!(embedded.bytes ? image_decode("an embedded texture", embedded, picture, why)
                             : load_file(loader, name, picture, why)))
            return false;
        if (!has_cutout)
            make_opaque(picture);
        loader->pixels += image_area(picture);
        mesh->picture_count++;
    }
    return (index < MAX_TEXTURES && loader->pixels <= MAX_PIXELS) ||
           FAIL(why, EXIT_INPUT, "a mesh may have at most %d textures, of %d megapixels in all",
                MAX_TEXTURES, (int)(MAX_PIXELS >> 20));
}

int texture_load(texture_loader *loader, const char *name, file_bytes embedded, bool has_cutout)
{
    problem *why = &loader->mesh->material_problem;
    int count = loader->mesh->picture_count;
    for (int i = 0; i < count; i++) {
        if (loader->loaded[i].has_cutout == has_cutout && strcmp(loader->loaded[i].name, name) == 0)
            return i;
    }
    return !why->status && add_picture(loader, name, embedded, has_cutout, why) ? count
                                                                                : NO_PICTURE;
}

void texture_loader_free(texture_loader *loader)
{
    for (int i = 0; i < MAX_TEXTURES; i++)
        free(loader->loaded[i].name);
}
