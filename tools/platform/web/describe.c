/* The scene that is shown, as the JSON that web/package/core.d.ts calls CoreDescription. */
#include "platform/web/web.h"

#include "scene/environment.h"
#include "scene/keyframes.h"
#include "toy/drawing.h"

static const char *const TYPE_NAMES[] = {
    [TARN_PARAM_FLOAT] = "number",  [TARN_PARAM_INT] = "integer",  [TARN_PARAM_BOOL] = "boolean",
    [TARN_PARAM_CHOICE] = "choice", [TARN_PARAM_COLOR] = "color",  [TARN_PARAM_OBJECT] = "integer",
    [TARN_PARAM_MATRIX] = "number", [TARN_PARAM_DOUBLE] = "number"};

/* ---- JSON. Each value is written with a comma after it, which the closing bracket takes back. */

static void put_string(text_buffer *json, const char *text, char after)
{
    tarn_text_append(json, "\"", 1);
    for (const char *at = text ? text : ""; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\')
            tarn_text_format(json, "\\u%04x", *at);
        else
            tarn_text_append(json, at, 1);
    }
    tarn_text_format(json, "\"%c", after);
}

static void put_text(text_buffer *json, const char *name, const char *text)
{
    put_string(json, name, ':');
    put_string(json, text, ',');
}

static void put_bool(text_buffer *json, const char *name, bool value)
{
    tarn_text_format(json, "\"%s\":%s,", name, value ? "true" : "false");
}

/* `name` is NULL for an element of a list. */
static void begin(text_buffer *json, const char *name, char bracket)
{
    if (name)
        put_string(json, name, ':');
    tarn_text_append(json, &bracket, 1);
}

static void end(text_buffer *json, char bracket)
{
    if (!json->failed && json->chars[json->length - 1] == ',')
        json->length--;
    tarn_text_format(json, "%c,", bracket);
}

static void put_names(text_buffer *json, const char *name, const char *const *names)
{
    begin(json, name, '[');
    for (; names && *names; names++)
        put_string(json, *names, ',');
    end(json, ']');
}

/* ---- Parameters ---------------------------------------------------------------------------- */

static void put_row(text_buffer *json, const tarn_param *row, const void *params)
{
    char text[TARN_PARAM_TEXT_SIZE];
    tarn_param_format(row, params, text, sizeof text);
    put_text(json, "key", row->key);
    put_text(json, "type", TYPE_NAMES[row->type]);
    put_text(json, "unit", row->unit);
    put_text(json, "help", row->help);
    put_text(json, "text", text);
    put_names(json, "choices", row->choices);
    tarn_text_format(json, "\"range\":[%.9g,%.9g],\"slider\":[%.9g,%.9g],", row->range[0],
                     row->range[1], row->slider[0], row->slider[1]);
    begin(json, "numbers", '[');
    for (uint32_t i = 0; i < row->count; i++)
        tarn_text_format(json, "%.7g,", tarn_param_get(row, params, i));
    end(json, ']');
}

/* Whether the player has changed it: not a keyframe, a default that follows, or the toy's fitting
 * of sizes. An orbit does not mark the camera's keys as given. */
static bool was_edited(const struct scene *live, const struct section *section,
                       const section_key *key)
{
    const struct section *written = scene_find(live->origin, section->kind, section->name);
    return key_is_live(section, key) && !keyframes_have_track(live, section, key->name) &&
           (section->kind == &CAMERA_SECTION || section_place_at(section, key->index)) &&
           !(written && section_values_match(section, key, written, key));
}

static void put_presets(text_buffer *json, const effect_type *type)
{
    begin(json, "presets", '{');
    for (const preset *each = type ? type->presets : NULL; each && each->name; each++) {
        begin(json, each->name, '{');
        for (int i = 0; i < COUNT_OF(each->values) && each->values[i][0]; i++)
            put_text(json, each->values[i][0], each->values[i][1]);
        end(json, '}');
    }
    end(json, '}');
}

static void put_section(text_buffer *json, const struct scene *live, const struct section *section)
{
    begin(json, NULL, '{');
    put_text(json, "kind", section->kind->name);
    put_text(json, "name", section->name);
    put_text(json, "help", section->kind->help);
    put_presets(json, effect_of_kind(section->kind));
    begin(json, "parameters", '[');
    section_key keys[MAX_SECTION_KEYS];
    for (int i = 0, count = section_keys(section->kind, keys); i < count; i++) {
        if (!key_is_in_first_table(section->kind, &keys[i]) || environment_sets(section, &keys[i]))
            continue;
        begin(json, NULL, '{');
        put_row(json, keys[i].row, section_member(section, keys[i].offset));
        put_bool(json, "restarts", !key_is_live(section, &keys[i]));
        put_bool(json, "edited", was_edited(live, section, &keys[i]));
        end(json, '}');
    }
    end(json, ']');
    end(json, '}');
}

/* ---- The scene ----------------------------------------------------------------------------- */

static void put_source(text_buffer *json, const struct toy_scene *shown)
{
    put_text(json, "path", shown->source.path);
    put_bool(json, "overlay", shown->has_overlay);
    begin(json, "files", '[');
    for (const scene_file *file = shown->source.files; file; file = file->next)
        put_string(json, file->path, ',');
    end(json, ']');
}

static void put_listing(text_buffer *json, toy_listing listing)
{
    begin(json, NULL, '{');
    put_text(json, "name", listing.name);
    put_text(json, "summary", listing.summary);
    end(json, '}');
}

static void put_choices(text_buffer *json, struct toy *toy)
{
    begin(json, "scenes", '[');
    for (const toy_listing *scene = TOY_SCENES; scene->name; scene++)
        put_listing(json, *scene);
    end(json, ']');
    begin(json, "tools", '[');
    for (int i = 0; toy_tool(toy, i).name; i++)
        put_listing(json, toy_tool(toy, i));
    end(json, ']');
    const struct effect *viewed = effect_with_views(toy_world(toy));
    put_names(json, "views", viewed ? viewed->type->views : NULL);
    tarn_text_format(json, "\"tool\":%d,\"view\":%d,", toy_chosen_tool(toy), toy->shown->view);
}

static void put_brush(text_buffer *json, struct toy *toy)
{
    const tarn_param_table *table = brush_table();
    brush_params brush = toy_brush(toy);
    begin(json, "brush", '[');
    for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
        if (!toy_brush_heeds(toy, row->key))
            continue;
        begin(json, NULL, '{');
        put_row(json, row, &brush);
        end(json, '}');
    }
    end(json, ']');
}

/* A line for each wall, nozzle or rubbing out: its kind, and then ";key=value" for each key. */
static void put_drawing(text_buffer *json, const struct toy_drawing *drawing)
{
    tarn_text_format(json, "\"drawing\":\"");
    for (int i = 0; i < drawing->count - drawing->first; i++) {
        const event_section *event = (const event_section *)drawing_events(drawing)[i];
        section_key keys[MAX_SECTION_KEYS];
        tarn_text_format(json, "%s", event->base.kind->name);
        for (int k = 0, count = section_keys(event->base.kind, keys); k < count; k++) {
            char text[TARN_PARAM_TEXT_SIZE];
            if (!key_is_in_first_table(event->base.kind, &keys[k]) &&
                !(event->span.is_stroke && strcmp(keys[k].name, "to") == 0))
                continue;
            tarn_param_format(keys[k].row, section_member(&event->base, keys[k].offset), text,
                              sizeof text);
            tarn_text_format(json, ";%s=%s", keys[k].name, text);
        }
        tarn_text_format(json, "\\n");
    }
    tarn_text_format(json, "\",");
}

char *web_describe(void)
{
    struct toy_scene *shown = web.toy->shown;
    const struct scene *live = &shown->world->live;
    text_buffer json = {0};
    begin(&json, NULL, '{');
    put_source(&json, shown);
    put_choices(&json, web.toy);
    put_brush(&json, web.toy);
    put_drawing(&json, &shown->drawing);
    tarn_text_format(&json, "\"time\":%.9g,\"step\":%.17g,\"frames\":%lld,\"scale\":%.3g,",
                     world_time(shown->world), shown->world->step,
                     (long long)web.toy->totals.frames, web.toy->screen.scale);
    begin(&json, "sections", '[');
    for (int i = 0; i < live->schema.count; i++) {
        for (const struct section *section = live->lists[i].first;
             section && section->kind->is_live; section = section->next)
            put_section(&json, live, section);
    }
    end(&json, ']');
    end(&json, '}');
    if (!json.failed)
        json.chars[--json.length] = '\0';
    return web_hand_over(&json);
}
