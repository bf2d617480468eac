/* Arrays that grow by doubling. Each is a pointer and an int capacity, which start as zeros. */
#ifndef TARN_CORE_DYNAMIC_ARRAY_H
#define TARN_CORE_DYNAMIC_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Makes room for `count` items, and may move them. Without memory it is false, and changes nothing.
 */
#define ARRAY_RESERVE(items, capacity, count) \
    tarn_array_reserve(&(items), &(capacity), count, sizeof *(items)) // NOLINT(*-sizeof-expression)

bool tarn_array_reserve(void *address_of_items, int *capacity, int count, size_t item_size);

#endif
