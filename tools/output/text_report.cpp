#include "tools/output/text_report.hpp"

#include "engine/support/strings.hpp"
#include "tools/output/witness.hpp"

namespace plotproof::tools {
namespace {

using Ink = Style::Ink;

void append_place(std::string& out, SourcePlace place, Style style) {
    append(out, style(Ink::bold, concat(place.file, ':', place.line, ':')), ' ');
}

void append_source(std::string& out, SourcePlace place, Sources& sources, Style style) {
    constexpr std::size_t gutter = 6;
    constexpr std::size_t widest = 200;
    const std::string_view line = trimmed(sources.line(place));
    if (line.empty()) {
        return;
    }
    std::string number = concat(place.line);
    number.insert(0, gutter - std::min(gutter, number.size()), ' ');
    append(out, style(Ink::faint, number + " |"), ' ', printable(shortened(line, widest)), '\n');
}

} // namespace

std::string findings_as_text(const validation::Findings& findings, Sources& sources, Style style) {
    constexpr std::size_t most_related = 20;
    std::string out;
    for (const validation::Finding& finding : findings) {
        const bool is_error = finding.severity == validation::Severity::error;
        append_place(out, finding.subject.place, style);
        append(out,
               style(is_error ? Ink::red : Ink::yellow, concat(name_of(finding.severity), ':')),
               ' ', style(Ink::bold, finding.message), " [", finding.rule, "]\n");
        append_source(out, finding.subject.place, sources, style);
        const std::size_t shown = std::min(finding.related.size(), most_related);
        for (const Defect::Related& related : std::span(finding.related).first(shown)) {
            append_place(out, related.place, style);
            append(out, style(Ink::cyan, "note:"), ' ', printable(related.note), '\n');
            append_source(out, related.place, sources, style);
        }
        if (shown < finding.related.size()) {
            append(out, "  and ", finding.related.size() - shown,
                   " more; --format json lists them\n");
        }
        if (finding.witness) {
            append(out, "  ", style(Ink::cyan, "witness:"), '\n',
                   printable_lines(brief_witness(*finding.witness)));
        }
        append(out, "  ", style(Ink::green, "help:"), ' ', printable(finding.help), "\n\n");
    }
    return out;
}

} // namespace plotproof::tools
