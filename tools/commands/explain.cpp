#include "engine/support/strings.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/rule_reference.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_explain(const Invocation& invocation) {
    if (invocation.operands.empty()) {
        invocation.console.out << (invocation.has("all") ? rule_reference() : rule_list());
        return Status::passed;
    }
    const std::string name = ascii_lowercase(invocation.operands.front());
    const validation::Rule* rule = validation::find_rule(name);
    if (rule == nullptr) {
        throw Failure(validation::no_such_rule(name));
    }
    invocation.console.out << rule_page(*rule);
    return Status::passed;
}

} // namespace

Command explain_command() {
    return {"explain",
            "[RULE]",
            "Explain a rule, with an example; or list the rules.",
            {{"all", "", "print the whole reference, as Markdown"}},
            {{"explain unknown-reference", "what the rule reports, and how to mend it"},
             {"explain", "list the rules"}},
            run_explain};
}

} // namespace plotproof::tools
