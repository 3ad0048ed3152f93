/* Generates levels, and prints the last.
 * usage: example [BUNDLE [SEED [COUNT]]] */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "levelloom.h"

static void check(levelloom_error *error) {
    if (error) {
        fprintf(stderr, "error: %s\n", error->message);
        levelloom_error_free(error);
        exit(EXIT_FAILURE);
    }
}

static void print(const levelloom_level *level) {
    for (uint32_t y = 0; y < level->height; y++) {
        for (uint32_t x = 0; x < level->width; x++) {
            const levelloom_tile *tile = &level->tiles[level->cells[y * level->width + x]];
            putchar(tile->is_walkable ? '.' : '#');
        }
        putchar('\n');
    }
    for (size_t id = 0; id < level->entity_count; id++) {
        const levelloom_entity *entity = &level->entities[id];
        printf("%s %s at %" PRIu32 ", %" PRIu32 "\n", entity->kind, entity->name, entity->x,
               entity->y);
    }
}

int main(int argc, char **argv) {
    levelloom_project *project;
    check(argc > 1 ? levelloom_project_open(argv[1], &project)
                   : levelloom_project_sample("crypt", &project));
    uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : project->seed;

    for (long left = argc > 3 ? strtol(argv[3], NULL, 10) : 1; left > 0; left--, seed++) {
        levelloom_level *level;
        levelloom_export *json;
        check(levelloom_generate(project, seed, project->depth, &level));
        check(levelloom_level_export(level, "level.json", &json));
        if (left == 1) {
            print(level);
            printf("seed %" PRIu64 ": %zu bytes of JSON\n", seed, json->files[0].length);
        }
        levelloom_export_free(json);
        levelloom_level_free(level);
    }
    levelloom_project_free(project);
    return EXIT_SUCCESS;
}
