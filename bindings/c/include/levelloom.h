/* Levelloom: generates the levels of a project while a game runs.
 *
 * A function that can fail returns NULL, or else an error that the caller frees. What a function
 * gives through its last argument is the caller's to free too, and is NULL after an error. All text
 * is UTF-8 and ends in a NUL. A null pointer or other text is an error.
 *
 * Only the library makes a levelloom_error, levelloom_project, levelloom_level or levelloom_export.
 * Read their fields and write none. A later release may add fields at their ends.
 *
 * Any number of threads may use one object at once, unless one of them changes or frees it.
 */
#ifndef LEVELLOOM_H
#define LEVELLOOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LEVELLOOM_INVALID = 1, /* A project, a setting or an argument is not valid. */
    LEVELLOOM_FILE = 2,    /* The project's own file cannot be read. */
    LEVELLOOM_UNMET = 3,   /* No attempt met the project's requirements. */
    LEVELLOOM_BUG = 4      /* Levelloom itself failed. Its objects can still be used. */
};

typedef struct levelloom_error {
    int32_t kind;
    const char *message; /* Names the cause and the place, as the command line does. */
} levelloom_error;

typedef struct levelloom_file {
    const char *name;
    const uint8_t *bytes; /* In an export a NUL follows them, so text can be used as it is. */
    size_t length;
} levelloom_file;

typedef struct levelloom_project {
    uint64_t seed;   /* The seed and the depth that it was saved with. */
    uint32_t depth;
    uint32_t floors; /* With one floor, the depth only scales the difficulty. */
} levelloom_project;

typedef struct levelloom_tile {
    const char *name;
    uint32_t glyph; /* A Unicode code point. */
    bool is_walkable;
    bool is_opaque;
} levelloom_tile;

/* What a tile does to a player. All but the first and is_deadly count only in a side view. */
typedef struct levelloom_tile_rules {
    const char *needs; /* The item without which it stops or kills a player, or "". */
    float spring;      /* How many cells high it throws whoever lands on it, or 0. */
    int32_t slope;     /* 1 if it is a ramp that rises to the right, -1 if to the left, or 0. */
    bool is_deadly;
    bool is_climbable;
    bool is_platform; /* It holds feet that come from above, and stops nothing else. */
    bool is_liquid;
} levelloom_tile_rules;

typedef struct levelloom_entity {
    const char *kind; /* As level JSON names it, such as "start" or "enemy". */
    const char *name;
    uint32_t x, y;
} levelloom_entity;

/* What nearly every game reads. Export "level.json" for the rest. */
typedef struct levelloom_level {
    const char *warnings; /* A line for each. */
    uint32_t width, height;
    const uint8_t *cells; /* cells[y * width + x] is an index into tiles. */
    const levelloom_tile *tiles;
    size_t tile_count;
    const levelloom_entity *entities;
    size_t entity_count;
    const levelloom_tile_rules *tile_rules; /* One for each of tiles, at the same index. */
} levelloom_level;

/* The first file has the name that was asked for. Any others are images that were built in or drawn
 * for it. A map names an image of your own by its path, so ship that with the game. */
typedef struct levelloom_export {
    const levelloom_file *files;
    size_t count;
} levelloom_export;

/* Reads a project or a bundle from disk. */
levelloom_error *levelloom_project_open(const char *path, levelloom_project **project);

/* Reads a project from memory. The first file is a bundle, or a project that may link the others.
 * They are copied. */
levelloom_error *levelloom_project_load(const levelloom_file *files, size_t count,
                                        levelloom_project **project);

/* Gives a built-in sample, such as "crypt". */
levelloom_error *levelloom_project_sample(const char *name, levelloom_project **project);

/* Sets a parameter of a pass, as in "rooms.count" and "(4, 9)". An error changes nothing. */
levelloom_error *levelloom_project_set(levelloom_project *project, const char *name,
                                       const char *value);

/* Sets one of the project's variables, as in "wealth" and "10". An error changes nothing. */
levelloom_error *levelloom_project_set_variable(levelloom_project *project, const char *name,
                                                const char *value);

/* Sets the size in cells. One that is out of range is an error of levelloom_generate. */
levelloom_error *levelloom_project_set_size(levelloom_project *project, uint32_t width,
                                            uint32_t height);

/* Chooses the level of a world that is generated next, such as "mine.2", or with "" the whole world. */
levelloom_error *levelloom_project_set_level(levelloom_project *project, const char *id);

/* Gives the levels and the links that a world has for a seed, as one file of JSON. */
levelloom_error *levelloom_plan(const levelloom_project *project, uint64_t seed,
                                levelloom_export **plan);

/* Generates a level. The depth counts from 1. In a world it is ignored, since the level's id gives it. */
levelloom_error *levelloom_generate(const levelloom_project *project, uint64_t seed, uint32_t depth,
                                    levelloom_level **level);

/* Exports to memory, in the format of the name's extension. "level.json" has all that is known of a
 * level, and "level.tmj" its autotiled layers. */
levelloom_error *levelloom_level_export(const levelloom_level *level, const char *name,
                                        levelloom_export **files);

/* Each ignores NULL. A level outlives its project, and an export its level. */
void levelloom_error_free(levelloom_error *error);
void levelloom_project_free(levelloom_project *project);
void levelloom_level_free(levelloom_level *level);
void levelloom_export_free(levelloom_export *files);

#ifdef __cplusplus
}
#endif

#endif
