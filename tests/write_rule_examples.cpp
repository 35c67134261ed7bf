// Writes each rule's examples as C++, so that what the reference shows is what the tests run.
#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"

#include <iostream>

namespace {

using namespace plotproof;

/// Returns the expression for the story's address.
std::string add_story(std::string& out, std::string_view code) {
    const std::string name = concat("example_", out.size());
    append(out, "namespace ", name, " {\n#line 1 \"story.cpp\"\n", code);
    if (code.find("Story story") == std::string_view::npos) {
        out +=
            R"(constinit const Story story = {.id = "demo", .start = "start", .modules = {&scene}};)";
    }
    out += "\n}\n";
    return concat('&', name, "::story");
}

} // namespace

int main(int argc, char** argv) {
    std::string out =
        "#include \"tests/support/rule_examples.hpp\"\nusing namespace plotproof::authoring;\n";
    std::string table;
    for (const validation::Rule* rule : validation::all_rules()) {
        const validation::Example& example = rule->example;
        const std::string failing = add_story(out, example.failing);
        const std::string passing = add_story(out, example.mended(example.failing));
        const std::string released =
            example.released.empty() ? "nullptr" : add_story(out, example.released);
        append(table, "{\"", rule->name, "\", ", failing, ", ", passing, ", ", released, "},\n");
    }
    append(out,
           "std::vector<plotproof::tests::RuleExample> plotproof::tests::rule_examples() {\nreturn "
           "{\n",
           table, "};\n}\n");
    const auto written = replace_file(argc > 1 ? argv[1] : "", out);
    if (!written) {
        std::cerr << written.error() << '\n';
    }
    return written ? 0 : 1;
}
