#include "engine/canonical/canonical.hpp"
#include "engine/link/link.hpp"
#include "engine/support/files.hpp"
#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"
#include "fingerprints/definition_reader.hpp"
#include "fingerprints/manifest.hpp"

#include <algorithm>

namespace plotproof {
namespace {

using Cause = ReadError::Cause;

constexpr std::string_view damaged = "; the manifest was edited or badly merged";

/// What a manifest says, before anything is verified.
struct Claims {
    model::Draft draft;
    std::string_view story_fingerprint;
    std::vector<std::string_view> fingerprints;
    std::optional<TextFingerprints> text;
};

void check_format(json::Decoder& in, const json::Value& root) {
    if (root.find("definitions") == nullptr && root.find("format") == nullptr) {
        in.fail(root, Cause::malformed, "this is not a Plotproof manifest");
    }
    const json::Value& format = in.member(root, "format");
    if (const int version = in.integer(format, 1); version > Manifest::format) {
        in.fail(format, Cause::newer_format,
                concat("this manifest has format ", version,
                       ", from a newer Plotproof; this one reads format ", Manifest::format));
    }
}

void reserve(model::Draft& draft, const json::Value& definitions) {
    std::size_t count = 0;
    std::size_t choices = 0;
    for (const json::Value& entry : definitions) {
        ++count;
        const json::Value* fields = entry.find("definition");
        if (const json::Value* menu = fields != nullptr ? fields->find("choices") : nullptr) {
            for ([[maybe_unused]] const json::Value& choice : *menu) {
                ++choices;
            }
        }
    }
    reserve_large(draft.nodes, count);
    reserve_large(draft.choices, count + choices);
    reserve_large(draft.references, 3 * (count + choices));
}

void read_definitions(json::Decoder& in, const json::Value& definitions, Claims& claims) {
    reserve(claims.draft, definitions);
    std::pair<std::string_view, std::string_view> previous;
    for (const json::Value& entry : definitions) {
        in.object(entry, {"kind", "id", "fingerprint", "definition"});
        const std::pair name(in.string(in.member(entry, "kind")),
                             in.string(in.member(entry, "id")));
        const auto* const kind =
            std::ranges::find(model::manifest_kinds, name.first, model::manifest_name);
        if (kind == std::end(model::manifest_kinds)) {
            in.fail(entry, Cause::malformed,
                    concat(in_quotes(name.first), " is no kind of definition"));
        } else if (name <= previous || (*kind == Kind::story && previous.first == name.first)) {
            in.fail(entry, Cause::inconsistent,
                    concat(name.first, " '", name.second,
                           name == previous ? "' is listed twice" : "' is out of order", damaged));
        }
        if (in.error()) {
            return;
        }
        previous = name;
        claims.fingerprints.push_back(in.string(in.member(entry, "fingerprint")));
        model::read_definition(in, *kind, {name.second, {"", static_cast<int>(entry.line())}},
                               in.member(entry, "definition"), claims.draft);
    }
}

Result<Claims, ReadError> read_claims(std::string text) {
    const auto document = json::Document::parse(std::move(text));
    if (!document) {
        return document.error();
    }
    json::Decoder in;
    const json::Value& root = document->root();
    check_format(in, root);
    const json::Value& definitions = in.array(in.member(root, "definitions"));
    in.object(root, {"format", "story", "fingerprint", "definitions", "text"});
    Claims claims;
    claims.draft.storage.push_back(document->storage());
    claims.story_fingerprint = in.string(in.member(root, "fingerprint"));
    read_definitions(in, definitions, claims);
    if (const json::Value* catalogs = root.find("text")) {
        claims.text = read_text_fingerprints(in, *catalogs);
    }
    if (const std::string_view story = in.id(in.member(root, "story"));
        story != claims.draft.story.id) {
        in.fail(root, Cause::inconsistent,
                concat("the story '", story, "' has no definition", damaged));
    }
    return in.finish(std::move(claims));
}

ReadError inconsistency(std::string_view what, SourcePlace place) {
    return {Cause::inconsistent, concat(what, damaged), static_cast<std::size_t>(place.line)};
}

} // namespace

Result<Manifest, ReadError> read_manifest(std::string text) {
    auto claims = read_claims(std::move(text));
    if (!claims) {
        return claims.error();
    }
    model::Linked linked = model::link(std::move(claims->draft));
    if (!linked.defects.empty()) {
        Defect& defect = linked.defects.front();
        if (auto* unknown = std::get_if<UnknownReference>(&defect.cause)) {
            unknown->nearest.clear();
        }
        return inconsistency(describe(defect), defect.subject.place);
    }
    Manifest manifest = Manifest::of(std::make_shared<const LinkedStory>(std::move(linked.model)),
                                     std::move(claims->text));
    for (std::size_t i = 0; i < manifest.entries.size(); ++i) {
        const auto& [definition, fingerprint] = manifest.entries[i];
        if (fingerprint.hex() != claims->fingerprints[i]) {
            const model::Named& name = manifest.model().named(definition);
            return inconsistency(concat(model::manifest_name(definition.kind), " '", name.id,
                                        "' does not match its fingerprint"),
                                 name.place);
        }
    }
    if (manifest.fingerprint.hex() != claims->story_fingerprint) {
        return inconsistency("the story's fingerprint does not match the definitions", {"", 1});
    }
    return manifest;
}

Result<Manifest, ReadError> read_manifest_file(const std::string& path) {
    return parse_file(path, read_manifest);
}

} // namespace plotproof
