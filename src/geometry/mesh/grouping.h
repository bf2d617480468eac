/* Two ways to put items in groups: sorting by a key, and disjoint sets (union-find). */
#ifndef TARN_GEOMETRY_MESH_GROUPING_H
#define TARN_GEOMETRY_MESH_GROUPING_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct keyed_item {
    int32_t key[3];
    int index;
} keyed_item;

static inline int compare_keys(const keyed_item *a, const keyed_item *b)
{
    for (int i = 0; i < 3; i++) {
        if (a->key[i] != b->key[i])
            return a->key[i] > b->key[i] ? 1 : -1;
    }
    return 0;
}

static inline int compare_keyed_items(const void *a, const void *b)
{
    int order = compare_keys(a, b);
    return order ? order : ((const keyed_item *)a)->index - ((const keyed_item *)b)->index;
}

/* Items with one key stay in the order of their indices. */
static inline void sort_by_key(keyed_item *items, int count)
{
    qsort(items, (size_t)count, sizeof *items, compare_keyed_items);
}

/* A root is its own parent. It halves the path on the way. */
static inline int find_root(int *parents, int item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

#endif
