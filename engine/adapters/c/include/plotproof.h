/* Plotproof for C99, and for any language that can call C.
 *
 * Ownership: a pointer that you get without `const` is yours, and you pass it to its `_free`
 * function, which also takes NULL. One with `const` lasts as long as what it came from. Nothing
 * that you pass in is kept, so handles can be freed in any order.
 *
 * Errors: a function that can fail returns an error, or NULL if it worked. If it fails, it changes
 * nothing, and sets `*out` to NULL. A NULL argument is never a crash.
 *
 * Strings are UTF-8. Use a game from one thread at a time; all other handles never change. */
#ifndef PLOTPROOF_H
#define PLOTPROOF_H

#include <stddef.h>
#include <stdint.h>

#ifndef PLOTPROOF_API
#define PLOTPROOF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct plotproof_error plotproof_error;
typedef struct plotproof_value plotproof_value;
typedef struct plotproof_registry plotproof_registry;
typedef struct plotproof_text plotproof_text;
typedef struct plotproof_game plotproof_game;

/* Errors. The cause is a word for programs, such as "unavailable" or "newer_release". */

PLOTPROOF_API const char* plotproof_error_cause(const plotproof_error* error);
PLOTPROOF_API const char* plotproof_error_message(const plotproof_error* error);
PLOTPROOF_API void plotproof_error_free(plotproof_error* error);

/* Values are read-only trees. Asking for what a value lacks gives NULL, 0 or "". */

enum {
    PLOTPROOF_NULL,
    PLOTPROOF_BOOLEAN,
    PLOTPROOF_INTEGER,
    PLOTPROOF_TEXT,
    PLOTPROOF_LIST,
    PLOTPROOF_RECORD
};

PLOTPROOF_API int plotproof_value_type(const plotproof_value* value);
/* Of a boolean, 0 or 1. */
PLOTPROOF_API int32_t plotproof_value_integer(const plotproof_value* value);
PLOTPROOF_API const char* plotproof_value_text(const plotproof_value* value);
/* The bytes of a text, or the members of a list or record. */
PLOTPROOF_API size_t plotproof_value_size(const plotproof_value* value);
PLOTPROOF_API const plotproof_value* plotproof_value_at(const plotproof_value* value, size_t index);
PLOTPROOF_API const char* plotproof_value_key_at(const plotproof_value* value, size_t index);
PLOTPROOF_API const plotproof_value* plotproof_value_get(const plotproof_value* value,
                                                         const char* key);
/* The whole tree as a text. */
PLOTPROOF_API plotproof_value* plotproof_value_to_json(const plotproof_value* value);
PLOTPROOF_API void plotproof_value_free(plotproof_value* value);

/* The registry. A `kind` is "node", "choice", "variable", "item" and so on. */

/* Links the story that plotproof::game_story() gives. */
PLOTPROOF_API plotproof_error* plotproof_registry_link(plotproof_registry** out);
/* The story's `id` and `fingerprint`, and under each kind its IDs. */
PLOTPROOF_API plotproof_value* plotproof_registry_story(const plotproof_registry* registry);
PLOTPROOF_API plotproof_value* plotproof_registry_definition(const plotproof_registry* registry,
                                                             const char* kind, const char* id);
PLOTPROOF_API void plotproof_registry_free(plotproof_registry* registry);

/* Text, from the bytes that `text compile` wrote. */

enum { PLOTPROOF_PLAIN, PLOTPROOF_BBCODE, PLOTPROOF_HTML };

PLOTPROOF_API plotproof_error* plotproof_text_load(const void* bytes, size_t size,
                                                   plotproof_text** out);
PLOTPROOF_API plotproof_value* plotproof_text_locales(const plotproof_text* text);
PLOTPROOF_API void plotproof_text_free(plotproof_text* text);

/* Games. */

PLOTPROOF_API plotproof_error* plotproof_game_start(const plotproof_registry* registry,
                                                    uint64_t seed, plotproof_game** out);
PLOTPROOF_API plotproof_error* plotproof_game_load(const plotproof_registry* registry,
                                                   const char* save, size_t size,
                                                   plotproof_game** out);
PLOTPROOF_API plotproof_error* plotproof_game_load_file(const plotproof_registry* registry,
                                                        const char* path, plotproof_game** out);
PLOTPROOF_API plotproof_value* plotproof_game_save(const plotproof_game* game);
/* Replaces the file atomically. */
PLOTPROOF_API plotproof_error* plotproof_game_save_file(const plotproof_game* game,
                                                        const char* path);
PLOTPROOF_API void plotproof_game_free(plotproof_game* game);

PLOTPROOF_API plotproof_error* plotproof_game_advance(plotproof_game* game);
PLOTPROOF_API plotproof_error* plotproof_game_choose(plotproof_game* game, const char* choice);
PLOTPROOF_API plotproof_error* plotproof_game_answer_boolean(plotproof_game* game, int value);
PLOTPROOF_API plotproof_error* plotproof_game_answer_integer(plotproof_game* game, int32_t value);
PLOTPROOF_API plotproof_error* plotproof_game_answer_text(plotproof_game* game, const char* value);
PLOTPROOF_API plotproof_error* plotproof_game_write_boolean(plotproof_game* game,
                                                            const char* variable, int value);
PLOTPROOF_API plotproof_error* plotproof_game_write_integer(plotproof_game* game,
                                                            const char* variable, int32_t value);
PLOTPROOF_API plotproof_error* plotproof_game_write_text(plotproof_game* game, const char* variable,
                                                         const char* value);
PLOTPROOF_API plotproof_error* plotproof_game_roll_back(plotproof_game* game, size_t stops);
/* How many stops it can roll back. */
PLOTPROOF_API size_t plotproof_game_history(const plotproof_game* game);
PLOTPROOF_API plotproof_error* plotproof_game_set_history_limit(plotproof_game* game, size_t stops);
/* For tests: decides a draw of the next command. Arms are counted from 0. */
PLOTPROOF_API plotproof_error* plotproof_game_force_draw(plotproof_game* game, const char* node,
                                                         size_t arm);

/* From now on, the game's lines, labels and names are prose in this locale, and no longer keys. */
PLOTPROOF_API plotproof_error* plotproof_game_use_text(plotproof_game* game,
                                                       const plotproof_text* text,
                                                       const char* locale, int markup);
/* The prose for any key. */
PLOTPROOF_API plotproof_value* plotproof_game_say(const plotproof_game* game, const char* key);

/* The events are those of the last command that worked, or of the start or load. */
enum {
    PLOTPROOF_VIEW,
    PLOTPROOF_INVENTORY,
    PLOTPROOF_JOURNAL,
    PLOTPROOF_VARIABLES,
    PLOTPROOF_EVENTS
};

PLOTPROOF_API plotproof_value* plotproof_game_read(const plotproof_game* game, int part);
/* The same as one text, which is quicker where each call is dear. */
PLOTPROOF_API plotproof_value* plotproof_game_read_json(const plotproof_game* game, int part);
/* A variable's or constant's value, an item's count, or whether a node was visited or a choice
 * chosen. Its type is PLOTPROOF_NULL if there is no such definition. */
PLOTPROOF_API plotproof_value* plotproof_game_ask(const plotproof_game* game, const char* kind,
                                                  const char* id);

#ifdef __cplusplus
}
#endif

#endif
