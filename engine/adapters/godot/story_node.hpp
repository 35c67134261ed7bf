// What GDScript knows as the node `Plotproof`.
#pragma once

#include "engine/adapters/common/plain_values.hpp"
#include "engine/adapters/godot/variant_sink.hpp"

#include <deque>

namespace plotproof::godot {

/// A signal's handler may free the node, so whoever calls a method must share it meanwhile.
class StoryNode {
public:
    /// They have the types that the method declares.
    using Arguments = std::span<const Variant>;

    struct Parameter {
        const char* name;
        Type type;
    };
    struct Method {
        const char* name;
        Type result;
        std::vector<Parameter> parameters;
        bool needs_game;
        Variant (*run)(StoryNode&, Arguments);
    };
    struct Signal {
        const char* name;
        std::vector<Parameter> parameters;
    };

    static std::vector<Method> methods();
    static std::vector<Signal> signals();

    explicit StoryNode(void* object) : object_(object) {}

    /// A wrong call is reported as a Godot error, and gives false, null or an empty value.
    Variant call(const Method& method, Arguments arguments);
    void forget_object() { object_ = nullptr; }

private:
    Variant fail(std::string_view cause, const std::string& message);
    Variant fail_on(const auto& error) { return fail(adapters::cause_of(error), describe(error)); }
    const Registry* registry();
    const adapters::Voice& voice();
    Playthrough& game();
    std::optional<std::string> file_for(const Variant& path);

    Variant begin(const auto& make);
    Variant command(const auto& give);
    Variant with_value(const Variant& given, const auto& give);
    Variant announce();
    Variant read(adapters::Part part);
    Variant ask(std::string_view kind, const Variant& id);
    Variant save_file(const Variant& path);
    Variant load_text(const Variant& bytes);

    /// Null once Godot has freed it.
    void* object_;
    const Method* running_ = nullptr;
    std::optional<Registry> registry_;
    std::optional<Playthrough> game_;
    std::vector<ForcedDraw> draws_;
    adapters::Voice voice_{std::nullopt, Markup::bbcode};
    std::optional<std::string> locale_;
    std::string last_cause_;
    std::string last_message_;
    /// Each is a signal's name and its arguments.
    std::deque<std::vector<Variant>> unsent_;
    bool is_sending_ = false;
    VariantSink sink_;
    Variant translation_server_ = Variant::singleton("TranslationServer");
    Name get_locale_{"get_locale"};
    Name emit_signal_{"emit_signal"};
    Name has_connections_{"has_connections"};
};

} // namespace plotproof::godot
