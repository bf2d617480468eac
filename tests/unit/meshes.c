/* Mesh files, and fitting one into a scene. */
#include "core/random.h"
#include "core/text.h"
#include "geometry/rigid_body/solid.h"
#include "io/meshes/obj.h"
#include "platform/stopwatch.h"
#include "runtime/effects/bottle/fit.h"
#include "support/check.h"
#include "support/lathe.h"

#include <unistd.h>

#if TARN_ASSIMP
#include <assimp/cexport.h>
#include <assimp/cimport.h>
#endif

static problem why;

static void release_mesh(void *mesh)
{
    mesh_free(mesh);
}

static triangle_mesh *new_mesh(void)
{
    return until_test_ends(scratch(1, sizeof(triangle_mesh)), release_mesh);
}

/* NULL if it is refused. */
static const triangle_mesh *parse_bytes(const char *bytes, size_t size)
{
    file_bytes file = {calloc(size + 1, 1), size};
    require(file.bytes);
    memcpy(file.bytes, bytes, size);
    triangle_mesh *mesh = new_mesh();
    bool ok = obj_parse("a.obj", &file, false, mesh, &why);
    free(file.bytes);
    return ok ? mesh : NULL;
}

static const triangle_mesh *parse(const char *text)
{
    return parse_bytes(text, strlen(text));
}

static const triangle_mesh *extract(const triangle_mesh *mesh, const char *object)
{
    triangle_mesh *part = new_mesh();
    require(mesh);
    return mesh_extract(mesh, object, glms_mat4_identity(), part, &why) ? part : NULL;
}

static double area_of(const triangle_mesh *mesh)
{
    if (!mesh)
        check_failed(__FILE__, __LINE__, "%s", why.text);
    double area = 0;
    for (int i = 0; i < mesh->triangle_count; i++) {
        vec3s corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = vector_load(mesh->positions + 3 * (size_t)mesh->indices[3 * i + k]);
        area += glms_vec3_norm(triangle_normal(corners[0], corners[1], corners[2])) / 2;
    }
    return area;
}

TEST(an_obj_file_reads_the_same_with_any_line_ending_or_encoding)
{
    static const char *const LINES[] = {"v 2 1 0",
                                        "# an L",
                                        "mtllib a.mtl",
                                        "o L",
                                        "\tv  1 1 0 0.5 0.5 0.5",
                                        "v 1 2 0 # top",
                                        "v 0 2 0",
                                        "v 0 0 0",
                                        "v 2 0 0",
                                        "vn 0 0 1",
                                        "s off",
                                        "f 1/1/1 2//1 3/1 \\",
                                        " 4 -2 -1",
                                        "l 1 2"};
    static const char *const ENDINGS[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 2 * COUNT_OF(ENDINGS); i++) {
        text_buffer text = {0};
        tarn_text_format(&text, "%s", i % 2 ? "\xef\xbb\xbf" : "");
        for (int line = 0; line < COUNT_OF(LINES); line++)
            tarn_text_format(&text, "%s%s", LINES[line], ENDINGS[i / 2]);
        assert_near(area_of(extract(parse(until_test_ends(text.chars, free)), "l")), 3, 1e-6);

        char *wide = scratch(text.length + 1, 2);
        for (size_t k = 0; k < text.length && i % 2 == 0; k++)
            wide[2 * k + 2] = text.chars[k];
        wide[0] = '\xff';
        wide[1] = '\xfe';
        if (i % 2 == 0)
            assert_near(area_of(parse_bytes(wide, 2 * text.length + 2)), 3, 1e-6);
    }
}

TEST(a_broken_obj_file_is_refused_at_its_line)
{
    static const char *const CASES[][2] = {
        {"v 0 0 0\nv 1 nan 0\n", "a.obj:2: a vertex needs"},
        {"v 0 0 0\r\rf 1 1 2\r", "a.obj:3: a face uses vertex '2'"},
        {"v 0,5 0 0\n", "decimal points"},
        {"v 0 0 0\nf 1 1\n", "three corners"},
        {"solid cube\n", "no faces"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        require(!parse(CASES[i][0]));
        assert_mentions(why.text, CASES[i][1]);
    }
    static const char CUT[] = "v 0 0 0\nf 1 1 1\n\0f 1 1 1\n";
    require(!parse_bytes(CUT, sizeof CUT - 1));
    assert_mentions(why.text, "zero byte");
}

TEST(an_object_or_a_group_is_chosen_by_its_name)
{
    const triangle_mesh *mesh =
        parse("v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 2 0\nv 0 4 0\n"
              "o Glass #1 \ng side\nf 1 2 3\ng foot\nf 1 2 4\no wine\ng side\nf 1 2 5\no empty\n");
    assert_near(area_of(extract(mesh, NULL)), 7, 0);
    assert_near(area_of(extract(mesh, "glass #1")), 3, 0);
    assert_near(area_of(extract(mesh, "side")), 5, 0);
    require(!extract(mesh, "empty"));
    assert_mentions(why.text, "choose Glass #1, side, foot or wine");
}

/* `count` faces, all the same star of 1,024 corners. */
static const char *stars(int count, double *area)
{
    text_buffer text = {0};
    random_stream random = random_start(count, 0);
    double radii[1024];
    for (int i = 0; i < 1024; i++) {
        radii[i] = random_between(&random, 0.5f, 1);
        tarn_text_format(&text, "v %.8f 3 %.8f\n", radii[i] * cos(i * PI / 512),
                         radii[i] * sin(i * PI / 512));
    }
    for (int i = 0; i < 1024; i++)
        *area += count * radii[i] * radii[(i + 1) % 1024] * sin(PI / 512) / 2;
    for (int i = 0; i < 1024 * count; i++)
        tarn_text_format(&text, "%s %d", i % 1024 ? "" : "\nf", i % 1024 + 1);
    return until_test_ends(text.chars, free);
}

TEST(large_concave_faces_do_not_overlap_and_too_many_are_refused_before_they_are_cut)
{
    double area = 0;
    const char *few = stars(3, &area);
    assert_near(area_of(parse(few)) / area, 1, 1e-5);

    const char *many = stars(500, &area);
    double start = seconds_now();
    require(!parse(many));
    assert_below(seconds_now() - start, 3);
    assert_mentions(why.text, "a.obj:1515: a mesh may have at most 500000 triangles");
}

static void remove_file(void *path)
{
    remove(path);
    free(path);
}

/* In a folder of the test's own. */
static const char *write_file(const char *folder, const char *name, const void *bytes, size_t size)
{
    char *path = until_test_ends(string_format("%s/%s", folder, name), remove_file);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

static const char *new_folder(void)
{
    char *name = until_test_ends(strdup("meshes-XXXXXX"), remove_file);
    require(mkdtemp(name));
    return name;
}

static const triangle_mesh *load(const char *path)
{
    triangle_mesh *mesh = new_mesh();
    return mesh_load(path, mesh, &why) ? mesh : NULL;
}

static const char *write_text(const char *folder, const char *name, const char *text)
{
    return write_file(folder, name, text, strlen(text));
}

static const triangle_mesh *load_with_materials(const char *path)
{
    triangle_mesh *mesh = new_mesh();
    if (!mesh_load_with_materials(path, mesh, &why))
        check_failed(__FILE__, __LINE__, "%s", why.text);
    return mesh;
}

static const mesh_attributes *corner_of(const triangle_mesh *mesh, int triangle, int corner)
{
    return &mesh->attributes[mesh->indices[3 * triangle + corner]];
}

TEST(an_obj_file_has_its_materials_however_it_is_typed)
{
    const char *folder = new_folder();
    write_file(folder, "my map.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\xff", 21);
    write_text(folder, "my first.mtl",
               "\xef\xbb\xbfnewmtl Material #1 \r\n\tKd .5 .25 1 # blue\r\n\tNs 30\r\n\tKe 0.1\r\n"
               "newmtl unused\r\nmap_Kd gone.png\r\n");
    write_text(folder, "b.mtl", "newmtl mapped\nKd 0 0 0\nmap_kd -s 2 2 -clamp on my map.tga \n");
    const triangle_mesh *mesh = load_with_materials(write_text(
        folder, "a.obj",
        "mtllib my first.mtl b.mtl \n  v .5 0 0 1 0.5 0\n  v 0 .5 0\nv 0 0 0\nvt .25 .75\n"
        "vn 0 0 2\nvn -1.#IND00 0 0\nf 1 2 3\nusemtl Material #1\n  f 1/1/1 2//-1 3/9\n"
        "usemtl mapped\nf 1 2 3\nusemtl unknown\nf 1 2 3\n"));
    assert_string_equal(mesh->material_problem.text, "");
    assert_near(area_of(mesh), 4 * 0.125, 1e-6);
    assert_int_equal(mesh->other_file_count, 3);

    const mesh_attributes given = {{0, 0, 1}, {0.25f, 0.75f}, {1, 0.5f, 0}, 1};
    const mesh_attributes plain = {.color = {1, 1, 1}, .material = 1};
    assert_memory_equal(corner_of(mesh, 1, 0), &given, sizeof given);
    assert_memory_equal(corner_of(mesh, 1, 1), &plain, sizeof plain);
    assert_memory_equal(corner_of(mesh, 1, 2), &plain, sizeof plain);
    const mesh_material *blue = &mesh->materials[1];
    require(blue->color[1] == 0.25f && blue->emission[2] == 0.1f && blue->roughness == 0.5f);
    const mesh_material *mapped = &mesh->materials[corner_of(mesh, 2, 0)->material];
    require(mapped->color[0] == 1 && mesh->pictures[mapped->maps[MAP_COLOR]].pixels[0][0] == 255);
    require(corner_of(mesh, 0, 0)->material == 0 && corner_of(mesh, 3, 0)->material == 0);

    /* The two were renamed together. */
    write_text(folder, "c.mtl", "newmtl a\nKd 0,5 0,5 0,5\n");
    mesh = load_with_materials(write_text(folder, "c.obj", "mtllib old.mtl\nv 0 0 0\nf 1 1 1\n"));
    assert_mentions(mesh->material_problem.text,
                    "c.mtl:2: Kd needs three finite numbers, with decimal points");
}

#if TARN_ASSIMP
/* One triangle, twice: under a node that doubles it, and moved up by a child of that node.
 * Assimp's FBX writer drops the root's transform, so the root has none. */
static const float TRIANGLE[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const char GLTF[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[2]}],\"nodes\":["
    "{\"name\":\"both\",\"mesh\":0,\"scale\":[2,2,2],\"children\":[1]},"
    "{\"name\":\"cap\",\"mesh\":0,\"translation\":[0,5,0],\"rotation\":[0,0.70710678,0,0.70710678]}"
    ",{\"name\":\"root\",\"children\":[0]}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
    "\"buffers\":[{\"uri\":\"data.bin\",\"byteLength\":36}]}";

static void check_two_triangles(const triangle_mesh *mesh)
{
    assert_near(area_of(mesh), 4, 1e-5);
    assert_below(glms_vec3_distance(mesh_bounds(mesh).min, point3(0, 0, -2)), 1e-5);
    assert_below(glms_vec3_distance(mesh_bounds(mesh).max, point3(2, 12, 0)), 1e-5);
}

static void release_scene(void *scene)
{
    aiReleaseImport(*(const struct aiScene **)scene);
}

TEST(each_format_is_read_with_its_nodes_and_lists_the_files_that_it_needs)
{
    const char *folder = new_folder();
    const char *gltf = write_file(folder, "a.gltf", GLTF, strlen(GLTF));
    require(!load(gltf));
    assert_mentions(why.text, "data.bin: No such file");
    const char *buffer = write_file(folder, "data.bin", TRIANGLE, sizeof TRIANGLE);
    const triangle_mesh *mesh = load(gltf);
    check_two_triangles(mesh);
    require(mesh->other_file_count == 1 && same_file(mesh->other_files[0], buffer));
    assert_near(area_of(extract(mesh, "both")), 4, 1e-5);

    /* Assimp 5.2.5 writes binary FBX that is not valid, so only the text form is here. */
    static const char *const FORMATS[][2] = {{"glb2", "b.GLB"}, {"fbxa", "c.fbx"},
                                             {"stl", "b.stl"},  {"stlb", "c.stl"},
                                             {"ply", "b.ply"},  {"plyb", "c.ply"}};
    const struct aiScene **scene = until_test_ends(scratch(1, sizeof(void *)), release_scene);
    *scene = aiImportFile(gltf, 0);
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *path = write_file(folder, FORMATS[i][1], "", 0);
        require(!load(path));
        assert_mentions(why.text, path);
        require(aiExportScene(*scene, FORMATS[i][0], path, 0) == aiReturn_SUCCESS);
        check_two_triangles(mesh = load(path));
        assert_int_equal(mesh->other_file_count, 0);
        if (i < 2)
            assert_near(mesh_bounds(extract(mesh, "cap")).min.y, 10, 1e-5);
    }
}

TEST(a_file_that_trips_assimp_is_read_or_refused)
{
    static const char HEADER[] =
        "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\n"
        "property float y\nproperty float z\nelement face 1\n"
        "property list uchar uchar vertex_indices\nend_header\n";
    /* The first byte of 0.04 is a line feed. */
    static const float POINTS[] = {0.04f, 0, 0, 0, 1, 0, 0, 0, 0};
    const char *folder = new_folder();
    text_buffer ply = {0};
    tarn_text_append(&ply, HEADER, strlen(HEADER));
    tarn_text_append(&ply, (const char *)POINTS, sizeof POINTS);
    tarn_text_append(&ply, "\3\0\1\2", 4);
    until_test_ends(ply.chars, free);
    assert_near(area_of(load(write_file(folder, "a.ply", ply.chars, ply.length))), 0.02, 1e-8);
    require(!load(write_file(folder, "cut.ply", ply.chars, 60)));
    assert_mentions(why.text, "cut.ply is cut short");
    ply.chars[ply.length - 1] = 7;
    require(!load(write_file(folder, "b.ply", ply.chars, ply.length)));
    assert_mentions(why.text, "b.ply: a face uses vertex 7, and there are 3");

    static const char STL[] =
        "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n"
        "vertex 0 1 0\nendloop\nendfacet\nendsolid a\nsolid empty\nendsolid empty\n";
    assert_near(area_of(load(write_file(folder, "a.stl", STL, strlen(STL)))), 0.5, 1e-8);
    require(!load("models\\a.glb"));
    assert_mentions(why.text, "not with a backslash");
}

#define PLY_HEADER(format, vertices, faces)                                        \
    "ply\nformat " format " 1.0\nelement vertex " #vertices "\nproperty float x\n" \
    "property float y\nproperty float z\nelement face " #faces "\n"                \
    "property list uchar int vertex_indices\nend_header\n"
#define PLY_BODY "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n"
#define STL_FACET                                                             \
    "FACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\nVERTEX 1 0 0\nVERTEX 0 1 " \
    "0\nENDLOOP\nENDFACET\n"

TEST(a_text_mesh_is_read_as_editors_save_it_and_refused_if_it_is_cut_short)
{
    static const char *const CASES[][3] = {
        {"a.ply", "\xef\xbb\xbf" PLY_HEADER("ascii", 3, 1) PLY_BODY, NULL},
        {"a.stl", "\r\nSOLID A\n" STL_FACET "ENDSOLID A", NULL},
        {"b.ply", PLY_HEADER("ascii", 3, 2) PLY_BODY, "b.ply is cut short"},
        {"c.ply", PLY_HEADER("ascii", 300000000, 1) PLY_BODY, "c.ply is cut short"},
        {"d.ply", PLY_HEADER("binary_big_endian", 3, 1) PLY_BODY, "d.ply is cut short"},
        {"b.stl", "SOLID A\n" STL_FACET, "b.stl is cut short"},
        {"a.gltf", "{\n\"asset\": {\"version\": \"2.0\"},\n}", "a.gltf:3: it is not valid JSON"}};
    const char *folder = new_folder();
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        const triangle_mesh *mesh = load(write_text(folder, CASES[i][0], CASES[i][1]));
        if (CASES[i][2])
            assert_mentions(mesh ? "it is read" : why.text, CASES[i][2]);
        else
            assert_near(area_of(mesh), 0.5, 1e-8);
    }
    write_file(folder, "data.bin", TRIANGLE, sizeof TRIANGLE);
    char *marked = until_test_ends(string_format("\xef\xbb\xbf%s", GLTF), free);
    check_two_triangles(load(write_text(folder, "b.gltf", marked)));
}

TEST(a_mesh_far_past_a_limit_is_refused_by_that_limit)
{
    const char *folder = new_folder();
    text_buffer text = {0};
    tarn_text_format(&text, "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,"
                            "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[");
    for (int i = 1; i < 100000; i++)
        tarn_text_format(&text, "{\"children\":[%d]},", i);
    tarn_text_format(&text, "{}]}");
    require(!load(write_text(folder, "deep.gltf", until_test_ends(text.chars, free))));
    assert_mentions(why.text, "nodes may nest at most 1000 deep");

    /* Three million facets, of zeros that take no room on the disk. */
    const char *stl = write_file(folder, "a.stl", (char[84]){[80] = '\xc0', '\xc6', '\x2d'}, 84);
    require(truncate(stl, 84 + 50 * 3000000) == 0 && !load(stl));
    assert_mentions(why.text, "at most 500000 triangles");
    require(truncate(stl, 84 + 50 * 1000) == 0 && !load(stl));
    assert_mentions(why.text, "a.stl is cut short");
}
#else
TEST(each_format_is_read_with_its_nodes_and_lists_the_files_that_it_needs)
{
    require(!load(write_file(new_folder(), "a.glb", "glTF", 4)));
    assert_mentions(why.text, "libassimp-dev");
}
#endif

TEST(a_model_in_any_units_and_axes_is_stood_upright_at_a_usual_size)
{
    static const float UNITS[] = {1, 100, 1000, 1e-3f};
    const lathe_profile *const profiles[] = {&BOTTLE_PROFILE, &TUMBLER_PROFILE,
                                             &WINE_GLASS_PROFILE};
    for (int i = 0; i < 18; i++) {
        const lathe_profile *profile = profiles[i / 6];
        int up = i == 3 ? 2 : i % 6; /* a closed vessel along y is taken as it is */
        float unit = UNITS[i % 4];
        test_model *model = new_model(400);
        model_add_lathe(model, profile, 12);
        mesh_frame frame = {
            .mesh_scale = 1 / unit, .mesh_up = up, .mesh_offset = {0.3f, -0.1f, 0.2f}};
        model_transform(model, 0, glms_mat4_inv(mesh_frame_matrix(&frame)));
        triangle_mesh mesh = {model->triangles[0][0].raw, model->indices, 3 * model->count,
                              .triangle_count = model->count};
        require(bottle_fit_mesh(&mesh, &frame, &why));
        assert_int_equal(frame.mesh_up, up);

        model_transform(model, 0, mesh_frame_matrix(&frame));
        aabb bounds = mesh_bounds(&mesh);
        float height = profile == &TUMBLER_PROFILE ? 0.1f : profile->rows[profile->count - 1][1];
        assert_near(aabb_size(bounds).y, unit == 1 ? height : 0.2, 1e-4);
        assert_near(bounds.min.y, profile == &TUMBLER_PROFILE ? -0.003 : 0, 1e-6);
        assert_near(hypotf(aabb_centre(bounds).x, aabb_centre(bounds).z), 0, 1e-6);
    }
}

/* Tetrahedra have the sharpest corners. Nodes within a cell of a face's plane are not judged. */
TEST(a_solid_with_sharp_corners_has_the_right_inside)
{
    static const uint32_t FACES[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    random_stream random = random_start(1, 0);
    for (int trial = 0; trial < 6; trial++) {
        vec3s corners[4] = {0};
        for (int axis = 0; axis < 3; axis++)
            corners[axis + 1].raw[axis] = trial ? random_between(&random, 0.2f, 1) : 1;
        mesh_solid solid;
        tarn_error error;
        require(!tarn_solid_from_mesh(
            &solid, (mesh_arrays){(const float *)corners, (const uint32_t *)FACES, 4, 4}, &error));
        sdf_grid lattice = solid.field.grid;
        int columns = (int)lattice.counts.x;
        int rows = (int)lattice.counts.y;
        int wrong = 0;
        for (int i = 0; i < solid.field.count; i++) {
            const int at[] = {i % columns, i / columns % rows, i / columns / rows};
            vec3s place =
                glms_vec3_muladds((vec3s){{(float)at[0], (float)at[1], (float)at[2]}},
                                  lattice.cell_size, glms_vec3_add(lattice.origin, solid.centre));
            float beyond = -INFINITY;
            for (int face = 0; face < 4; face++) {
                vec3s first = corners[FACES[face][0]];
                vec3s normal = glms_vec3_normalize(
                    triangle_normal(first, corners[FACES[face][1]], corners[FACES[face][2]]));
                beyond = fmaxf(beyond, glms_vec3_dot(glms_vec3_sub(place, first), normal));
            }
            wrong += fabsf(beyond) > lattice.cell_size && beyond * solid.field.nodes[i][3] < 0;
        }
        tarn_solid_free(&solid);
        assert_below(wrong, 20); /* of 400,000, beside the sharpest tips */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT_TEST(an_obj_file_reads_the_same_with_any_line_ending_or_encoding),
        UNIT_TEST(a_broken_obj_file_is_refused_at_its_line),
        UNIT_TEST(an_object_or_a_group_is_chosen_by_its_name),
        UNIT_TEST(large_concave_faces_do_not_overlap_and_too_many_are_refused_before_they_are_cut),
        UNIT_TEST(an_obj_file_has_its_materials_however_it_is_typed),
        UNIT_TEST(each_format_is_read_with_its_nodes_and_lists_the_files_that_it_needs),
#if TARN_ASSIMP
        UNIT_TEST(a_file_that_trips_assimp_is_read_or_refused),
        UNIT_TEST(a_text_mesh_is_read_as_editors_save_it_and_refused_if_it_is_cut_short),
        UNIT_TEST(a_mesh_far_past_a_limit_is_refused_by_that_limit),
#endif
        UNIT_TEST(a_model_in_any_units_and_axes_is_stood_upright_at_a_usual_size),
        UNIT_TEST(a_solid_with_sharp_corners_has_the_right_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
