#include "validation/text/text_values.hpp"

#include "engine/model/references.hpp"

namespace plotproof::validation {
namespace {

/// The model may have defects: a reference may be `none`, or name a variable of another type.
class Collector {
public:
    explicit Collector(const model::Model& model) : model_(model) {}

    TextVariables collect() {
        for (const model::Variable& variable : model_.variables) {
            if (variable.type == NarrativeValueType::text) {
                variables_[variable.id] = {
                    {variable.initial_text != nullptr ? variable.initial_text : ""},
                    variable.host,
                    {}};
            }
        }
        if (variables_.empty()) {
            return {};
        }
        model::visit_logic(model_, [&](model::Ref, const auto& definition) {
            model::visit_parts(definition, [&](const auto& part) { note(part); });
        });
        for (const model::Node& node : model_.nodes) {
            const auto* input = std::get_if<model::Input>(&node.exit);
            if (TextValues* values = input != nullptr ? find(input->variable) : nullptr) {
                values->is_open = true;
            }
        }
        return std::move(variables_);
    }

private:
    TextValues* find(model::Index variable) {
        const auto found = variable != model::none ? variables_.find(model_.variables[variable].id)
                                                   : variables_.end();
        return found != variables_.end() ? &found->second : nullptr;
    }

    void note(model::Index variable, const char* text) {
        if (TextValues* values = text != nullptr ? find(variable) : nullptr) {
            values->known.emplace(text);
        }
    }

    void note(const model::Condition& condition) {
        if (condition.test == model::Condition::Test::text_is) {
            note(condition.ref, condition.text);
        }
        for (const model::Condition& operand : condition.operands) {
            note(operand);
        }
    }

    void note(const model::Effects& effects) {
        for (const model::Effect& effect : effects) {
            if (effect.action == model::Effect::Action::set_text) {
                note(effect.target, effect.text);
            } else if (effect.inner) {
                note(effect.inner->when);
                note(effect.inner->effects);
            }
        }
    }

    void note(const model::Target&) {}

    const model::Model& model_;
    TextVariables variables_;
};

} // namespace

TextVariables text_variables_of(const model::Model& model) { return Collector(model).collect(); }

} // namespace plotproof::validation
