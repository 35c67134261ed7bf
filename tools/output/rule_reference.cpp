#include "tools/output/rule_reference.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::tools {
namespace {

using validation::all_rules;
using validation::Rule;

constexpr std::string_view introduction = R"(# Rules

<!-- Generated from validation/rules by `tools/dev docs`. -->

`explain RULE` prints a rule's section. The tests compile and check every example, failing and
mended. An example's story starts at the node `start` unless it shows a `Story` of its own. See
[the command line](commands.md#settings) for changing a severity, and
[authoring](authoring.md#allowances) for allowing one finding.

| Rule | Group | Default | Reports |
|---|---|---|---|
)";

void append_block(std::string& out, std::string_view caption, std::string_view language,
                  std::string_view code) {
    append(out, '\n', caption, "\n\n```", language, '\n', trimmed(code), "\n```\n");
}

std::string padded(std::string_view text, std::size_t width) {
    return concat(text, std::string(width - text.size(), ' '));
}

} // namespace

std::string rule_page(const Rule& rule) {
    std::string out =
        concat("## ", rule.name, "\n\n", rule.summary, " Group: ", name_of(rule.group),
               rule.is_fixed ? ". Always an " : ". Default: ", name_of(rule.severity), ".\n\n",
               trimmed(rule.explanation), '\n');
    const validation::Example& example = rule.example;
    const std::tuple<std::string_view, std::string_view, std::string_view> files[] = {
        {"the recorded release", "cpp", example.released},
        {"the content", "cpp", example.failing},
        {"plotproof.ini", "ini", example.settings},
        {"en.po", "po", example.source_text},
        {"de.po", "po", example.translation},
        {"ending.txt", "text", example.walkthrough}};
    std::string_view lead = "This fails, with ";
    for (const auto& [name, language, text] : files) {
        if (!text.empty()) {
            append_block(out, concat(std::exchange(lead, "and "), name, ':'), language, text);
        }
    }
    for (const auto& [name, language, text] : std::span(files).subspan(1)) {
        if (const std::string mended = example.mended(text); mended != text) {
            append_block(out, concat("It passes with ", name, " mended:"), language, mended);
        }
    }
    return out;
}

std::string rule_reference() {
    std::string out(introduction);
    for (const Rule* rule : all_rules()) {
        append(out, "| [", rule->name, "](#", rule->name, ") | ", name_of(rule->group), " | ",
               name_of(rule->severity), " | ", rule->summary, " |\n");
    }
    for (const Rule* rule : all_rules()) {
        append(out, '\n', rule_page(*rule));
    }
    return out;
}

std::string rule_list() {
    std::string out;
    for (const Rule* rule : all_rules()) {
        append(out, padded(rule->name, 22), padded(name_of(rule->severity), 9), rule->summary,
               '\n');
    }
    return out;
}

} // namespace plotproof::tools
