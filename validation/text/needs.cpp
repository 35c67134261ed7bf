#include "validation/text/needs.hpp"

#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::validation {

using model::Index;
using model::none;

Needs::Needs(const model::Model& model) {
    constexpr std::size_t usual_key_bytes = 40;
    reserve_large(needs_, model.nodes.size() + model.choices.size());
    reserve_large(keys_, needs_.capacity() * usual_key_bytes);
    std::vector<std::size_t> ends;
    for (const Kind kind : model::labelled_kinds) {
        for (Index index = 0; index < model.count(kind); ++index) {
            if (kind != Kind::node || model.nodes[index].has_line) {
                const KeyView key = model.key({kind, index});
                append(keys_, key.prefix, key.middle, key.suffix);
                ends.push_back(keys_.size());
                needs_.push_back({{kind, index},
                                  {},
                                  kind == Kind::choice && model.choices[index].automatic &&
                                      model.choices[index].shown.is_never()});
            }
        }
    }
    std::vector<std::string_view> keys(needs_.size());
    for (std::size_t index = 0, start = 0; index < needs_.size(); start = ends[index++]) {
        keys[index] = needs_[index].key =
            std::string_view(keys_).substr(start, ends[index] - start);
    }
    index_ = NameIndex(std::move(keys));
}

std::vector<Need> Needs::in_reading_order(const model::Model& model) const {
    std::vector<Index> menu_position(model.choices.size());
    for (const model::Node& node : model.nodes) {
        if (const auto* menu = std::get_if<model::Menu>(&node.exit)) {
            for (Index position = 0; position < menu->choices.size(); ++position) {
                menu_position[menu->choices[position]] = position + 1;
            }
        }
    }
    const std::string_view first_file =
        model.start != none ? model.nodes[model.start].place.file : "";
    const auto position = [&](const Need& need) {
        const auto [kind, index] = need.definition;
        const Index owner = kind == Kind::choice ? model.choices[index].node : none;
        const model::Ref anchor = owner != none ? model::Ref{Kind::node, owner} : need.definition;
        const SourcePlace place = model.named(anchor).place;
        // All that one use of a pattern defines has the same place.
        const Index listed = anchor.kind == Kind::node ? model.nodes[anchor.index].order
                             : kind == Kind::choice    ? model.choices[index].order
                                                       : 0;
        return std::tuple(kind <= Kind::choice, place.file != first_file,
                          std::string_view(place.file), place.line, anchor.kind == Kind::node,
                          listed, anchor, owner != none ? menu_position[index] : 0);
    };
    std::vector<std::pair<decltype(position(needs_.front())), const Need*>> placed;
    placed.reserve(needs_.size());
    for (const Need& need : needs_) {
        placed.emplace_back(position(need), &need);
    }
    std::ranges::sort(placed);
    std::vector<bool> is_listed(needs_.size());
    std::vector<Need> ordered;
    for (const auto& entry : placed) {
        if (const std::uint32_t first = find(entry.second->key); !is_listed[first]) {
            is_listed[first] = true;
            ordered.push_back(*entry.second);
        }
    }
    return ordered;
}

std::string
key_after_renames(std::string_view key,
                  const std::function<std::string_view(Kind, std::string_view)>& renamed) {
    for (const Kind kind : model::labelled_kinds) {
        const KeyView form = model::default_key(kind, "");
        if (key.size() > form.prefix.size() + form.suffix.size() && key.starts_with(form.prefix) &&
            key.ends_with(form.suffix)) {
            return model::default_key(kind,
                                      renamed(kind, key.substr(form.prefix.size(),
                                                               key.size() - form.prefix.size() -
                                                                   form.suffix.size())))
                .str();
        }
    }
    return std::string(key);
}

} // namespace plotproof::validation
