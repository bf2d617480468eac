/* The pictures that a mesh's materials name. */
#ifndef TARN_IO_MESHES_TEXTURES_H
#define TARN_IO_MESHES_TEXTURES_H

#include "io/meshes/builder.h"

#define MAX_TEXTURES 256

/* Start it with its first three members, and zeros. */
typedef struct texture_loader {
    const char *mesh_path;
    mesh_builder *builder; /* lists the files */
    triangle_mesh *mesh;   /* gets the pictures, or a material problem */
    size_t pixels;
    struct {
        char *name;
        bool has_cutout;
    } loaded[MAX_TEXTURES];
} texture_loader;

/* Loads a picture unless it has been, and returns its index. `embedded` is its file's bytes, or
 * zeros. Without `has_cutout` it is made opaque. After a problem, each is NO_PICTURE. */
int texture_load(texture_loader *loader, const char *name, file_bytes embedded, bool has_cutout);

void texture_loader_free(texture_loader *loader);

/* The file that a mesh means by `name`: as it is written, as a URI, or else beside the mesh, since
 * exporters leave in the folders of the machine that they ran on. For the caller to free. */
char *find_beside_mesh(const char *mesh_path, const char *name);

/* What follows the last separator of either kind. */
const char *portable_base_name(const char *name);

/* From a URI to a path, in place. */
void percent_decode(char *text);

#endif
