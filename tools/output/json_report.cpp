#include "tools/output/json_report.hpp"

#include "tools/output/witness.hpp"

namespace plotproof::tools {
namespace {

void write_place(json::Writer& out, SourcePlace place) {
    out.key("file").string(place.file);
    out.key("line").integer(place.line);
}

} // namespace

void write_findings(json::Writer& out, const validation::Findings& findings) {
    out.array(findings, [&](const validation::Finding& finding) {
        out.on_new_line().object([&] {
            out.key("rule").id(finding.rule);
            out.key("severity").id(name_of(finding.severity));
            out.key("kind").id(name_of(finding.subject.kind));
            out.key("subject").string(finding.subject.id);
            out.key("message").string(finding.message);
            if (!finding.release.empty()) {
                out.key("release").string(finding.release);
            }
            write_place(out, finding.subject.place);
            out.key("help").string(finding.help);
            out.key("related").array(finding.related, [&](const Defect::Related& related) {
                out.object([&] {
                    out.key("message").string(related.note);
                    write_place(out, related.place);
                });
            });
            out.key("witness").array(finding.witness ? walkthrough_of(*finding.witness)
                                                     : Walkthrough(),
                                     [&](const Step& step) { out.string(describe(step)); });
        });
    });
}

std::string report_as_json(const validation::Report& report) {
    std::string text;
    json::Writer out(text);
    out.object([&] {
        write_findings(out.key("findings"), report.findings);
        out.on_new_line().key("checked").array(report.checked,
                                               [&](auto group) { out.id(name_of(group)); });
        out.key("allowed").integer(report.allowed);
        out.on_new_line().key("proof").object([&] {
            const proof::Proof nothing;
            const proof::Proof& proved = report.proof ? *report.proof : nothing;
            out.key("status").id(!report.proof         ? "skipped"
                                 : proved.open.empty() ? "complete"
                                                       : "incomplete");
            out.key("unreachable_nodes").strings(proved.unreachable_nodes);
            out.key("unavailable_choices").strings(proved.unavailable_choices);
            out.key("open_questions").array(proved.open, [&](const proof::OpenQuestion& open) {
                out.string(open.question);
            });
        });
    });
    return text + '\n';
}

} // namespace plotproof::tools
