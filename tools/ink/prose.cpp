#include "tools/ink/prose.hpp"

#include "engine/json/writer.hpp"
#include "engine/model/model.hpp"
#include "engine/text/po.hpp"

namespace plotproof::ink {

Prose::Prose(const std::string& story_id) {
    const std::string header = text::po_header(story_id, "en");
    text::append_entry(catalog_, {.text = header});
}

std::optional<std::string> Prose::add(Kind kind, const std::string& id, const Container& place,
                                      const std::string& message) {
    const auto [known, is_new] =
        keys_.try_emplace({kind, place.scope, message}, model::default_key(kind, id).str());
    if (!is_new) {
        return known->second;
    }
    text::append_entry(catalog_, {.id = known->second, .text = message});
    return {};
}

const std::string& Prose::cue_for(const std::string& tag) {
    std::string& cue = cues_[tag];
    return cue = cue.empty() ? cue_names_.unique(as_id(tag)) : cue;
}

std::string Prose::cues_json() const {
    std::string json;
    json::Writer out(json);
    out.object([&] {
        for (const auto& [tag, cue] : cues_) {
            out.on_new_line().key(cue).string(tag);
        }
    });
    return json + '\n';
}

} // namespace plotproof::ink
