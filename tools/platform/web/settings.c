/* Settings and events that arrive as text. */
#include "platform/web/web.h"

#include "runtime/view.h"
#include "scene/environment.h"
#include "scene/value.h"

#include <stdlib.h>

#define MAX_EDITED_SECTIONS 64

bool setting_list_split(setting_list *list, const char *text, problem *why)
{
    size_t most = 2;
    for (const char *at = text; *at; at++)
        most += *at == '\n';
    *list = (setting_list){strdup(text), calloc(most, sizeof(const char *))};
    if (!list->text || !list->lines)
        return FAIL_MEMORY(why);
    char *rest = NULL;
    for (size_t i = 0; (list->lines[i] = strtok_r(i == 0 ? list->text : NULL, "\n", &rest));)
        i++;
    return true;
}

void setting_list_free(setting_list *list)
{
    free(list->text);
    free(list->lines);
    *list = (setting_list){0};
}

/* Cuts "name=value" in two, in the list's own text. Returns the value. */
static const char *cut_value(const char *line)
{
    char *sign = strchr(line, '=');
    if (sign)
        *sign = '\0';
    return sign ? sign + 1 : "";
}

bool key_is_live(const struct section *section, const section_key *key)
{
    const section_kind *kind = section->kind;
    return kind->is_live && key_is_in_first_table(kind, key) && !environment_sets(section, key) &&
           !key_is_listed(kind->fixed_keys, key->name) &&
           !key_is_listed(kind->sizing_keys, key->name);
}

/* Copies of live sections: as they are, and as they are to be. */
typedef struct edits {
    struct section *before[MAX_EDITED_SECTIONS], *after[MAX_EDITED_SECTIONS];
    int count;
    bool pins_quality;
} edits;

/* NULL if there is no room for one more. */
static struct section *edited_copy(edits *all, const struct section *live)
{
    for (int i = 0; i < all->count; i++) {
        if (all->after[i]->kind == live->kind && all->after[i]->ordinal == live->ordinal)
            return all->after[i];
    }
    if (all->count == MAX_EDITED_SECTIONS)
        return NULL;
    all->before[all->count] = section_copy(live);
    all->after[all->count] = all->before[all->count] ? section_copy(live) : NULL;
    return all->after[all->count++];
}

/* What is not a live key goes to the scene's loader, which knows the rest and explains mistakes. */
static set_result add_edit(edits *all, const char *line, problem *why)
{
    const struct scene *live = &toy_world(web.toy)->live;
    const char *value = cut_value(line);
    dotted_name name = dotted_split(line);
    const section_kind *kind = schema_find(&live->schema, name.kind);
    const struct section *section = kind ? scene_find(live, kind, name.name) : NULL;
    section_key key;
    if (!section || !section_find_key(kind, name.key, &key, why) || !key_is_live(section, &key))
        return SET_NEEDS_RESTART;
    struct section *edited = edited_copy(all, section);
    if (!edited)
        return SET_NEEDS_RESTART;
    all->pins_quality |= kind == &STAGE_SECTION && strcmp(key.name, "quality") == 0;
    return section_set_keys(edited, (const char *const[][2]){{key.name, value}}, 1, why)
               ? SET_DONE
               : SET_FAILED;
}

static bool apply_edits(const edits *all, problem *why)
{
    int done = 0;
    while (done < all->count && toy_edit(web.toy, all->after[done], why))
        done++;
    if (done == all->count)
        return true;
    while (done > 0)
        toy_edit(web.toy, all->before[--done], &(problem){0});
    return false;
}

set_result web_set(const char *settings)
{
    setting_list list;
    edits all = {0};
    set_result result = setting_list_split(&list, settings, &web.why) ? SET_DONE : SET_FAILED;
    for (int i = 0; result == SET_DONE && list.lines[i]; i++)
        result = add_edit(&all, list.lines[i], &web.why);
    if (result == SET_DONE && !apply_edits(&all, &web.why))
        result = SET_FAILED;
    if (result == SET_DONE && all.pins_quality)
        web.toy->quality_changed_at = INFINITY;
    for (int i = 0; i < all.count; i++) {
        free(all.before[i]);
        free(all.after[i]);
    }
    setting_list_free(&list);
    toy_handle_event(web.toy, &(toy_event){.type = TOY_REDRAW});
    return result;
}

bool web_set_brush(const char *settings)
{
    const tarn_param_table *table = brush_table();
    brush_params brush = toy_brush(web.toy);
    setting_list list;
    bool ok = setting_list_split(&list, settings, &web.why);
    for (int i = 0; ok && list.lines[i]; i++) {
        const char *value = cut_value(list.lines[i]);
        const tarn_param *row = tarn_param_find(table, list.lines[i]);
        ok = row ? value_parse(table->name, row, value, &brush, &web.why)
                 : FAIL(&web.why, EXIT_INPUT, "the brush has no key '%.60s'", list.lines[i]);
    }
    setting_list_free(&list);
    return ok && toy_set_brush(web.toy, &brush, &web.why);
}

bool web_post(const char *kind_name, const char *settings)
{
    struct world *world = toy_world(web.toy);
    struct section *event =
        world_post(world, schema_find(&world->live.schema, kind_name), NULL, &web.why);
    if (!event)
        return false;
    setting_list list;
    bool ok = setting_list_split(&list, settings, &web.why);
    for (int i = 0; ok && list.lines[i]; i++) {
        const char *value = cut_value(list.lines[i]);
        ok = section_set_keys(event, (const char *const[][2]){{list.lines[i], value}}, 1, &web.why);
    }
    ((event_section *)event)->span.is_stroke = section_gives(event, "to");
    if (!ok)
        events_cancel(&world->events);
    setting_list_free(&list);
    web.toy->last_input = world->steps;
    toy_handle_event(web.toy, &(toy_event){.type = TOY_REDRAW});
    return ok;
}

bool web_is_drawing(const char *kind_name)
{
    scene_schema schema = effects_schema();
    const section_kind *kind = schema_find(&schema, kind_name);
    return kind && kind->is_drawing;
}

const float *web_pick(float x, float y)
{
    static float position[2];
    const tarn_view *view = &web.toy->view;
    bool is_hit = view->viewport[2] > 0 && view->viewport[3] > 0 &&
                  world_pick(toy_world(web.toy), view, (const float[]){x, y}, 0, position);
    return is_hit ? position : NULL;
}

const float *web_domain(void)
{
    return toy_world(web.toy)->live.domain;
}

bool web_has(const char *kind_name)
{
    const struct scene *live = &toy_world(web.toy)->live;
    const section_kind *kind = schema_find(&live->schema, kind_name);
    return kind && scene_first(live, kind);
}
