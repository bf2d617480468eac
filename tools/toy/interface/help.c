/* The list of controls: whole for --help, and over the picture with only what the scene has. */
#include "toy/interface/parts.h"

typedef enum need {
    NOTHING,
    CAMERA,
    FLAT_BRUSH,
    DEEP_BRUSH,
    SKY,
    WATER,
    BOTTLE,
    TOOLS,
    FIELDS,
    VIDEO
} need;

/* clang-format off */
#define EACH_LINE(X) \
    X(NOTHING,    "left drag      stir, wipe the glass, carry or steer") \
    X(NOTHING,    "right drag     stir with no dye; tilt a bottle or the tank") \
    X(BOTTLE,     "click a cork   pull it, or put it back") \
    X(CAMERA,     "middle drag    orbit; so do shift + drag and the arrows") \
    X(CAMERA,     "wheel, + -     zoom; the wheel tilts a bottle that you hold") \
    X(FLAT_BRUSH, "wheel, + -     the brush's size, in a flat scene") \
    X(DEEP_BRUSH, "shift + wheel  the brush's size") \
    X(TOOLS,      "t              the next tool") \
    X(NOTHING,    "o              choose a scene by its picture") \
    X(NOTHING,    "1 to 0, [ ]    the first ten scenes; the one before, the next") \
    X(SKY,        ", .            earlier and later in the day") \
    X(WATER,      "u              dive, and come up") \
    X(NOTHING,    "w              rain over the scene") \
    X(FIELDS,     "v              the fluid's fields") \
    X(NOTHING,    "space, r       pause; reset") \
    X(NOTHING,    "k, b           keep this moment; go back to it") \
    X(NOTHING,    "j              save this moment, to go on from later") \
    X(NOTHING,    "s              save a screenshot") \
    X(VIDEO,      "c              save the last seconds as a video") \
    X(VIDEO,      "m              start or end a video") \
    X(NOTHING,    "e              start or end a recording that replays") \
    X(NOTHING,    "z              ambient mode") \
    X(NOTHING,    "p, tab         the panel") \
    X(NOTHING,    "f, F11         full screen") \
    X(NOTHING,    "h, F1          this help") \
    X(NOTHING,    "q, escape      quit") \
    X(NOTHING,    "drop a file    a scene, a picture, a mesh, a height map or a .hdr")
/* clang-format on */

#define AS_TEXT(needed, text) "  " text "\n"
#define AS_ROW(needed, text) {needed, AS_TEXT(needed, text)},

const char TOY_HELP[] = EACH_LINE(AS_TEXT);

static bool has_section(const struct scene *scene, const char *kind)
{
    return scene_first(scene, schema_find(&scene->schema, kind)) != NULL;
}

void toy_draw_help(struct toy *toy)
{
    static const struct {
        need needed;
        const char *text;
    } LINES[] = {EACH_LINE(AS_ROW)};
    struct world *world = toy->shown->world;
    bool has_camera = toy_has_camera(toy);
    bool has_brush = toy_brush_heeds(toy, "size");
    const bool has[] = {[NOTHING] = true,
                        [CAMERA] = has_camera,
                        [FLAT_BRUSH] = has_brush && !has_camera,
                        [DEEP_BRUSH] = has_brush && has_camera,
                        [SKY] = has_camera && !world->builder.frame.panorama,
                        [WATER] = has_camera && has_section(&world->live, "water"),
                        [BOTTLE] = has_section(&world->live, "bottle"),
                        [TOOLS] = toy_tool(toy, 1).name != NULL,
                        [FIELDS] = effect_with_views(world) != NULL,
                        [VIDEO] = toy->host.video != NULL};
    char text[sizeof TOY_HELP] = "";
    size_t length = 0;
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        if (has[LINES[i].needed])
            length += (size_t)snprintf(text + length, sizeof text - length, "%s", LINES[i].text);
    }
    ui_caption(UI_MIDDLE, text, 1);
}
