#include "scene/section.h"

#include "scene/value.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool key_is_listed(const char *list, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = list; at && (at = strstr(at, key)); at += length) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

int section_keys(const section_kind *kind, section_key keys[MAX_SECTION_KEYS])
{
    int count = 0;
    for (int i = 0; i < MAX_SECTION_TABLES && kind->tables[i].get; i++) {
        const tarn_param_table *table = kind->tables[i].get();
        for (const tarn_param *row = table->rows; row < table->rows + table->row_count; row++) {
            if (row->type == TARN_PARAM_OBJECT || key_is_listed(kind->hidden_keys, row->key))
                continue;
            keys[count] = (section_key){row->key, count, kind->tables[i].offset, row, NULL};
            count++;
        }
    }
    for (int i = 0; i < MAX_SECTION_TEXTS && kind->texts[i].key; i++, count++)
        keys[count] =
            (section_key){kind->texts[i].key, count, kind->texts[i].offset, NULL, &kind->texts[i]};
    return count;
}

/* A pose has `rotation`, and what it moves may have `rotation_degrees`. Either is accepted. */
static const char *canonical_name(const char *key)
{
    return strcasecmp(key, "rotation_degrees") == 0 ? "rotation" : key;
}

bool section_find_key(const section_kind *kind, const char *name, section_key *found, problem *why)
{
    section_key keys[MAX_SECTION_KEYS];
    int count = section_keys(kind, keys);
    for (int i = 0; i < count; i++) {
        *found = keys[i];
        if (strcasecmp(canonical_name(found->name), canonical_name(name)) == 0)
            return true;
    }

    suggestion nearest = {0};
    for (int i = 0; i < count; i++)
        suggestion_consider(&nearest, name, keys[i].name);
    if (nearest.name)
        return FAIL(why, EXIT_INPUT, "[%s] has no key '%.60s'; did you mean '%s'?", kind->name,
                    name, nearest.name);
    return FAIL(why, EXIT_INPUT, "[%s] has no key '%.60s'; `tarn info params` lists them",
                kind->name, name);
}

/* The place of each key is stored after the kind's struct. */
static size_t allocated_size(const section_kind *kind)
{
    section_key keys[MAX_SECTION_KEYS];
    return kind->size + (size_t)section_keys(kind, keys) * sizeof(int);
}

int section_place_at(const struct section *section, int index)
{
    return ((const int *)section_member(section, section->kind->size))[index];
}

void section_set_place(struct section *section, int index, int place)
{
    ((int *)section_edit_member(section, section->kind->size))[index] = place;
}

int section_key_place(const struct section *section, const char *key)
{
    section_key keys[MAX_SECTION_KEYS];
    for (int i = section_keys(section->kind, keys) - 1; i >= 0; i--) {
        if (strcmp(keys[i].name, key) == 0)
            return section_place_at(section, i);
    }
    return 0;
}

struct section *section_create(const section_kind *kind, const char *name)
{
    struct section *section = calloc(1, allocated_size(kind));
    if (!section || !(section->name = strdup(name))) {
        free(section);
        return NULL;
    }
    section->kind = kind;
    for (int i = 0; i < MAX_SECTION_TABLES && kind->tables[i].get; i++) {
        const tarn_param_table *table = kind->tables[i].get();
        tarn_params_init(table, section_edit_member(section, kind->tables[i].offset),
                         table->struct_size);
    }
    return section;
}

void section_destroy(struct section *section)
{
    const text_key *texts = section->kind->texts;
    for (int i = 0; i < MAX_SECTION_TEXTS && texts[i].key; i++)
        free(((section_text *)section_edit_member(section, texts[i].offset))->text);
    free(section->name);
    free(section);
}

void section_assign(struct section *target, const struct section *source)
{
    memcpy(target, source, allocated_size(source->kind));
}

struct section *section_copy(const struct section *section)
{
    struct section *copy = malloc(allocated_size(section->kind));
    if (copy)
        section_assign(copy, section);
    return copy;
}

bool section_set_keys(struct section *section, const char *const pairs[][2], int count,
                      problem *why)
{
    for (int i = 0; i < count && pairs[i][0]; i++) {
        section_key key;
        if (!section_find_key(section->kind, pairs[i][0], &key, why) ||
            !value_parse(section->kind->name, key.row, pairs[i][1],
                         section_edit_member(section, key.offset), why))
            return false;
        section_mark_given(section, key.index);
    }
    return true;
}

void section_copy_value(struct section *target, const section_key *to, const struct section *source,
                        const section_key *from)
{
    for (uint32_t i = 0; i < to->row->count; i++)
        tarn_param_set(to->row, section_edit_member(target, to->offset), i,
                       tarn_param_get(from->row, section_member(source, from->offset), i));
}

bool section_values_match(const struct section *a, const section_key *a_key,
                          const struct section *b, const section_key *b_key)
{
    uint32_t i = 0;
    while (i < a_key->row->count &&
           tarn_param_get(a_key->row, section_member(a, a_key->offset), i) ==
               tarn_param_get(b_key->row, section_member(b, b_key->offset), i))
        i++;
    return i == a_key->row->count;
}
