#include "fingerprints/field_changes.hpp"

#include "engine/json/document.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>
#include <unordered_map>

namespace plotproof {
namespace {

using json::Type;
using json::Value;

std::string_view default_text(std::string_view field) {
    static constexpr std::pair<std::string_view, std::string_view> defaults[] = {
        {"when", "always"},      {"shown", "never"},
        {"open_while", "never"}, {"once", "false"},
        {"automatic", "false"},  {"clamped", "false"},
        {"host", "false"},       {"read_by_host", "false"},
        {"repeatable", "false"}, {"cooldown", "0"},
        {"present", "always"},   {"expects", "always"},
        {"weight", "1"},         {"limit", "1"},
        {"initial", "0"},        {"line", "(default)"},
        {"label", "(default)"},  {"name", "(default)"},
        {"journal", "(default)"}};
    const auto* const found =
        std::ranges::find(defaults, field, [](const auto& entry) { return entry.first; });
    return found != std::end(defaults) ? found->second : "(none)";
}

std::string text_of(std::string_view field, const Value* value) {
    if (value == nullptr) {
        return std::string(default_text(field));
    }
    std::vector<std::string> parts;
    switch (value->type()) {
    case Type::null: return "silent";
    case Type::boolean: return value->boolean() ? "true" : "false";
    case Type::string: {
        const std::string_view text = value->string();
        if (field == "default") {
            return in_quotes(text);
        }
        return std::string(field == "to" && text.starts_with('<') ? text.substr(1, text.size() - 2)
                                                                  : text);
    }
    case Type::array:
        for (const Value& element : *value) {
            parts.push_back(text_of(field, &element));
        }
        return join(parts, ", ");
    case Type::object:
        for (const Value& member : *value) {
            if (member.key() != "id") {
                parts.push_back(concat(member.key(), ": ", text_of(member.key(), &member)));
            }
        }
        return concat('{', join(parts, "; "), '}');
    default: return std::to_string(value->integer());
    }
}

/// A choice or stage under its ID, or an arm under its number.
struct Part {
    std::string name;
    const Value* fields;
};

std::vector<Part> parts_of(const Value* list) {
    std::vector<Part> parts;
    if (list != nullptr) {
        for (const Value& each : *list) {
            const Value* id = each.find("id");
            parts.push_back(
                {id != nullptr ? std::string(id->string()) : concat(parts.size() + 1), &each});
        }
    }
    return parts;
}

struct Comparison {
    const Renames& renames;
    std::vector<FieldChange> changes;

    void objects(const std::string& path, const Value& before, const Value& after) {
        for (const Value& member : after) {
            field(path, member.key(), before.find(member.key()), &member);
        }
        for (const Value& member : before) {
            if (after.find(member.key()) == nullptr) {
                field(path, member.key(), &member, nullptr);
            }
        }
    }

    void field(const std::string& path, std::string_view name, const Value* before,
               const Value* after) {
        if (name == "choices" || name == "stages" || name == "branch" || name == "random") {
            lists(name, parts_of(before), parts_of(after));
        } else {
            values(concat(path, name), text_of(name, before), text_of(name, after));
        }
    }

    void values(std::string path, std::string before, std::string after) {
        if (before != after) {
            changes.push_back({std::move(path), std::move(before), std::move(after)});
        }
    }

    void lists(std::string_view name, const std::vector<Part>& before,
               const std::vector<Part>& after) {
        std::unordered_map<std::string_view, std::size_t> positions;
        for (std::size_t i = 0; i < after.size(); ++i) {
            positions.emplace(after[i].name, i);
        }
        std::vector<std::size_t> matched;
        for (const Part& old : before) {
            const auto renamed =
                renames.find({name == "stages" ? Kind::stage : Kind::choice, old.name});
            const bool is_renamed = renamed != renames.end() && old.fields->find("id") != nullptr;
            const auto found =
                positions.find(is_renamed ? renamed->second : std::string_view(old.name));
            if (found == positions.end()) {
                changes.push_back({concat(name, '[', old.name, ']'), text_of("", old.fields), {}});
                continue;
            }
            matched.push_back(found->second);
            objects(concat(name, '[', found->first, "]."), *old.fields,
                    *after[found->second].fields);
            positions.erase(found);
        }
        for (const Part& part : after) {
            if (positions.contains(part.name)) {
                changes.push_back(
                    {concat(name, '[', part.name, ']'), {}, text_of("", part.fields)});
            }
        }
        if (name == "choices" && !std::ranges::is_sorted(matched)) {
            const auto order = [](const std::vector<Part>& parts) {
                std::vector<std::string_view> names(parts.size());
                std::ranges::transform(parts, names.begin(), [](const Part& part) {
                    return std::string_view(part.name);
                });
                return join(names, ", ");
            };
            values("choices.order", order(before), order(after));
        }
    }
};

} // namespace

std::vector<FieldChange> changed_fields(std::string before, std::string after,
                                        const Renames& renames) {
    const json::Document old_json = *json::Document::parse(std::move(before));
    const json::Document new_json = *json::Document::parse(std::move(after));
    Comparison comparison{renames, {}};
    comparison.objects("", *old_json.root().find("definition"),
                       *new_json.root().find("definition"));
    return std::move(comparison.changes);
}

std::string describe(const FieldChange& change) {
    if (change.before && change.after) {
        return concat(change.field, ": ", *change.before, " → ", *change.after);
    }
    return concat(change.field, change.after ? ": added " : ": removed ",
                  change.after.value_or(change.before.value_or("")));
}

} // namespace plotproof
