// The bytes that fingerprints cover. Whatever has its default value is left out, so a field added
// later changes no existing fingerprint.
#pragma once

#include "engine/canonical/fingerprint.hpp"
#include "engine/model/model.hpp"

#include <functional>

namespace plotproof::model {

/// The kinds that stand alone in a manifest, in the order of their names there. Of the choices
/// only interactions do; the others belong to their node, as stages do to their quest.
inline constexpr Kind manifest_kinds[] = {
    Kind::character, Kind::constant,  Kind::goal, Kind::choice, Kind::invariant, Kind::item,
    Kind::location,  Kind::migration, Kind::node, Kind::quest,  Kind::story,     Kind::variable};

inline constexpr std::string_view outcome_words[] = {"none", "completed", "failed"};

std::string_view manifest_name(Kind kind);
/// The field that holds a definition's key: "line", "label", "journal" or "name".
std::string_view key_field(Kind kind);

/// {"kind":KIND,"id":ID,"definition":{…}}
struct CanonicalBytes {
    std::string text;
    /// Where `,"definition":` begins.
    std::size_t head_size = 0;

    void assign(const Model& model, Ref definition);
};

using DefinitionVisitor = std::function<void(Ref, const CanonicalBytes&, const Fingerprint&)>;

/// Returns the story's fingerprint. `visit` is shown each definition, in manifest order.
Fingerprint fingerprint_story(const Model& model, const DefinitionVisitor& visit = {});

} // namespace plotproof::model
