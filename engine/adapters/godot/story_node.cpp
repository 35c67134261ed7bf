#include "engine/adapters/godot/story_node.hpp"

#include "engine/support/strings.hpp"

#include <plotproof/game.hpp>

#include <algorithm>

namespace plotproof::godot {

using adapters::Part;
using adapters::Sink;

Variant StoryNode::call(const Method& method, Arguments arguments) {
    running_ = &method;
    Variant result = method.needs_game && !game_
                         ? fail("no_game", "no game is running; call start() or load_file() first")
                         : method.run(*this, arguments);
    return method.result == Type::any || result.type() == method.result
               ? std::move(result)
               : Variant::empty(method.result);
}

Variant StoryNode::fail(std::string_view cause, const std::string& message) {
    last_cause_ = cause;
    last_message_ = message;
    api.print_error(concat("Plotproof.", running_->name, "(): ", message).c_str(), running_->name,
                    "Plotproof", 0, false);
    return {};
}

const Registry* StoryNode::registry() {
    if (!registry_) {
        const auto linked = Registry::link(game_story());
        if (!linked) {
            fail("defective_content", adapters::describe_all(linked.error()));
            return nullptr;
        }
        return &registry_.emplace(*linked);
    }
    return &*registry_;
}

// NOLINTNEXTLINE(bugprone-unchecked-optional-access): `call` has seen to it.
Playthrough& StoryNode::game() { return *game_; }

const adapters::Voice& StoryNode::voice() {
    if (std::string now = translation_server_.call(get_locale_).as_text();
        voice_.text && now != locale_) {
        voice_.text = voice_.text->for_player(now);
        locale_ = std::move(now);
    }
    return voice_;
}

std::optional<std::string> StoryNode::file_for(const Variant& path) {
    std::string text = path.as_text();
    std::replace(text.begin(), text.end(), '\\', '/');
    if (!text.starts_with("user://") || concat(text, '/').find("/../") != std::string::npos) {
        fail("bad_argument",
             concat("a save's path must be under user://, and '", text, "' is not"));
        return std::nullopt;
    }
    return Variant::singleton("ProjectSettings")
        .call(Name("globalize_path"), {{Variant::text(text)}})
        .as_text();
}

Variant StoryNode::begin(const auto& make) {
    const Registry* linked = registry();
    if (linked == nullptr) {
        return {};
    }
    auto made = make(*linked, std::exchange(draws_, {}));
    if (!made) {
        return fail_on(made.error());
    }
    game_ = std::move(*made);
    return announce();
}

Variant StoryNode::command(const auto& give) {
    game().force_draws(std::exchange(draws_, {}));
    const Playthrough::Outcome outcome = give(game());
    return outcome ? announce() : fail_on(outcome.error());
}

Variant StoryNode::with_value(const Variant& given, const auto& give) {
    const Type type = given.type();
    const std::int64_t number =
        type == Type::boolean || type == Type::integer ? given.as_integer() : 0;
    const bool is_text = type == Type::string || type == Type::string_name;
    if ((!is_text && type != Type::boolean && type != Type::integer) ||
        !std::in_range<std::int32_t>(number)) {
        return fail("invalid_value", "a value is a bool, an int of 32 bits or a String");
    }
    const NarrativeValue value = is_text ? NarrativeValue::text(given.as_text())
                                 : type == Type::boolean
                                     ? NarrativeValue::boolean(number != 0)
                                     : NarrativeValue::integer(static_cast<std::int32_t>(number));
    return command([&](Playthrough& play) { return give(play, value); });
}

// A handler may give a command of its own. Its signals wait until these are sent.
Variant StoryNode::announce() {
    const Variant self = Variant::wrap(Type::object, static_cast<const void*>(&object_));
    const Variant& event_signal = sink_.lasting("event");
    const bool wants_events = self.call(has_connections_, {&event_signal, 1}).as_integer() != 0;
    for (const Event& event : game().events()) {
        if (wants_events) {
            unsent_.push_back(
                {event_signal, sink_.build([&](Sink& out) { put_event(out, event); })});
        }
        std::visit(
            [&](const auto& each) {
                if constexpr (requires { each.cues; }) {
                    for (std::size_t cue = 0; cue < each.cues.size(); ++cue) {
                        unsent_.push_back({sink_.lasting("cue"), sink_.lasting(each.cues[cue]),
                                           sink_.build([&](Sink& out) {
                                               put_values(out, each.cue_values[cue]);
                                           })});
                    }
                }
            },
            event);
    }
    unsent_.push_back({sink_.lasting("changed")});
    if (!std::exchange(is_sending_, true)) {
        for (; object_ != nullptr && !unsent_.empty(); unsent_.pop_front()) {
            self.call(emit_signal_, unsent_.front());
        }
        is_sending_ = false;
    }
    return Variant::boolean(true);
}

Variant StoryNode::read(Part part) {
    return sink_.build([&](Sink& out) { put_part(out, part, game(), voice()); });
}

Variant StoryNode::ask(std::string_view kind, const Variant& id) {
    Variant fact = sink_.build(
        [&](Sink& out) { put_fact(out, *registry(), game().view(), kind, id.as_text()); });
    return fact.type() != Type::any
               ? std::move(fact)
               : fail("unknown_id", concat("there is no ", kind, " '", id.as_text(), "'"));
}

Variant StoryNode::save_file(const Variant& path) {
    const std::optional<std::string> file = file_for(path);
    if (!file) {
        return {};
    }
    const auto saved = game().save_file(*file);
    return saved ? Variant::boolean(true) : fail("unwritable", saved.error());
}

Variant StoryNode::load_text(const Variant& bytes) {
    const auto text = CompiledText::load(bytes.as_bytes());
    if (!text) {
        return fail_on(text.error());
    }
    voice_.text = *text;
    locale_.reset();
    return Variant::boolean(true);
}

std::vector<StoryNode::Signal> StoryNode::signals() {
    return {{"event", {{"event", Type::dictionary}}},
            {"cue", {{"id", Type::string}, {"values", Type::array}}},
            {"changed", {}}};
}

std::vector<StoryNode::Method> StoryNode::methods() {
    using Draws = std::span<const ForcedDraw>;
    using Node = StoryNode&;
    constexpr Parameter id{"id", Type::string};
    constexpr Parameter path{"path", Type::string};
    constexpr Parameter value{"value", Type::any};
    return {
        {"start",
         Type::boolean,
         {{"seed", Type::integer}},
         false,
         [](Node node, Arguments given) {
             return node.begin([&](const Registry& registry, Draws draws) {
                 return Playthrough::start(
                     registry, static_cast<std::uint64_t>(given[0].as_integer()), draws);
             });
         }},
        {"load_string",
         Type::boolean,
         {{"save", Type::string}},
         false,
         [](Node node, Arguments given) {
             return node.begin([&](const Registry& registry, Draws draws) {
                 return Playthrough::load(registry, given[0].as_text(), draws);
             });
         }},
        {"load_file",
         Type::boolean,
         {path},
         false,
         [](Node node, Arguments given) {
             const auto file = node.file_for(given[0]);
             return file ? node.begin([&](const Registry& registry, Draws) {
                 return Playthrough::load_file(registry, *file);
             })
                         : Variant();
         }},
        {"save_string",
         Type::string,
         {},
         true,
         [](Node node, Arguments) { return Variant::text(node.game().save()); }},
        {"save_file",
         Type::boolean,
         {path},
         true,
         [](Node node, Arguments given) { return node.save_file(given[0]); }},
        {"is_running",
         Type::boolean,
         {},
         false,
         [](Node node, Arguments) { return Variant::boolean(node.game_.has_value()); }},

        {"advance",
         Type::boolean,
         {},
         true,
         [](Node node, Arguments) {
             return node.command([](Playthrough& play) { return play.advance(); });
         }},
        {"choose",
         Type::boolean,
         {id},
         true,
         [](Node node, Arguments given) {
             return node.command(
                 [&](Playthrough& play) { return play.choose(given[0].as_text()); });
         }},
        {"answer",
         Type::boolean,
         {value},
         true,
         [](Node node, Arguments given) {
             return node.with_value(given[0], [](Playthrough& play, const NarrativeValue& each) {
                 return play.answer(each);
             });
         }},
        {"write_host",
         Type::boolean,
         {id, value},
         true,
         [](Node node, Arguments given) {
             return node.with_value(given[1], [&](Playthrough& play, const NarrativeValue& each) {
                 return play.write_host(given[0].as_text(), each);
             });
         }},
        {"roll_back",
         Type::boolean,
         {{"stops", Type::integer}},
         true,
         [](Node node, Arguments given) {
             return node.command([&](Playthrough& play) {
                 return play.roll_back(static_cast<std::size_t>(given[0].as_integer()));
             });
         }},
        {"history",
         Type::integer,
         {},
         true,
         [](Node node, Arguments) {
             return Variant::integer(static_cast<std::int64_t>(node.game().history()));
         }},
        {"force_draw",
         Type::any,
         {{"node", Type::string}, {"arm", Type::integer}},
         false,
         [](Node node, Arguments given) {
             node.draws_.push_back(
                 {given[0].as_text(), static_cast<std::size_t>(given[1].as_integer())});
             return Variant();
         }},

        {"view",
         Type::dictionary,
         {},
         true,
         [](Node node, Arguments) { return node.read(Part::view); }},
        {"inventory",
         Type::array,
         {},
         true,
         [](Node node, Arguments) { return node.read(Part::inventory); }},
        {"journal",
         Type::array,
         {},
         true,
         [](Node node, Arguments) { return node.read(Part::journal); }},
        {"variables",
         Type::array,
         {},
         true,
         [](Node node, Arguments) { return node.read(Part::variables); }},
        {"variable",
         Type::any,
         {id},
         true,
         [](Node node, Arguments given) { return node.ask("variable", given[0]); }},
        {"constant",
         Type::integer,
         {id},
         true,
         [](Node node, Arguments given) { return node.ask("constant", given[0]); }},
        {"count",
         Type::integer,
         {id},
         true,
         [](Node node, Arguments given) { return node.ask("item", given[0]); }},
        {"has_visited",
         Type::boolean,
         {id},
         true,
         [](Node node, Arguments given) { return node.ask("node", given[0]); }},
        {"has_chosen",
         Type::boolean,
         {id},
         true,
         [](Node node, Arguments given) { return node.ask("choice", given[0]); }},
        {"story",
         Type::dictionary,
         {},
         false,
         [](Node node, Arguments) {
             return node.registry() != nullptr
                        ? node.sink_.build([&](Sink& out) { put_story(out, *node.registry()); })
                        : Variant();
         }},
        {"definition",
         Type::any,
         {{"kind", Type::string}, id},
         false,
         [](Node node, Arguments given) {
             return node.registry() != nullptr ? node.sink_.build([&](Sink& out) {
                 put_definition(out, *node.registry(), given[0].as_text(), given[1].as_text());
             })
                                               : Variant();
         }},

        {"load_text",
         Type::boolean,
         {{"bytes", Type::bytes}},
         false,
         [](Node node, Arguments given) { return node.load_text(given[0]); }},
        {"set_bbcode",
         Type::any,
         {{"enabled", Type::boolean}},
         false,
         [](Node node, Arguments given) {
             node.voice_.markup = given[0].as_integer() != 0 ? Markup::bbcode : Markup::plain;
             return Variant();
         }},
        {"locales",
         Type::array,
         {},
         false,
         [](Node node, Arguments) {
             const auto& text = node.voice_.text;
             return text ? node.sink_.build([&](Sink& out) { put_locales(out, *text); })
                         : Variant();
         }},
        {"text",
         Type::string,
         {{"key", Type::string}},
         true,
         [](Node node, Arguments given) {
             return Variant::text(node.voice().say(given[0].as_text(), node.game().view()));
         }},

        {"error_cause",
         Type::string,
         {},
         false,
         [](Node node, Arguments) { return Variant::text(node.last_cause_); }},
        {"error_message",
         Type::string,
         {},
         false,
         [](Node node, Arguments) { return Variant::text(node.last_message_); }},
    };
}

} // namespace plotproof::godot
