#include "tools/map/chart.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/segments.hpp"

namespace plotproof::tools {
namespace {

using namespace model;

class BoxMaker {
public:
    BoxMaker(const Model& model, const text::Catalog& source) : model_(model), source_(source) {}

    /// Appends the boxes of its arms to `arms`, the first of which is box `first_arm`.
    Box of_node(Index index, std::vector<Box>& arms, Index first_arm) const {
        const Node& node = model_.nodes[index];
        Box box{{Kind::node, index}};
        box.rows.push_back({"id", concat(node.id, index == model_.start ? " (the start)" : "")});
        if (node.speaker != none) {
            box.rows.push_back({"speaker", prose({Kind::character, node.speaker})});
        }
        if (node.has_line) {
            box.rows.push_back({"text", prose(box.definition)});
        }
        if (node.expects) {
            add_guard(box, "expects ", *node.expects);
        }
        if (node.speaker != none && !model_.characters[node.speaker].present.is_always()) {
            add_guard(box, "speaks only if ", model_.characters[node.speaker].present);
        }
        add_details(box, node.cues);
        add_effects(box, node.effects);
        if (const auto* menu = std::get_if<Menu>(&node.exit)) {
            for (const Index choice : menu->choices) {
                box.arrows.push_back({model_.count(Kind::node) + choice});
            }
        } else if (const auto* input = std::get_if<Input>(&node.exit)) {
            box.rows.push_back(
                {"effect", concat("asks for ", model_.variables[input->variable].id)});
            box.writes.push_back({Kind::variable, input->variable});
        } else if (const auto* call = std::get_if<Call>(&node.exit)) {
            box.rows.push_back({"exit", concat("first plays ", model_.nodes[call->callee].id)});
            box.arrows.push_back({call->callee, true});
        }
        Index position = 0;
        visit_ways(node.exit, [&](const auto& way) {
            if constexpr (requires { way.effects; }) {
                box.arrows.push_back({first_arm + static_cast<Index>(arms.size())});
                Box& arm = arms.emplace_back(Box{box.definition, position++});
                add_reason(arm, way);
                add_effects(arm, way.effects);
                add_target(arm, way.to);
            } else {
                add_target(box, way.to);
            }
        });
        return box;
    }

    Box of_choice(Index index) const {
        const Choice& choice = model_.choices[index];
        Box box{{Kind::choice, index}};
        box.rows.push_back(
            {"id",
             concat(choice.id, choice.once ? " (once)" : "",
                    choice.cooldown > 0
                        ? concat(" (cooldown: ",
                                 counted(static_cast<std::size_t>(choice.cooldown), "day"), ")")
                        : "",
                    choice.automatic ? " (automatic)" : "")});
        if (!choice.automatic) {
            box.rows.push_back({"text", prose(box.definition)});
        }
        if (!choice.when.is_always()) {
            add_guard(box, "if ", choice.when);
        }
        if (!choice.shown.is_never()) {
            add_guard(box, "shown if ", choice.shown);
        }
        add_details(box, choice.cues);
        add_effects(box, choice.effects);
        add_target(box, choice.to);
        return box;
    }

private:
    std::string prose(Ref definition) const {
        const std::string key = model_.key(definition).str();
        const std::string_view shown = source_.shown(key, true);
        return shown.empty() ? key : std::string(shown);
    }

    void note_uses(Box& box, const auto& part) const {
        visit_references(part, [&](Use use, Index index) {
            const Ref used = use.kind == Kind::stage ? Ref{Kind::quest, model_.stages[index].quest}
                                                     : Ref{use.kind, index};
            if (used.kind == Kind::variable || used.kind == Kind::item ||
                used.kind == Kind::quest) {
                (use.access == Use::Access::writes ? box.writes : box.reads).push_back(used);
            }
        });
    }

    void add_guard(Box& box, std::string_view lead, const Condition& condition) const {
        box.rows.push_back({"guard", concat(lead, notation(model_, condition))});
        note_uses(box, condition);
    }

    void add_reason(Box& box, const Branch::Arm& arm) const {
        if (arm.when.is_always()) {
            box.rows.push_back({"guard", "otherwise"});
        } else {
            add_guard(box, box.arm == 0 ? "if " : "or else, if ", arm.when);
        }
    }

    void add_reason(Box& box, const Random::Arm& arm) const {
        box.rows.push_back({"guard", concat("by chance, with weight ", arm.weight)});
        if (!arm.when.is_always()) {
            add_guard(box, "if ", arm.when);
        }
    }

    /// The constants that its text prints, and its cues.
    void add_details(Box& box, const Cues& cues) const {
        const std::string text = model_.constants.empty() ? "" : prose(box.definition);
        for (const text::Segment& segment : text::segments_of(text)) {
            const Index constant = segment.role == text::Segment::Role::name
                                       ? model_.find(Kind::constant, trimmed(segment.text))
                                       : none;
            if (constant != none) {
                box.rows.push_back({"effect", concat(model_.constants[constant].id, " is ",
                                                     model_.constants[constant].value)});
            }
        }
        for (std::size_t index = 0; index < cues.ids.size(); ++index) {
            box.rows.push_back({"effect", "cue " + notation(cues.ids[index], cues.values[index])});
        }
    }

    void add_effects(Box& box, const Effects& effects) const {
        for (const Effect& effect : effects) {
            box.rows.push_back({"effect", notation(model_, effect)});
        }
        note_uses(box, effects);
    }

    static void add_target(Box& box, Target target) {
        if (target.way == Target::Way::node) {
            box.arrows.push_back({target.node});
        } else {
            box.rows.push_back({"exit", target.way == Target::Way::end_story ? "the story ends"
                                        : target.way == Target::Way::return_to_caller
                                            ? "goes back"
                                            : "the conversation ends"});
        }
    }

    const Model& model_;
    const text::Catalog& source_;
};

} // namespace

Chart::Chart(const Model& model, const text::Catalog& source)
    : first_choice(model.count(Kind::node)) {
    const BoxMaker maker(model, source);
    std::vector<Box> arms;
    for (Index node = 0; node < first_choice; ++node) {
        boxes.push_back(maker.of_node(node, arms, first_choice + model.count(Kind::choice)));
    }
    for (Index choice = 0; choice < model.choices.size(); ++choice) {
        boxes.push_back(maker.of_choice(choice));
    }
    std::move(arms.begin(), arms.end(), std::back_inserter(boxes));
    sheets = divide_into_sheets(model, *this);
}

Index Chart::box_of(Ref definition) const {
    return definition.kind == Kind::node     ? definition.index
           : definition.kind == Kind::choice ? first_choice + definition.index
                                             : none;
}

} // namespace plotproof::tools
