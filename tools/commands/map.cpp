#include "engine/support/files.hpp"
#include "tools/check/full_check.hpp"
#include "tools/commands/commands.hpp"
#include "tools/map/graphviz.hpp"
#include "tools/map/page.hpp"
#include "tools/project/releases.hpp"
#include "tools/support/terminal.hpp"

#include "engine/model/node_graph.hpp"

#include <algorithm>
#include <ostream>

namespace plotproof::tools {
namespace {

/// What no edge leads to, and what the proof has shown that no play reaches.
std::vector<bool> unreachable_boxes(const model::Model& model, const Chart& chart,
                                    const std::optional<proof::Proof>& proof) {
    const model::NodeGraph graph(model);
    const std::vector<bool> is_linked = graph.whole().reachable_from(graph.entrances());
    std::vector<bool> is_unreachable;
    for (const Box& box : chart.boxes) {
        const auto [kind, index] = box.definition;
        const model::Index node = kind == Kind::node ? index : model.choices[index].node;
        is_unreachable.push_back(
            (node != model::none && !is_linked[node]) ||
            (proof && std::ranges::binary_search(kind == Kind::node ? proof->unreachable_nodes
                                                                    : proof->unavailable_choices,
                                                 model.id(kind, index))));
    }
    return is_unreachable;
}

Status run_map(const Invocation& invocation) {
    Project project(invocation);
    const model::Model& model = project.story()->model();
    const std::optional<Manifest> old =
        invocation.has("against")
            ? std::optional(load_version(project, invocation.value("against")))
            : std::nullopt;
    const FullCheck check(invocation, project);
    const Chart chart(model, check.catalogs ? check.catalogs->load(check.catalogs->source_locale())
                                            : text::Catalog());
    Marks marks{check.report.findings, check.summary,
                unreachable_boxes(model, chart, check.report.proof)};
    Manifest now;
    validation::Comparison comparison;
    if (old) {
        now = Manifest::of(project.story(), text_fingerprints(project));
        marks.release = invocation.value("against");
        comparison = validation::compare(*old, now, marks.release, project.settings().proof_budget);
        marks.comparison = &comparison;
    }
    const std::string map = invocation.value("format") == "dot"
                                ? chart_as_dot(chart, marks.is_unreachable)
                                : chart_as_page(model, chart, marks);
    if (invocation.has("output")) {
        const std::string path = project.output_path(invocation.value("output"));
        or_fail(replace_file(path, map));
        invocation.console.out << "wrote " << printable(project.shown_path(path)) << '\n';
    } else {
        invocation.console.out << map;
    }
    return Status::passed;
}

} // namespace

Command map_command() {
    return {"map",
            "",
            "Draw the story for writers, with its text and findings.",
            {{"output", "FILE", "where to write it, instead of standard output"},
             {"format", "html|dot", "one offline page, or a graph for other tools"},
             {"against", "RELEASE", "mark what has changed since a release or manifest"},
             {"no-proof", "", "skip the proof"}},
            {{"map --output story.html", "write the page; this needs Graphviz"},
             {"map --output story.html --against 1.0", "also show what is new"}},
            run_map};
}

} // namespace plotproof::tools
