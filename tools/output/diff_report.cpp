#include "tools/output/diff_report.hpp"

#include "engine/canonical/canonical.hpp"
#include "engine/support/strings.hpp"
#include "tools/output/json_report.hpp"

namespace plotproof::tools {
namespace {

using validation::Comparison;
using validation::Impact;
using Ink = Style::Ink;
using Group = std::vector<const Change*>;

constexpr Impact impacts[] = {Impact::breaking, Impact::migrated, Impact::compatible, Impact::text};

Group group_of(const Comparison& comparison, Impact impact) {
    Group group;
    for (const Comparison::RatedChange& change : comparison.changes) {
        if (change.impact == impact) {
            group.push_back(&change);
        }
    }
    return group;
}

/// `mark` sets off an ID.
std::string headline(const Change& change, auto mark) {
    return concat(name_of(change.how), ' ', model::manifest_name(change.kind), ' ',
                  change.how == Change::How::renamed ? mark(change.old_id) + " → " : "",
                  mark(change.id));
}

std::string verdict(const Comparison& comparison, std::string_view old_name) {
    if (comparison.changes.empty()) {
        return concat("identical: nothing has changed since ", old_name);
    }
    const std::string total = counted(comparison.changes.size(), "change");
    if (comparison.is_breaking()) {
        return concat("breaking: ", total, ", with ",
                      counted(comparison.findings.size(), "problem"), " for saves of ", old_name);
    }
    if (comparison.is_undecided) {
        return concat("undecided: ", total,
                      "; the proof could not tell whether migrating a save of ", old_name,
                      " faults; raise proof-budget");
    }
    return concat("compatible: ", total, "; none takes away what saves of ", old_name, " hold");
}

/// A paragraph, or nothing.
std::string work_on_text(const Comparison& comparison) {
    const auto amount = [](Comparison::Amount text, std::string_view how) {
        return concat(counted(text.lines, "line"), how, " (", counted(text.words, "word"), ')');
    };
    return comparison.added_text.lines + comparison.reworded_text.lines == 0
               ? ""
               : concat("To translate and record: ", amount(comparison.added_text, " added"), ", ",
                        amount(comparison.reworded_text, " reworded"), ".\n\n");
}

/// A code span, in which Markdown and HTML mean nothing.
std::string code(std::string_view text) {
    constexpr std::size_t widest = 400;
    const std::string shown = printable(shortened(text, widest));
    std::string fence = "`";
    while (shown.find(fence) != std::string::npos) {
        fence += '`';
    }
    const std::string_view gap = fence.size() > 1 ? " " : "";
    return concat(fence, gap, shown, gap, fence);
}

/// Appends entry(item) for as many items as fit, and then says how many did not.
void append_some(std::string& out, const auto& items, std::string_view indent, std::size_t bytes,
                 auto entry) {
    const std::size_t limit = out.size() + bytes;
    std::size_t shown = 0;
    for (; shown < items.size() && out.size() < limit; ++shown) {
        append(out, indent, "- ", entry(items[shown]));
    }
    if (shown < items.size()) {
        append(out, indent, "- and ", items.size() - shown, " more\n");
    }
}

} // namespace

std::string comparison_as_text(const Comparison& comparison, std::string_view old_name,
                               Style style) {
    std::string out;
    for (const Impact impact : impacts) {
        const Group group = group_of(comparison, impact);
        if (group.empty()) {
            continue;
        }
        append(out,
               style(impact == Impact::breaking ? Ink::red : Ink::bold,
                     concat(name_of(impact), " (", group.size(), ')')),
               '\n');
        for (const Change* change : group) {
            append(out, "  ",
                   headline(*change, [&](std::string_view id) { return style(Ink::cyan, id); }),
                   '\n');
            for (const FieldChange& field : change->fields) {
                append(out, "      ", printable(describe(field)), '\n');
            }
        }
        out += '\n';
    }
    for (const validation::Finding& finding : comparison.findings) {
        append(out, style(Ink::red, "error:"), ' ', printable(finding.message), " [", finding.rule,
               "]\n  ", style(Ink::green, "help:"), ' ', printable(finding.help), "\n\n");
    }
    return concat(
        out, work_on_text(comparison),
        style(comparison.is_safe() ? Ink::green : Ink::red, verdict(comparison, old_name)), '\n');
}

std::string comparison_as_markdown(const Comparison& comparison, std::string_view old_name) {
    // Five sections of this size stay below the 65,536 characters of a GitHub comment.
    constexpr std::size_t section_bytes = 10'000;
    constexpr std::size_t change_bytes = 1'000;
    constexpr std::size_t most_unfolded = 20;
    std::string out = concat("## Story changes since ", code(old_name), "\n\n");
    if (comparison.is_breaking()) {
        out += "### What breaks old saves\n\n";
        append_some(out, comparison.findings, "", section_bytes,
                    [](const validation::Finding& finding) {
                        return concat(code(finding.message), "\n  - ", code(finding.help), '\n');
                    });
        out += '\n';
    }
    for (const Impact impact : impacts) {
        const Group group = group_of(comparison, impact);
        if (group.empty()) {
            continue;
        }
        append(out, group.size() <= most_unfolded ? "<details open>" : "<details>", "<summary><b>",
               name_of(impact), "</b> (", group.size(), ")</summary>\n\n");
        append_some(out, group, "", section_bytes, [&](const Change* change) {
            std::string entry = headline(*change, code) + '\n';
            append_some(entry, change->fields, "  ", change_bytes,
                        [](const FieldChange& field) { return code(describe(field)) + '\n'; });
            return entry;
        });
        out += "\n</details>\n\n";
    }
    return concat(out, work_on_text(comparison), "**", verdict(comparison, code(old_name)), "**\n");
}

std::string comparison_as_json(const Comparison& comparison) {
    std::string text;
    json::Writer out(text);
    const auto write_field = [&](const FieldChange& field) {
        out.object([&] {
            out.key("field").string(field.field);
            field.before ? out.key("old").string(*field.before) : out.key("old").null();
            field.after ? out.key("new").string(*field.after) : out.key("new").null();
        });
    };
    out.object([&] {
        out.key("breaking").boolean(comparison.is_breaking());
        if (comparison.is_undecided) {
            out.key("undecided").boolean(true);
        }
        write_findings(out.key("findings"), comparison.findings);
        out.on_new_line().key("changes").array(
            comparison.changes, [&](const Comparison::RatedChange& change) {
                out.on_new_line().object([&] {
                    out.key("kind").id(model::manifest_name(change.kind));
                    out.key("id").string(change.id);
                    out.key("change").id(name_of(change.how));
                    if (change.how == Change::How::renamed) {
                        out.key("old_id").string(change.old_id);
                    }
                    out.key("impact").id(name_of(change.impact));
                    out.key("fields").array(change.fields, write_field);
                });
            });
    });
    return text + '\n';
}

} // namespace plotproof::tools
