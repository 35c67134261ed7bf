#include "tests/support/catch.hpp"
#include "tests/support/rule_examples.hpp"
#include "tests/support/workspace.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::tests {
namespace {

TEST_CASE("each rule's example fails by that rule, and passes once mended") {
    REQUIRE(rule_examples().size() == validation::all_rules().size());
    for (const RuleExample& example : rule_examples()) {
        CAPTURE(example.rule);
        const Workspace space;
        const validation::Example& files = validation::find_rule(example.rule)->example;
        const auto write_files = [&](auto edit) {
            space.write("plotproof.ini",
                        "releases = releases\n" +
                            std::string(files.source_text.empty() ? "" : "text = .\n") +
                            edit(files.settings));
            space.write("story.cpp", edit(files.failing));
            space.write("en.po", edit(files.source_text));
            space.write("ending.txt", edit(files.walkthrough));
            if (!files.translation.empty()) {
                space.write("de.po", edit(files.translation));
            }
        };
        write_files([](std::string_view text) { return std::string(text); });
        if (example.released != nullptr) {
            REQUIRE(space.gate(*example.released, {"release", "1.0"}).status == 0);
        }
        const Run failing = space.gate(*example.failing, {"check", "--strict"});
        CHECK(failing.status == 1);
        CHECK_THAT(failing.out, contains("[" + std::string(example.rule) + "]"));
        write_files([&](std::string_view text) { return files.mended(text); });
        const Run passing = space.gate(*example.passing, {"check", "--strict"});
        CAPTURE(passing.out, passing.err);
        CHECK(passing.status == 0);
    }
}

TEST_CASE("the rule reference is up to date: run `tools/dev docs`") {
    CHECK((Workspace().plotproof({"explain", "--all"}).out == read_source("docs/rules.md")));
}

} // namespace
} // namespace plotproof::tests
