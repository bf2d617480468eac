#include "core/dynamic_array.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool tarn_array_reserve(void *address_of_items, int *capacity, int count, size_t item_size)
{
    if (count <= *capacity)
        return true;
    if (count > INT_MAX / 2 || (size_t)count > SIZE_MAX / 2 / item_size)
        return false;

    /* The pointer has the caller's type, so it is copied and not aliased. */
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, 2 * (size_t)count * item_size);
    if (!items)
        return false;
    memcpy(address_of_items, &items, sizeof items);
    *capacity = 2 * count;
    return true;
}
