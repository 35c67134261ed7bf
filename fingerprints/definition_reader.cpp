#include "fingerprints/definition_reader.hpp"

#include "engine/canonical/canonical.hpp"
#include "engine/json/values.hpp"
#include "engine/support/strings.hpp"
#include "fingerprints/notation_parser.hpp"

#include <algorithm>

namespace plotproof::model {
namespace {

using json::Value;

class DefinitionReader {
public:
    DefinitionReader(json::Decoder& decoder, Draft& draft, const Named& name)
        : in_(decoder), draft_(draft), name_(name) {}

    void read(Kind kind, const Value& json) {
        switch (kind) {
        case Kind::story:
            story(in_.object(json, {"start", "location", "periods", "weekdays"}));
            break;
        case Kind::node:
            node(in_.object(json, {"speaker", "to", "choices", "line", "cues", "effects", "branch",
                                   "random", "input", "call", "expects"}));
            break;
        case Kind::choice:
            choice(name_, none,
                   in_.object(json, {"when", "to", "effects", "label", "cues", "shown", "once",
                                     "automatic", "cooldown"}));
            break;
        case Kind::variable:
            variable(
                in_.object(json, {"default", "min", "max", "clamped", "host", "read_by_host"}));
            break;
        case Kind::item:
            in_.object(json, {"name", "initial", "limit", "clamped"});
            draft_.items.push_back({labelled(name_, json, "name"), integer(json, "initial", 0),
                                    integer(json, "limit", 1), flag(json, "clamped")});
            break;
        case Kind::quest: quest(in_.object(json, {"name", "stages", "repeatable"})); break;
        case Kind::invariant:
            draft_.invariants.push_back(
                {name_, condition(in_.object(json, {"holds"}), "holds", {})});
            break;
        case Kind::goal:
            draft_.goals.push_back(
                {name_, condition(in_.object(json, {"reach", "open_while"}), "reach", {}),
                 condition(json, "open_while", Condition::never())});
            break;
        case Kind::migration: migration(in_.object(json, {"ids", "when", "effects"})); break;
        case Kind::character:
            draft_.characters.push_back(
                {labelled(name_, in_.object(json, {"name", "present"}), "name"),
                 condition(json, "present", {})});
            break;
        case Kind::constant:
            draft_.constants.push_back(
                {name_, in_.integer(in_.member(in_.object(json, {"value"}), "value"))});
            break;
        default: draft_.locations.push_back(labelled(name_, in_.object(json, {"name"}), "name"));
        }
    }

private:
    void story(const Value& json) {
        draft_.story = name_;
        draft_.start = reference(json, "start");
        draft_.start_location = reference(json, "location");
        for (const std::string_view id : ids(json, "periods")) {
            draft_.periods.push_back({{id, name_.place}});
        }
        for (const std::string_view id : ids(json, "weekdays")) {
            draft_.weekdays.push_back({{id, name_.place}});
        }
    }

    void node(const Value& json) {
        Node node{{name_}};
        node.exit = exit(json);
        const Value* line = json.find("line");
        node.has_line =
            line != nullptr ? line->type() != json::Type::null : node.has_line_by_default();
        if (line != nullptr && node.has_line) {
            // A default key wraps an ID, and may be longer than one.
            const std::string_view key = in_.string(*line);
            node.key = default_key(Kind::node, node.id) == key ? nullptr : key.data();
        }
        node.speaker = reference(json, "speaker");
        node.cues = cues(json);
        if (Condition expected = condition(json, "expects", {}); !expected.is_always()) {
            node.expects = Box(std::move(expected));
        }
        node.effects = effects(json);
        draft_.nodes.push_back(std::move(node));
    }

    Exit exit(const Value& json) {
        const auto has = [&](std::string_view field) { return json.find(field) != nullptr; };
        if (has("choices")) {
            for (const Value& each : in_.list(json, "choices")) {
                in_.object(each, {"id", "to", "when", "effects", "label", "cues", "shown", "once",
                                  "cooldown"});
                choice(part_name(each), static_cast<Index>(draft_.nodes.size()), each);
            }
            return Menu{};
        }
        if (has("branch")) {
            Branch branch;
            for (const Value& arm : arms(json, "branch")) {
                in_.object(arm, {"when", "effects", "to"});
                branch.arms.push_back({condition(arm, "when", {}), effects(arm), target(arm)});
            }
            return branch;
        }
        if (has("random")) {
            Random random;
            for (const Value& arm : arms(json, "random")) {
                in_.object(arm, {"weight", "when", "effects", "to"});
                random.arms.push_back({integer(arm, "weight", 1), effects(arm), target(arm),
                                       condition(arm, "when", {})});
            }
            return random;
        }
        if (has("input")) {
            return Input{reference(json, "input"), std::nullopt, target(json)};
        }
        if (has("call")) {
            return Call{reference(json, "call"), target(json)};
        }
        return Jump{target(json)};
    }

    const Value& arms(const Value& json, std::string_view field) {
        const Value& list = in_.list(json, field);
        if (list.begin() == list.end()) {
            in_.fail(json, ReadError::Cause::inconsistent, concat("a `", field, "` has no arms"));
        }
        return list;
    }

    void choice(const Named& name, Index node, const Value& json) {
        draft_.choices.push_back({labelled(name, json, "label"), node, flag(json, "once"),
                                  flag(json, "automatic"), cues(json), condition(json, "when", {}),
                                  condition(json, "shown", Condition::never()), effects(json),
                                  target(json), integer(json, "cooldown", 0)});
    }

    void variable(const Value& json) {
        Variable variable{name_};
        const Value& initial = in_.member(json, "default");
        variable.type = json::type_of_bare(initial);
        variable.host = flag(json, "host");
        variable.read_by_host = flag(json, "read_by_host");
        if (variable.type == NarrativeValueType::integer) {
            variable.initial = in_.integer(initial);
            variable.range = {integer(json, "min", IntegerRange().min),
                              integer(json, "max", IntegerRange().max)};
            variable.clamped = flag(json, "clamped");
        } else if (in_.object(json, {"default", "host", "read_by_host"});
                   variable.type == NarrativeValueType::text) {
            variable.initial_text = initial.string().data();
            variable.range = {0, 0};
        } else {
            variable.initial = initial.boolean() ? 1 : 0;
            variable.range = {0, 1};
        }
        draft_.variables.push_back(variable);
    }

    void quest(const Value& json) {
        for (const Value& each : in_.list(json, "stages")) {
            in_.object(each, {"id", "journal", "outcome"});
            Stage stage{labelled(part_name(each), each, "journal"),
                        static_cast<Index>(draft_.quests.size())};
            if (const Value* outcome = each.find("outcome")) {
                const auto* const word = std::ranges::find(outcome_words, in_.string(*outcome));
                if (word == std::end(outcome_words)) {
                    in_.fail(*outcome, ReadError::Cause::malformed, "unknown outcome");
                } else {
                    stage.outcome = static_cast<Outcome>(word - outcome_words);
                }
            }
            draft_.stages.push_back(stage);
        }
        draft_.quests.push_back({labelled(name_, json, "name"), flag(json, "repeatable")});
    }

    void migration(const Value& json) {
        draft_.migrations.push_back({name_, parsed_list<IdChange>(json, "ids", parse_id_change),
                                     condition(json, "when", {}), effects(json)});
    }

    Named part_name(const Value& json) { return {in_.string(in_.member(json, "id")), name_.place}; }
    Labelled labelled(const Named& name, const Value& json, std::string_view field) {
        const Value* key = json.find(field);
        return {name, key != nullptr ? in_.string(*key).data() : nullptr};
    }
    Index reference(const Value& json, std::string_view field) {
        const Value* id = json.find(field);
        return id != nullptr ? draft_.refer(in_.string(*id)) : none;
    }
    std::vector<std::string_view> ids(const Value& json, std::string_view field) {
        std::vector<std::string_view> read;
        for (const Value& id : in_.list(json, field)) {
            read.push_back(in_.string(id));
        }
        return read;
    }
    std::int32_t integer(const Value& json, std::string_view field, std::int32_t usual) {
        const Value* value = json.find(field);
        return value != nullptr ? in_.integer(*value) : usual;
    }
    bool flag(const Value& json, std::string_view field) {
        const Value* value = json.find(field);
        return value != nullptr && in_.boolean(*value);
    }
    Target target(const Value& json) {
        return parse_target(in_.string(in_.member(json, "to")), draft_);
    }
    Cues cues(const Value& json) {
        Cues read;
        for (auto& [id, values] : parsed_list<Cue>(json, "cues", parse_cue)) {
            read.ids.push_back(id);
            read.values.push_back(std::move(values));
        }
        return read;
    }
    Effects effects(const Value& json) {
        return parsed_list<Effect>(json, "effects", parse_effect);
    }
    Condition condition(const Value& json, std::string_view field, Condition usual) {
        const Value* text = json.find(field);
        return text != nullptr ? parsed<Condition>(*text, parse_condition).value_or(Condition())
                               : std::move(usual);
    }

    template <class T> std::optional<T> parsed(const Value& text, auto parse) {
        auto result = parse(in_.string(text), draft_);
        if (!result) {
            in_.fail(text, ReadError::Cause::malformed,
                     concat("in '", name_.id, "': ", result.error()));
            return std::nullopt;
        }
        return std::move(*result);
    }
    template <class T>
    std::vector<T> parsed_list(const Value& json, std::string_view field, auto parse) {
        std::vector<T> list;
        for (const Value& text : in_.list(json, field)) {
            if (auto each = parsed<T>(text, parse)) {
                list.push_back(std::move(*each));
            }
        }
        return list;
    }

    json::Decoder& in_;
    Draft& draft_;
    const Named& name_;
};

} // namespace

void read_definition(json::Decoder& decoder, Kind kind, const Named& name, const Value& fields,
                     Draft& draft) {
    DefinitionReader(decoder, draft, name).read(kind, fields);
}

} // namespace plotproof::model
