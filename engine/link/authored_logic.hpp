// Turns authored conditions and effects into the model's.
#pragma once

#include "engine/link/draft.hpp"

#include <plotproof/authoring.hpp>

namespace plotproof::model {

/// Null reads as empty, which the ID checks then report.
inline std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

/// Reads the parts of one definition, which is blamed for what is wrong in them.
class LogicReader {
public:
    LogicReader(Draft& draft, Kind kind, const Named& holder)
        : draft_(draft), kind_(kind), holder_(holder) {}

    Condition condition(const authoring::detail::FormulaStart& formula);
    Effects effects(authoring::Effects list);
    Cues cues(authoring::List<authoring::CueId> list);

private:
    class Terms;

    Number number(const authoring::detail::Operand& operand, Terms& terms);
    Condition condition(Terms& terms);
    void add_effect(Effects& list, authoring::detail::Action action, const char* target,
                    const authoring::detail::Operand& value, Terms& terms);
    void report(std::string what);

    Draft& draft_;
    Kind kind_;
    const Named& holder_;
};

} // namespace plotproof::model
