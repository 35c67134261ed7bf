/* Usage: play TEXT WALKTHROUGH
 * Follows a walkthrough of the sample to its ending through the C interface, and prints the save.
 */
#include <plotproof.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static void expect(int holds, const char* what, int line) {
    if (!holds) {
        fprintf(stderr, "play.c:%d: %s\n", line, what);
        exit(1);
    }
}

static int has_cause(plotproof_error* error, const char* cause) {
    const int fits = strcmp(plotproof_error_cause(error), cause) == 0;
    if (!fits) {
        fprintf(stderr, "%s\n", plotproof_error_message(error));
    }
    plotproof_error_free(error);
    return fits;
}

static int works(plotproof_error* error) { return has_cause(error, ""); }

static int is_at(const plotproof_game* game, const char* stop) {
    plotproof_value* view = plotproof_game_read(game, PLOTPROOF_VIEW);
    const char* line = plotproof_value_text(plotproof_value_get(view, "line"));
    const int fits = strcmp(plotproof_value_text(plotproof_value_get(view, "stop")), stop) == 0;
    EXPECT(strncmp(line, "dialogue.", 9) != 0 && strchr(line, '{') == NULL);
    plotproof_value_free(view);
    return fits;
}

static void pass_lines(plotproof_game* game) {
    while (is_at(game, "line")) {
        EXPECT(works(plotproof_game_advance(game)));
    }
}

static plotproof_text* text_from(const char* path) {
    static char bytes[1 << 20];
    plotproof_text* text = NULL;
    FILE* file = fopen(path, "rb");
    const size_t size = file != NULL ? fread(bytes, 1, sizeof bytes, file) : 0;
    EXPECT(file != NULL && fclose(file) == 0);
    EXPECT(has_cause(plotproof_text_load(bytes, size - 1, &text), "inconsistent") && text == NULL);
    EXPECT(works(plotproof_text_load(bytes, size, &text)));
    return text;
}

/* A `draw` belongs to the step above it, so each step waits for the next line. */
static void follow(plotproof_game* game, FILE* walkthrough) {
    char line[300];
    char verb[20] = "";
    char word[201] = "";
    for (int is_over = 0; !is_over;) {
        char node[201];
        is_over = fgets(line, sizeof line, walkthrough) == NULL;
        pass_lines(game);
        if (!is_over && sscanf(line, "draw %200s", node) == 1) {
            const size_t arm = strtoul(line + strlen("draw ") + strlen(node), NULL, 10);
            EXPECT(works(plotproof_game_force_draw(game, node, arm - 1)));
        }
        if (strcmp(verb, "choose") == 0) {
            EXPECT(works(plotproof_game_choose(game, word)));
        } else if (strcmp(verb, "answer") == 0) {
            const int32_t number = (int32_t)strtol(word, NULL, 10);
            EXPECT(works(number != 0 ? plotproof_game_answer_integer(game, number)
                                     : plotproof_game_answer_text(game, word)));
        }
        if (is_over || sscanf(line, "%19s %200s", verb, word) != 2) {
            verb[0] = '\0';
        }
    }
    pass_lines(game);
}

static void misuse(plotproof_game* game) {
    plotproof_game* other = game;
    EXPECT(has_cause(plotproof_game_choose(game, "no.such"), "wrong_command"));
    EXPECT(has_cause(plotproof_game_choose(game, NULL), "bad_argument"));
    EXPECT(has_cause(plotproof_game_advance(NULL), "bad_argument"));
    EXPECT(has_cause(plotproof_game_write_integer(game, "host.owns_artbook", 1), "invalid_value"));
    EXPECT(has_cause(plotproof_game_start(NULL, 0, &other), "bad_argument") && other == NULL);
    EXPECT(plotproof_game_read(game, 99) == NULL && plotproof_value_at(NULL, 0) == NULL);
}

int main(int argc, char** argv) {
    plotproof_registry* registry = NULL;
    plotproof_game* game = NULL;
    plotproof_game* loaded = NULL;
    EXPECT(argc == 3);
    plotproof_text* text = text_from(argv[1]);
    FILE* walkthrough = fopen(argv[2], "r");
    EXPECT(walkthrough != NULL);
    EXPECT(works(plotproof_registry_link(&registry)));
    EXPECT(works(plotproof_game_start(registry, 0, &game)));
    EXPECT(works(plotproof_game_use_text(game, text, "pl_PL.UTF-8", PLOTPROOF_PLAIN)));
    plotproof_text_free(text);
    misuse(game);
    follow(game, walkthrough);
    EXPECT(is_at(game, "ended") && fclose(walkthrough) == 0);

    plotproof_value* save = plotproof_game_save(game);
    EXPECT(has_cause(plotproof_game_load(registry, plotproof_value_text(save), 40, &loaded),
                     "truncated"));
    EXPECT(works(plotproof_game_load(registry, plotproof_value_text(save),
                                     plotproof_value_size(save), &loaded)));
    plotproof_registry_free(registry);
    EXPECT(is_at(loaded, "ended"));
    EXPECT(works(plotproof_game_roll_back(game, 1)) && !is_at(game, "ended"));
    EXPECT(fputs(plotproof_value_text(save), stdout) >= 0);
    plotproof_value_free(save);
    plotproof_game_free(loaded);
    plotproof_game_free(game);
    return 0;
}
