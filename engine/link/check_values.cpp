#include "engine/link/steps.hpp"
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::model {
namespace {

class ValueChecker {
public:
    ValueChecker(Linked& linked, Ref holder) : linked_(linked), holder_(holder) {}

    void operator()(const Condition& condition) const {
        if (condition.depth() > Condition::max_depth) {
            invalid(
                concat("has a condition nested deeper than the limit of ", Condition::max_depth));
        }
        check_texts(condition);
    }

    void operator()(const Effects& effects) const {
        using Action = Effect::Action;
        for (const Effect& effect : effects) {
            check_text(effect.text);
            if (effect.inner) {
                (*this)(effect.inner->when);
                (*this)(effect.inner->effects);
            }
            if (effect.action == Action::only_if && effect.inner->effects.empty()) {
                invalid("has an `only_if` with no effect");
            }
            if (!effect.value.is_literal() || effect.value.literal() >= 1) {
                continue;
            }
            if (effect.action == Action::give || effect.action == Action::take) {
                invalid(concat(effect.action == Action::give ? "gives " : "takes ",
                               effect.value.literal(), " of an item; an amount is at least 1"));
            } else if (effect.action == Action::advance_time) {
                invalid(concat("advances time by ", effect.value.literal(),
                               " periods; an amount is at least 1"));
            }
        }
    }

    void operator()(const Target& /*target*/) const {}

    void check_text(const char* text) const {
        if (text != nullptr && (std::string_view(text).size() > max_text_bytes || !is_utf8(text))) {
            invalid(concat("holds a text that is not UTF-8 of at most ", max_text_bytes, " bytes"));
        }
    }

    void check_default(std::int32_t initial, IntegerRange range) const {
        if (range.min > range.max) {
            invalid(concat("has the empty range ", range.min, "..", range.max));
        } else if (!range.contains(initial)) {
            invalid(
                concat("starts at ", initial, ", outside its range ", range.min, "..", range.max));
        }
    }

    void check_own(const Node& node) const {
        check_cues(node.cues);
        if (const auto* random = std::get_if<Random>(&node.exit)) {
            for (const Random::Arm& arm : random->arms) {
                if (arm.weight < 1) {
                    invalid(
                        concat("has an arm of weight ", arm.weight, "; a weight is at least 1"));
                }
            }
        }
    }
    void check_own(const Choice& choice) const {
        check_cues(choice.cues);
        if (choice.cooldown < 0) {
            invalid(concat("has a cooldown of ", choice.cooldown, " days"));
        }
        if (choice.automatic && choice.node != none) {
            invalid("is `automatic`, which only an interaction can be");
        }
    }
    void check_own(const Named& /*other*/) const {}

private:
    void check_cues(const Cues& cues) const {
        for (const std::vector<NarrativeValue>& values : cues.values) {
            for (const NarrativeValue& value : values) {
                check_text(value.as_text().value_or("").data());
            }
        }
    }

    void check_texts(const Condition& condition) const {
        check_text(condition.text);
        for (const Condition& operand : condition.operands) {
            check_texts(operand);
        }
    }

    void invalid(std::string what) const {
        linked_.defects.push_back({linked_.model.subject(holder_), InvalidValue{std::move(what)}});
    }

    Linked& linked_;
    Ref holder_;
};

} // namespace

void check_values(Linked& linked) {
    const Model& model = linked.model;
    for (Index index = 0; index < model.variables.size(); ++index) {
        const ValueChecker checker(linked, {Kind::variable, index});
        checker.check_default(model.variables[index].initial, model.variables[index].range);
        checker.check_text(model.variables[index].initial_text);
    }
    for (Index index = 0; index < model.items.size(); ++index) {
        ValueChecker(linked, {Kind::item, index})
            .check_default(model.items[index].initial, {0, model.items[index].limit});
    }
    visit_logic(model, [&](Ref holder, const auto& definition) {
        const ValueChecker checker(linked, holder);
        checker.check_own(definition);
        visit_parts(definition, checker);
    });
    for (const Allowance& allowance : model.allowances) {
        if (trimmed(allowance.reason).empty()) {
            linked.defects.push_back(
                {{Kind::module, std::string(allowance.module.id), allowance.place},
                 InvalidValue{concat("allows ", allowance.rule, " for '", allowance.subject,
                                     "' without a reason")}});
        }
    }
}

} // namespace plotproof::model
