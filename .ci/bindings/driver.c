/* Checks the C interface, and runs the cases of cases.py that are on standard input. */
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "levelloom.h"

static void expect(levelloom_error *error, int kind, const char *cause) {
    assert(error && error->kind == kind && strstr(error->message, cause));
    levelloom_error_free(error);
}

static void succeed(const levelloom_error *error) { assert(!error); }

static void check_interface(void) {
    const char *text = "(size: (9, 9), seed: 5, passes: [(id: \"map\", pass: Import(file: \"m.txt\"))])";
    levelloom_file files[] = {{"a/my.ron", (const uint8_t *)text, strlen(text)},
                              {"./a/m.txt", (const uint8_t *)"@.>#", 4}};
    levelloom_project *project, *none;
    levelloom_level *level;
    levelloom_export *exported;
    succeed(levelloom_project_load(files, 2, &project));
    assert(project->seed == 5 && project->depth == 1 && project->floors == 1);

    expect(levelloom_project_load(files, 1, &none), LEVELLOOM_INVALID, "a/m.txt: there is no such file");
    assert(!none);
    expect(levelloom_project_load(NULL, 1, &none), LEVELLOOM_INVALID, "files is a null pointer");
    expect(levelloom_project_load(files, 0, &none), LEVELLOOM_INVALID, "no file");
    files[1].length = SIZE_MAX;
    expect(levelloom_project_load(files, 2, &none), LEVELLOOM_INVALID, "cannot be");
    files[1].bytes = NULL;
    expect(levelloom_project_load(files, 2, &none), LEVELLOOM_INVALID, "bytes is a null pointer");
    expect(levelloom_project_open("gone.loom", &none), LEVELLOOM_FILE, "cannot read gone.loom");
    expect(levelloom_project_open(NULL, &none), LEVELLOOM_INVALID, "path is a null pointer");
    expect(levelloom_project_sample("caf\xe9", &none), LEVELLOOM_INVALID, "name is not UTF-8");
    expect(levelloom_project_sample("crypt", NULL), LEVELLOOM_INVALID, "null pointer");
    expect(levelloom_project_set(NULL, "a.b", "1"), LEVELLOOM_INVALID, "project is a null pointer");
    expect(levelloom_project_set(project, "map.fle", "1"), LEVELLOOM_INVALID, "`file`");
    expect(levelloom_project_set_variable(project, "wealth", "1"), LEVELLOOM_INVALID, "unknown variable");
    expect(levelloom_project_set_size(NULL, 1, 1), LEVELLOOM_INVALID, "null pointer");
    expect(levelloom_generate(NULL, 1, 1, &level), LEVELLOOM_INVALID, "null pointer");
    expect(levelloom_generate(project, 1, 0, &level), LEVELLOOM_INVALID, "depth: 0 is out of range");
    expect(levelloom_level_export(NULL, "a.json", &exported), LEVELLOOM_INVALID, "null pointer");

    succeed(levelloom_project_set_size(project, 4, 1));
    succeed(levelloom_generate(project, 1, 1, &level));
    levelloom_project_free(project);
    assert(level->width == 4 && level->height == 1 && !memcmp(level->cells, "\1\1\1\0", 4));
    assert(level->tile_count == 2 && !strcmp(level->tiles[1].name, "floor") && !*level->warnings);
    assert(level->tiles[1].glyph == '.' && level->tiles[1].is_walkable && !level->tiles[1].is_opaque);
    assert(level->entity_count == 2 && !strcmp(level->entities[1].kind, "exit"));
    assert(level->entities[1].x == 2 && level->entities[1].y == 0);
    expect(levelloom_level_export(level, "a.doc", &exported), LEVELLOOM_INVALID, "is not a format");
    succeed(levelloom_level_export(level, "a.tmj", &exported));
    levelloom_level_free(level);
    assert(exported->count == 2 && !strcmp(exported->files[1].name, "a.tmj.png"));
    assert(strlen((const char *)exported->files[0].bytes) == exported->files[0].length);
    levelloom_export_free(exported);
}

static void check_tile_rules(void) {
    const char *text = "(size: (1, 1), passes: [(pass: Fill)], tiles: [(name: \"ramp\", glyph: 'r', slope: Left),"
        "(name: \"pad\", glyph: 'p', spring: 4.0, deadly: true), (name: \"plank\", glyph: '-', platform: true)])";
    const levelloom_file file = {"my.ron", (const uint8_t *)text, strlen(text)};
    levelloom_project *project;
    levelloom_level *level;
    succeed(levelloom_project_load(&file, 1, &project));
    succeed(levelloom_generate(project, 1, 1, &level));
    assert(level->tile_rules[2].slope == -1 && !*level->tile_rules[2].needs);
    assert(level->tile_rules[3].spring == 4 && level->tile_rules[3].is_deadly);
    assert(level->tile_rules[4].is_platform && !level->tile_rules[4].is_liquid);
    levelloom_level_free(level);
    levelloom_project_free(project);
}

static void write_a_level_of_a_world(void) {
    levelloom_project *project;
    levelloom_level *level;
    levelloom_export *plan, *json;
    succeed(levelloom_project_sample("tower", &project));
    succeed(levelloom_plan(project, 5, &plan));
    assert(strstr((const char *)plan->files[0].bytes, "\"start\":\"hall\""));
    succeed(levelloom_project_set_level(project, "gallery"));
    succeed(levelloom_generate(project, 5, 1, &level));
    succeed(levelloom_level_export(level, "level.json", &json));
    FILE *output = fopen("c/gallery", "wb");
    assert(output);
    fwrite(json->files[0].bytes, 1, json->files[0].length, output);
    fclose(output);
    levelloom_export_free(json);
    levelloom_export_free(plan);
    levelloom_level_free(level);
    levelloom_project_free(project);
}

static void run_case(const char *name, uint64_t seed, uint32_t depth, FILE *output) {
    static const char *const kinds[] = {"", "invalid", "file", "unmet", "bug"};
    levelloom_project *project = NULL;
    levelloom_level *level = NULL;
    levelloom_export *json = NULL;
    levelloom_error *error = strchr(name, '.') ? levelloom_project_open(name, &project)
                                               : levelloom_project_sample(name, &project);
    if (!error) error = levelloom_generate(project, seed, depth, &level);
    if (!error) error = levelloom_level_export(level, "level.json", &json);
    if (error) {
        fprintf(output, "%s: %s", kinds[error->kind], error->message);
    } else {
        fwrite(json->files[0].bytes, 1, json->files[0].length, output);
    }
    levelloom_error_free(error);
    levelloom_export_free(json);
    levelloom_level_free(level);
    levelloom_project_free(project);
}

int main(int count, char *const *arguments) {
    if (count > 1 && strcmp(arguments[1], "world") == 0) {
        write_a_level_of_a_world();
        return 0;
    }
    check_interface();
    check_tile_rules();
    char name[100], path[100];
    uint64_t seed;
    uint32_t depth;
    for (int index = 0; scanf("%99s %" SCNu64 " %" SCNu32, name, &seed, &depth) == 3; index++) {
        snprintf(path, sizeof path, "c/%d", index);
        FILE *output = fopen(path, "wb");
        assert(output);
        run_case(name, seed, depth, output);
        fclose(output);
    }
    return 0;
}
