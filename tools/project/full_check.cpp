#include "tools/project/full_check.hpp"

#include "engine/support/strings.hpp"
#include "tools/output/text_report.hpp"
#include "tools/project/releases.hpp"

namespace plotproof::tools {
namespace {

using validation::Group;
using validation::Severity;

std::string summarize(const FullCheck& check, Project& project) {
    const validation::Report& report = check.report;
    std::vector<std::string> done = {
        concat("the structure of ", counted(project.model().nodes.size(), "node"))};
    std::vector<std::string> skipped;
    const auto note = [&](Group group, std::string what, std::string_view name,
                          std::string_view why_not) {
        if (report.has_checked(group)) {
            done.push_back(std::move(what));
        } else {
            skipped.push_back(
                concat(name, " (", why_not.empty() ? "structure errors" : why_not, ')'));
        }
    };
    note(Group::release, counted(check.releases.size(), "release"), "releases",
         project.settings().releases ? "" : "not set in plotproof.ini");
    return concat(
        check.passes ? "passed: " : "failed: ", counted(report.count(Severity::error), "error"),
        ", ", counted(report.count(Severity::warning), "warning"),
        report.allowed > 0 ? concat(", ", report.allowed, " allowed") : "", "; checked ",
        join(done, ", "), skipped.empty() ? "" : "; not checked: " + join(skipped, ", "));
}

} // namespace

FullCheck::FullCheck(const Invocation& invocation, Project& project)
    : releases(load_releases(project)) {
    validation::CheckRequest request = project.check_request();
    if (project.settings().releases) {
        request.releases = releases;
    }
    report = check(request);
    passes = report.count(Severity::error) == 0 &&
             (!invocation.has("strict") || report.findings.empty());
    summary = summarize(*this, project);
}

std::string FullCheck::as_text(const Invocation& invocation, Project& project) const {
    const Style style{invocation.console.has_colour};
    return concat(findings_as_text(report.findings, project.sources(), style),
                  style(passes ? Style::Ink::green : Style::Ink::red, summary), '\n');
}

} // namespace plotproof::tools
