#include "tools/check/full_check.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/ci_reports.hpp"
#include "tools/output/json_report.hpp"
#include "tools/output/witness.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_check(const Invocation& invocation) {
    Project project(invocation);
    const FullCheck check(invocation, project);
    if (invocation.has("witnesses")) {
        write_witnesses(project.output_path(invocation.value("witnesses")), check.report.findings);
    }
    const std::string& format = invocation.value("format");
    const validation::Findings& findings = check.report.findings;
    const std::filesystem::path base = path_in_repository(project.settings().root);
    if (format == "json") {
        invocation.console.out << report_as_json(check.report);
    } else if (format == "github") {
        invocation.console.out << findings_for_github(findings, base) << check.summary << '\n';
    } else if (format == "gitlab" || format == "sarif") {
        invocation.console.out << (format == "gitlab" ? findings_for_gitlab
                                                      : findings_as_sarif)(findings, base);
        // The report goes to a file, and a job's log should still say why it failed.
        invocation.console.err << (invocation.has("quiet") ? ""
                                                           : check.as_text(invocation, project));
    } else {
        invocation.console.out << check.as_text(invocation, project);
    }
    return check.passes ? Status::passed : Status::failed;
}

} // namespace

Command check_command() {
    return {
        "check",
        "",
        "Check the content against every rule.",
        {{"format", "text|json|github|gitlab|sarif", "how to print the findings"},
         {"strict", "", "fail on warnings too"},
         {"partial-translations", "",
          "with --strict, still pass if translations lack lines or have stale ones"},
         {"no-proof", "", "skip the proof"},
         {"witnesses", "DIR", "write each witness as DIR/RULE.SUBJECT.txt, for replay and play"}},
        {{"check", "report every finding"},
         {"check --strict --format json", "for a script; warnings fail too"}},
        run_check};
}

} // namespace plotproof::tools
