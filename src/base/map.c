/* Open addressing with linear probing, at most half full. */
#include "base/map.h"

#include <xxhash.h>

struct MapSlot {
    const char *key; /* NULL in a free slot. */
    uint32_t size, hash;
    const void *value;
};

uint64_t text_hash(Text text) {
    return XXH3_64bits(text.data, text.size);
}

static MapSlot *find_slot(const Map *map, Text key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        MapSlot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->key || (slot->hash == hash && text_equal((Text){slot->key, slot->size}, key)))
            return slot;
    }
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 4 * old.capacity : 16;
    map->slots = ARENA_ARRAY(map->arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find_slot(map, (Text){old.slots[i].key, old.slots[i].size}, old.slots[i].hash) = old.slots[i];
}

void *map_get(const Map *map, Text key) {
    return map->count ? (void *)find_slot(map, key, (uint32_t)text_hash(key))->value : NULL;
}

void map_put(Map *map, Text key, const void *value) {
    if (2 * map->count >= map->capacity)
        grow(map);
    uint32_t hash = (uint32_t)text_hash(key);
    MapSlot *slot = find_slot(map, key, hash);
    map->count += !slot->key;
    *slot = (MapSlot){key.data ? key.data : "", (uint32_t)key.size, hash, value};
}
