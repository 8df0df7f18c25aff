/* Prints a cell of a flat export, what stands on it and its neighbours, and counts each terrain.
 *
 *   tilewright convert sample_maps/wardens-cross.json map.bin
 *   cc -I . examples/read_map.c -o read_map && ./read_map 18 18
 */
#include <stdio.h>
#include <stdlib.h>

#include "map.h"

static void *load(const char *path, size_t bytes) {
    FILE *file = fopen(path, "rb");
    void *data = malloc(bytes);
    if (!file || !data || fread(data, 1, bytes, file) != bytes) {
        fprintf(stderr, "cannot read %s\n", path);
        exit(1);
    }
    fclose(file);
    return data;
}

int main(int count, char **arguments) {
    static const char *const directions[8] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    static unsigned long tally[65536];
    uint32_t x = count == 3 ? (uint32_t)atol(arguments[1]) : UINT32_MAX;
    uint32_t y = count == 3 ? (uint32_t)atol(arguments[2]) : UINT32_MAX;
    if (x >= MAP_WIDTH || y >= MAP_HEIGHT) {
        fputs("usage: read_map X Y\n", stderr);
        return 2;
    }
    void *cells = load("map.bin", MAP_CELLS_BYTES);
    void *entities = load("map.entities.bin", MAP_ENTITIES_BYTES);

    printf("(%u, %u): %s\n", x, y, map_name_of_terrain(map_get_terrain(cells, x, y)));
    const map_unit *units = map_units(entities);
    for (uint64_t unit = map_get_units(cells, x, y); unit != 0; unit = units[unit - 1].next) {
        printf("unit: %s\n", map_name_of_unit(units[unit - 1].kind));
    }
    for (int way = MAP_N; way <= MAP_NW; way++) {
        uint32_t to_x, to_y;
        if (map_neighbour(x, y, way, &to_x, &to_y)) {
            const char *terrain = map_name_of_terrain(map_get_terrain(cells, to_x, to_y));
            printf("%s (%u, %u): %s\n", directions[way], to_x, to_y, terrain);
        }
    }

    printf("%d structures, %d units\n", MAP_STRUCTURES_COUNT, MAP_UNITS_COUNT);
    for (y = 0; y < MAP_HEIGHT; y++) {
        for (x = 0; x < MAP_WIDTH; x++) tally[map_get_terrain(cells, x, y)]++;
    }
    for (int code = 0; code < 65536; code++) {
        if (tally[code] > 0) printf("terrain %d: %lu cells\n", code, tally[code]);
    }
    free(cells);
    free(entities);
    return 0;
}
