#include "engine/adapters/c/handles.hpp"
#include "engine/adapters/c/value.hpp"

#include <plotproof/game.hpp>

using namespace plotproof;
using namespace plotproof::adapters;

namespace {

template <class... T> bool lacks(const T*... arguments) { return (... || (arguments == nullptr)); }

plotproof_error* bad_argument(const char* problem = "an argument is NULL") {
    return new plotproof_error{"bad_argument", problem};
}

plotproof_error* error_in(const auto& result) {
    return result ? nullptr
                  : new plotproof_error{std::string(cause_of(result.error())),
                                        describe(result.error())};
}

/// Returns whether there is somewhere to put a result.
template <class T> bool clear(T** out) { return out != nullptr && (*out = nullptr) == nullptr; }

plotproof_error* hand_over(auto play, const plotproof_registry* registry, plotproof_game** out) {
    *out = play ? new plotproof_game{registry->registry, std::move(*play)} : nullptr;
    return error_in(play);
}

plotproof_error* command(plotproof_game* game, const auto& give) {
    if (lacks(game)) {
        return bad_argument();
    }
    game->play.force_draws(game->draws);
    game->draws.clear();
    return error_in(give(game->play));
}

plotproof_error* answer(plotproof_game* game, const NarrativeValue& value) {
    return command(game, [&](Playthrough& play) { return play.answer(value); });
}

plotproof_error* write_host(plotproof_game* game, const char* variable,
                            const NarrativeValue& value) {
    return lacks(variable)
               ? bad_argument()
               : command(game, [&](Playthrough& play) { return play.write_host(variable, value); });
}

plotproof_value* read_as(plotproof_value* (*form)(const Fill&), const plotproof_game* game,
                         int part) {
    static_assert(static_cast<int>(Part::events) == PLOTPROOF_EVENTS);
    return lacks(game) || part < 0 || part > PLOTPROOF_EVENTS ? nullptr : form([&](Sink& out) {
        put_part(out, static_cast<Part>(part), game->play, game->voice);
    });
}

} // namespace

const char* plotproof_error_cause(const plotproof_error* error) {
    return lacks(error) ? "" : error->cause.c_str();
}

const char* plotproof_error_message(const plotproof_error* error) {
    return lacks(error) ? "" : error->message.c_str();
}

void plotproof_error_free(plotproof_error* error) { delete error; }

plotproof_error* plotproof_registry_link(plotproof_registry** out) {
    if (!clear(out)) {
        return bad_argument();
    }
    const auto registry = Registry::link(game_story());
    if (!registry) {
        return new plotproof_error{"defective_content", describe_all(registry.error())};
    }
    *out = new plotproof_registry{*registry};
    return nullptr;
}

plotproof_value* plotproof_registry_story(const plotproof_registry* registry) {
    return lacks(registry) ? nullptr
                           : new_tree([&](Sink& out) { put_story(out, registry->registry); });
}

plotproof_value* plotproof_registry_definition(const plotproof_registry* registry, const char* kind,
                                               const char* id) {
    return lacks(registry, kind, id)
               ? nullptr
               : new_tree([&](Sink& out) { put_definition(out, registry->registry, kind, id); });
}

void plotproof_registry_free(plotproof_registry* registry) { delete registry; }

plotproof_error* plotproof_text_load(const void* bytes, size_t size, plotproof_text** out) {
    if (!clear(out) || lacks(bytes)) {
        return bad_argument();
    }
    const auto text = CompiledText::load({static_cast<const char*>(bytes), size});
    *out = text ? new plotproof_text{*text} : nullptr;
    return error_in(text);
}

plotproof_value* plotproof_text_locales(const plotproof_text* text) {
    return lacks(text) ? nullptr : new_tree([&](Sink& out) { put_locales(out, text->text); });
}

void plotproof_text_free(plotproof_text* text) { delete text; }

plotproof_error* plotproof_game_start(const plotproof_registry* registry, uint64_t seed,
                                      plotproof_game** out) {
    return !clear(out) || lacks(registry)
               ? bad_argument()
               : hand_over(Playthrough::start(registry->registry, seed), registry, out);
}

plotproof_error* plotproof_game_load(const plotproof_registry* registry, const char* save,
                                     size_t size, plotproof_game** out) {
    return !clear(out) || lacks(registry, save)
               ? bad_argument()
               : hand_over(Playthrough::load(registry->registry, {save, size}), registry, out);
}

plotproof_error* plotproof_game_load_file(const plotproof_registry* registry, const char* path,
                                          plotproof_game** out) {
    return !clear(out) || lacks(registry, path)
               ? bad_argument()
               : hand_over(Playthrough::load_file(registry->registry, path), registry, out);
}

plotproof_value* plotproof_game_save(const plotproof_game* game) {
    return lacks(game) ? nullptr : new_text(game->play.save());
}

plotproof_error* plotproof_game_save_file(const plotproof_game* game, const char* path) {
    if (lacks(game, path)) {
        return bad_argument();
    }
    const auto saved = game->play.save_file(path);
    return saved ? nullptr : new plotproof_error{"unwritable", saved.error()};
}

void plotproof_game_free(plotproof_game* game) { delete game; }

plotproof_error* plotproof_game_advance(plotproof_game* game) {
    return command(game, [](Playthrough& play) { return play.advance(); });
}

plotproof_error* plotproof_game_choose(plotproof_game* game, const char* choice) {
    return lacks(choice) ? bad_argument()
                         : command(game, [&](Playthrough& play) { return play.choose(choice); });
}

plotproof_error* plotproof_game_answer_boolean(plotproof_game* game, int value) {
    return answer(game, NarrativeValue::boolean(value != 0));
}

plotproof_error* plotproof_game_answer_integer(plotproof_game* game, int32_t value) {
    return answer(game, NarrativeValue::integer(value));
}

plotproof_error* plotproof_game_answer_text(plotproof_game* game, const char* value) {
    return lacks(value) ? bad_argument() : answer(game, NarrativeValue::text(value));
}

plotproof_error* plotproof_game_write_boolean(plotproof_game* game, const char* variable,
                                              int value) {
    return write_host(game, variable, NarrativeValue::boolean(value != 0));
}

plotproof_error* plotproof_game_write_integer(plotproof_game* game, const char* variable,
                                              int32_t value) {
    return write_host(game, variable, NarrativeValue::integer(value));
}

plotproof_error* plotproof_game_write_text(plotproof_game* game, const char* variable,
                                           const char* value) {
    return lacks(value) ? bad_argument() : write_host(game, variable, NarrativeValue::text(value));
}

plotproof_error* plotproof_game_roll_back(plotproof_game* game, size_t stops) {
    return command(game, [&](Playthrough& play) { return play.roll_back(stops); });
}

size_t plotproof_game_history(const plotproof_game* game) {
    return lacks(game) ? 0 : game->play.history();
}

plotproof_error* plotproof_game_set_history_limit(plotproof_game* game, size_t stops) {
    if (lacks(game)) {
        return bad_argument();
    }
    game->play.set_history_limit(stops);
    return nullptr;
}

plotproof_error* plotproof_game_force_draw(plotproof_game* game, const char* node, size_t arm) {
    if (lacks(game, node)) {
        return bad_argument();
    }
    game->draws.push_back({node, arm});
    return nullptr;
}

plotproof_error* plotproof_game_use_text(plotproof_game* game, const plotproof_text* text,
                                         const char* locale, int markup) {
    static_assert(static_cast<int>(Markup::html) == PLOTPROOF_HTML);
    if (lacks(game, text, locale) || markup < 0 || markup > PLOTPROOF_HTML) {
        return bad_argument("an argument is NULL, or there is no such markup");
    }
    game->voice = {text->text.for_player(locale), static_cast<Markup>(markup)};
    return nullptr;
}

plotproof_value* plotproof_game_say(const plotproof_game* game, const char* key) {
    return lacks(game, key) ? nullptr : new_text(game->voice.say(key, game->play.view()));
}

plotproof_value* plotproof_game_read(const plotproof_game* game, int part) {
    return read_as(new_tree, game, part);
}

plotproof_value* plotproof_game_read_json(const plotproof_game* game, int part) {
    return read_as(new_json, game, part);
}

plotproof_value* plotproof_game_ask(const plotproof_game* game, const char* kind, const char* id) {
    return lacks(game, kind, id) ? nullptr : new_tree([&](Sink& out) {
        put_fact(out, game->registry, game->play.view(), kind, id);
    });
}
