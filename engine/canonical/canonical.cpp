#include "engine/canonical/canonical.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/json/values.hpp"
#include "engine/support/overloaded.hpp"

#include <algorithm>

namespace plotproof::model {
namespace {

class FieldWriter {
public:
    FieldWriter(const Model& model, json::Writer& out) : model_(model), out_(out) {}

    void fields(Ref ref) {
        switch (ref.kind) {
        case Kind::story: story(); break;
        case Kind::node: node(ref.index); break;
        case Kind::choice: choice(ref.index); break;
        case Kind::variable: variable(ref.index); break;
        case Kind::item: item(ref.index); break;
        case Kind::quest: quest(ref.index); break;
        case Kind::migration: migration(model_.migrations[ref.index]); break;
        case Kind::invariant: condition("holds", model_.invariants[ref.index].holds); break;
        case Kind::goal:
            condition("reach", model_.goals[ref.index].reach);
            unless_never("open_while", model_.goals[ref.index].open_while);
            break;
        case Kind::character:
            key(ref.kind, model_.characters[ref.index]);
            unless_always("present", model_.characters[ref.index].present);
            break;
        case Kind::constant: out_.key("value").integer(model_.constants[ref.index].value); break;
        default: key(ref.kind, model_.locations[ref.index]); break;
        }
    }

private:
    void story() {
        reference("start", Kind::node, model_.start);
        reference("location", Kind::location, model_.start_location);
        for (const auto& [field, list] :
             {std::pair("periods", &model_.periods), {"weekdays", &model_.weekdays}}) {
            if (!list->empty()) {
                out_.key(field).array(*list, [&](const Labelled& each) { out_.id(each.id); });
            }
        }
    }

    void node(Index index) {
        const Node& node = model_.nodes[index];
        reference("speaker", Kind::character, node.speaker);
        if (node.has_line_by_default() && node.has_line) {
            key(Kind::node, node);
        } else if (node.has_line_by_default()) {
            out_.key("line").null();
        } else if (node.has_line) {
            out_.key("line").id(model_.key({Kind::node, index}).str());
        }
        cues(node.cues);
        effects(node.effects);
        match(
            node.exit, [&](const Jump& jump) { target(jump.to); },
            [&](const Menu& menu) {
                objects("choices", menu.choices, [&](Index listed) {
                    out_.key("id").id(model_.choices[listed].id);
                    choice(listed);
                });
            },
            [&](const Branch& branch) {
                objects("branch", branch.arms, [&](const Branch::Arm& arm) {
                    unless_always("when", arm.when);
                    effects(arm.effects);
                    target(arm.to);
                });
            },
            [&](const Random& random) {
                objects("random", random.arms, [&](const Random::Arm& arm) {
                    integer("weight", arm.weight, 1);
                    unless_always("when", arm.when);
                    effects(arm.effects);
                    target(arm.to);
                });
            },
            [&](const Input& input) {
                reference("input", Kind::variable, input.variable);
                target(input.to);
            },
            [&](const Call& call) {
                reference("call", Kind::node, call.callee);
                target(call.to);
            });
        if (node.expects) {
            condition("expects", *node.expects);
        }
    }

    void choice(Index index) {
        const Choice& choice = model_.choices[index];
        key(Kind::choice, choice);
        cues(choice.cues);
        unless_always("when", choice.when);
        unless_never("shown", choice.shown);
        flag("once", choice.once);
        integer("cooldown", choice.cooldown, 0);
        flag("automatic", choice.automatic);
        effects(choice.effects);
        target(choice.to);
    }

    void variable(Index index) {
        const Variable& variable = model_.variables[index];
        json::write_bare(out_.key("default"), model_.default_value(index));
        if (variable.type == NarrativeValueType::integer) {
            integer("min", variable.range.min, IntegerRange().min);
            integer("max", variable.range.max, IntegerRange().max);
            flag("clamped", variable.clamped);
        }
        flag("host", variable.host);
        flag("read_by_host", variable.read_by_host);
    }

    void item(Index index) {
        const Item& item = model_.items[index];
        key(Kind::item, item);
        integer("initial", item.initial, 0);
        integer("limit", item.limit, 1);
        flag("clamped", item.clamped);
    }

    void quest(Index index) {
        key(Kind::quest, model_.quests[index]);
        objects("stages", model_.quests[index].stages, [&](Index listed) {
            const Stage& stage = model_.stages[listed];
            out_.key("id").id(stage.id);
            key(Kind::stage, stage);
            if (stage.outcome != Outcome::none) {
                out_.key("outcome").id(outcome_words[static_cast<int>(stage.outcome)]);
            }
        });
        flag("repeatable", model_.quests[index].repeatable);
    }

    void migration(const Migration& migration) {
        std::vector<std::string> changes;
        changes.reserve(migration.ids.size());
        for (const IdChange& change : migration.ids) {
            changes.push_back(notation(change));
        }
        std::sort(changes.begin(), changes.end());
        ids("ids", changes);
        unless_always("when", migration.when);
        effects(migration.effects);
    }

    void key(Kind kind, const Labelled& definition) {
        if (definition.key != nullptr && default_key(kind, definition.id) != definition.key) {
            out_.key(key_field(kind)).id(definition.key);
        }
    }
    void reference(std::string_view field, Kind kind, Index index) {
        if (index != none) {
            out_.key(field).id(model_.id(kind, index));
        }
    }
    void ids(std::string_view field, const auto& list) {
        if (!list.empty()) {
            out_.key(field).array(list, [&](std::string_view id) { out_.id(id); });
        }
    }
    void cues(const Cues& list) {
        if (!list.ids.empty()) {
            out_.key("cues").array([&] {
                for (std::size_t index = 0; index < list.ids.size(); ++index) {
                    out_.string(notation(list.ids[index], list.values[index]));
                }
            });
        }
    }
    void objects(std::string_view field, const auto& list, auto fill) {
        if (!list.empty()) {
            out_.key(field).array(list,
                                  [&](const auto& each) { out_.object([&] { fill(each); }); });
        }
    }
    void integer(std::string_view field, std::int32_t value, std::int32_t usual) {
        if (value != usual) {
            out_.key(field).integer(value);
        }
    }
    void flag(std::string_view field, bool value) {
        if (value) {
            out_.key(field).boolean(true);
        }
    }
    void condition(std::string_view field, const Condition& value) {
        out_.key(field).string(notation(model_, value));
    }
    void unless_always(std::string_view field, const Condition& value) {
        if (!value.is_always()) {
            condition(field, value);
        }
    }
    void unless_never(std::string_view field, const Condition& value) {
        if (!value.is_never()) {
            condition(field, value);
        }
    }
    void effects(const Effects& list) {
        if (!list.empty()) {
            out_.key("effects").array(
                list, [&](const Effect& effect) { out_.string(notation(model_, effect)); });
        }
    }
    void target(Target to) { out_.key("to").id(notation(model_, to)); }

    const Model& model_;
    json::Writer& out_;
};

} // namespace

std::string_view manifest_name(Kind kind) {
    return kind == Kind::choice ? "interaction" : kind == Kind::key ? "text" : name_of(kind);
}

std::string_view key_field(Kind kind) {
    switch (kind) {
    case Kind::node: return "line";
    case Kind::choice: return "label";
    case Kind::stage: return "journal";
    default: return "name";
    }
}

void CanonicalBytes::assign(const Model& model, Ref definition) {
    text.clear();
    json::Writer out(text);
    out.object([&] {
        out.key("kind").id(manifest_name(definition.kind));
        out.key("id").id(model.named(definition).id);
        head_size = text.size();
        out.key("definition").object([&] { FieldWriter(model, out).fields(definition); });
    });
}

Fingerprint fingerprint_story(const Model& model, const DefinitionVisitor& visit) {
    CanonicalBytes bytes;
    std::string lines;
    lines.reserve((model.nodes.size() + model.interactions.size() + model.variables.size()) *
                  (Fingerprint::digits + 2));
    const auto add = [&](Ref definition) {
        bytes.assign(model, definition);
        const Fingerprint fingerprint = Fingerprint::of(bytes.text);
        lines.append(fingerprint.hex()).push_back('\n');
        if (visit) {
            visit(definition, bytes, fingerprint);
        }
    };
    for (const Kind kind : manifest_kinds) {
        if (kind == Kind::story) {
            add({kind, 0});
        } else if (kind == Kind::choice) {
            for (const Index interaction : model.interactions) {
                add({kind, interaction});
            }
        } else {
            for (Index index = 0; index < model.count(kind); ++index) {
                add({kind, index});
            }
        }
    }
    return Fingerprint::of(lines);
}

} // namespace plotproof::model
