#include "fingerprints/diff.hpp"

#include "engine/canonical/canonical.hpp"

#include <algorithm>

namespace plotproof {
namespace {

using Entry = Manifest::Entry;
using SortKey = std::pair<std::string_view, std::string_view>;

SortKey key_of(const Manifest& manifest, const Entry& entry) {
    const Kind kind = entry.definition.kind;
    return {model::manifest_name(kind), kind == Kind::story
                                            ? manifest.model().story.id
                                            : manifest.model().id(kind, entry.definition.index)};
}

std::string bytes_of(const model::Model& model, const Entry& entry) {
    model::CanonicalBytes bytes;
    bytes.assign(model, entry.definition);
    return std::move(bytes.text);
}

/// A copy whose references go by the new IDs. Definitions keep their own.
model::Model with_renamed_references(model::Model model, const Renames& renames) {
    for (const Kind kind : model::tabled_kinds) {
        std::vector<std::string_view> ids(model.ids(kind).begin(), model.ids(kind).end());
        for (std::string_view& id : ids) {
            const auto renamed = renames.find({kind, id});
            id = renamed != renames.end() ? renamed->second : id;
        }
        model.indexes[static_cast<std::size_t>(kind)] = NameIndex(std::move(ids));
    }
    return model;
}

} // namespace

std::string_view name_of(Change::How how) {
    static constexpr std::string_view names[] = {"added", "removed", "changed", "renamed"};
    return names[static_cast<int>(how)];
}

std::vector<Change> diff(const Manifest& before, const Manifest& after, const Renames& renames) {
    std::vector<Change> changes;
    // A rename is shown once, and not again wherever the ID is named.
    const auto renamed_model =
        renames.empty() ? std::nullopt
                        : std::optional(with_renamed_references(before.model(), renames));
    const model::Model& old_model = renamed_model ? *renamed_model : before.model();
    const auto compare = [&](const Entry& old, const Entry& now, Change::How how) {
        auto fields =
            changed_fields(bytes_of(old_model, old), bytes_of(after.model(), now), renames);
        if (how == Change::How::renamed || !fields.empty()) {
            changes.push_back({now.definition.kind, key_of(after, now).second, how,
                               key_of(before, old).second, std::move(fields)});
        }
    };
    std::vector<const Entry*> removed;
    std::map<SortKey, const Entry*> added;
    auto old = before.entries.begin();
    for (const Entry& now : after.entries) {
        const SortKey key = key_of(after, now);
        while (old != before.entries.end() && old->fingerprint != now.fingerprint &&
               key_of(before, *old) < key) {
            removed.push_back(&*old++);
        }
        if (old != before.entries.end() && old->fingerprint == now.fingerprint) {
            ++old;
        } else if (old != before.entries.end() && key_of(before, *old) == key) {
            compare(*old++, now, Change::How::changed);
        } else {
            added.emplace_hint(added.end(), key, &now);
        }
    }
    for (; old != before.entries.end(); ++old) {
        removed.push_back(&*old);
    }
    for (const Entry* gone : removed) {
        const auto [kind_name, id] = key_of(before, *gone);
        const auto renamed = renames.find({gone->definition.kind, id});
        const auto successor =
            renamed != renames.end() ? added.find({kind_name, renamed->second}) : added.end();
        if (successor != added.end()) {
            compare(*gone, *successor->second, Change::How::renamed);
            added.erase(successor);
        } else {
            changes.push_back({gone->definition.kind, id, Change::How::removed, id});
        }
    }
    for (const auto& [key, entry] : added) {
        changes.push_back({entry->definition.kind, key.second, Change::How::added});
    }
    std::ranges::sort(changes, {}, [](const Change& change) {
        return SortKey(model::manifest_name(change.kind), change.id);
    });
    return changes;
}

} // namespace plotproof
