#include "engine/support/strings.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/json_report.hpp"
#include "tools/output/text_report.hpp"
#include "tools/project/project.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

using validation::Severity;

Status run(const Invocation& invocation) {
    Project project(invocation);
    const validation::Report report = check(project.check_request());
    const bool passes = report.count(Severity::error) == 0 &&
                        (!invocation.has("strict") || report.findings.empty());
    if (invocation.value("format") == "json") {
        invocation.console.out << report_as_json(report);
    } else {
        const Style style{invocation.console.has_colour};
        invocation.console.out << findings_as_text(report.findings, project.sources(), style)
                               << concat(passes ? "passed: " : "failed: ",
                                         counted(report.count(Severity::error), "error"), ", ",
                                         counted(report.count(Severity::warning), "warning"),
                                         "; checked the structure only\n");
    }
    return passes ? Status::passed : Status::failed;
}

} // namespace

Command check_command() {
    return {"check",
            Command::In::gate,
            "",
            "Check the content against every rule.",
            {{"format", "text|json", "how to print the findings"},
             {"strict", "", "fail on warnings too"},
             {"no-proof", "", "skip the proof"}},
            {{"check", "report every finding"},
             {"check --strict --format json", "for a script; warnings fail too"}},
            run};
}

} // namespace plotproof::tools
