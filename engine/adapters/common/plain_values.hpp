// The view, the events and the definitions as plain values. Every adapter gives these same shapes.
#pragma once

#include "engine/adapters/common/sink.hpp"

#include <plotproof/compiled_text.hpp>
#include <plotproof/playthrough.hpp>

namespace plotproof::adapters {

/// How keys become prose. Without compiled text, a key stands for itself.
struct Voice {
    std::optional<CompiledText> text;
    Markup markup = Markup::plain;

    std::string say(std::string key, const View& view) const {
        return text ? text->text(key, view, markup) : std::move(key);
    }
};

enum class Part : unsigned char { view, inventory, journal, variables, events };

void put_part(Sink& out, Part part, const Playthrough& game, const Voice& voice);
void put_event(Sink& out, const Event& event);
void put_values(Sink& out, std::span<const NarrativeValue> values);

void put_locales(Sink& out, const CompiledText& text);

/// What the state says of a definition: a variable's or constant's value, an item's count, whether
/// a node was visited or a choice chosen. Null if there is no such definition.
void put_fact(Sink& out, const Registry& registry, const View& view, std::string_view kind,
              std::string_view id);

/// The story's ID and fingerprint, and each kind's IDs.
void put_story(Sink& out, const Registry& registry);
/// Null if there is no such definition.
void put_definition(Sink& out, const Registry& registry, std::string_view kind,
                    std::string_view id);

std::string_view cause_of(const Refusal& refusal);
std::string_view cause_of(const ReadError& error);
/// One to a line.
std::string describe_all(std::span<const Defect> defects);

} // namespace plotproof::adapters
