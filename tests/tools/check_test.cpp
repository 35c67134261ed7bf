#include "engine/json/document.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

// As a compiler in the folder build/ would name the file.
constexpr authoring::Defined<Kind::node> start_id{"start", "../src/a.cpp", 2};
constinit const Module misspelled = {.id = "m", .nodes = {{.id = start_id, .to = "celar\x1b[2J"}}};
constinit const Module untidy = {
    .id = "m", .nodes = {{.id = "start", .to = end_story}, {.id = "attic", .to = end_story}}};

TEST_CASE("a finding reads like a compiler's, with paths from the root and text made harmless") {
    Workspace space;
    space.write("src/a.cpp", windows_style("// first\n    {.id = \"start\"},\n"));
    space.folder = "src";
    const Run run = space.gate(scene<misspelled>, {"check"});
    CHECK(run.status == 1);
    CHECK(run.out.substr(0, run.out.rfind("failed: 1 error, 0 warnings")) ==
          "src/a.cpp:2: error: node 'start' names the unknown node 'celar\\x1b[2J' "
          "[unknown-reference]\n"
          "     2 | {.id = \"start\"},\n"
          "  help: correct the spelling, or add 'celar\\x1b[2J' to a module's `nodes`\n\n");
    space.has_colour = true;
    CHECK_THAT(space.gate(scene<misspelled>, {"check"}).out, contains("\x1b[1;31merror:\x1b[0m"));
}

TEST_CASE("findings as JSON") {
    const Workspace space;
    space.write("src/a.cpp", "");
    const auto document =
        *json::Document::parse(space.gate(scene<misspelled>, {"check", "--format", "json"}).out);
    const json::Value& finding = *document.root().find("findings")->begin();
    Strings fields;
    for (const char* key : {"rule", "severity", "kind", "subject", "file"}) {
        fields.emplace_back(finding.find(key)->string());
    }
    CHECK(fields == Strings{"unknown-reference", "error", "node", "start", "src/a.cpp"});
    CHECK(finding.find("line")->integer() == 2);
    CHECK(document.root().find("proof")->find("status")->string() == "skipped");
}

TEST_CASE("warnings fail only under --strict or when the settings raise them") {
    const Workspace space;
    CHECK(space.gate(scene<untidy>, {"check"}).status == 0);
    CHECK(space.gate(scene<untidy>, {"check", "--strict"}).status == 1);
    space.write("plotproof.ini",
                windows_style("; notes\n\n[ Rules ]\nUnreachable_Node = \"Error\"  # raised\n"));
    CHECK(space.gate(scene<untidy>, {"check"}).status == 1);
    space.write("plotproof.ini", "[rules]\nunreachable-node=off");
    CHECK(space.gate(scene<untidy>, {"check", "--strict"}).status == 0);
}

TEST_CASE("a no-break space in the settings is a space, and no part of a path") {
    const Workspace space;
    space.write("plotproof.ini", "releases\u00A0=\u00A0shipped\u00A0");
    CHECK_THAT(space.gate(scene<untidy>, {"release", "1"}).out, contains("in shipped/1.json"));
}

TEST_CASE("bad settings name the line and the cause") {
    const auto [settings, message] = GENERATE(table<std::string, std::string>({
        {"\nrelease = x",
         "plotproof.ini:2: there is no setting 'release'; did you mean 'releases'?"},
        {"text", "plotproof.ini:1: expected NAME = VALUE"},
        {"text =", "text has no value"},
        {"text = a\ntext = b", "plotproof.ini:2: text is already set on line 1"},
        {"proof-budget = 1,000", "proof-budget is a whole number"},
        {"proof-cache = False", "proof-cache is a file's path, or off, not 'False'"},
        {"[rule]", "unknown section [rule]"},
        {"unused-definition = off", "belongs under [rules]"},
        {"[rules]\ntext = a", "text must come before [rules]"},
        {"[rules]\nunreachable-nodes = off", "did you mean 'unreachable-node'?"},
        {"[rules]\nunreachable-node = no", "error, warning or off, not 'no'"},
        {"[rules]\nunknown-reference = off", "is always an error"},
        {std::string("\xFF\xFEt\0", 4), "UTF-16"},
    }));
    const Workspace space;
    space.write("plotproof.ini", settings);
    const Run run = space.gate(scene<untidy>, {"check"});
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, contains(message));
}

TEST_CASE("wrong usage exits 2 and says why") {
    const auto [arguments, message] = GENERATE(table<Strings, std::string>({
        {Strings(), "Usage:"},
        {{"chek"}, "did you mean 'check'?"},
        {{"check", "--stict"}, "did you mean '--strict'?"},
        {{"check", "--format", "xml"}, "not 'xml'"},
        {{"check", "extra"}, "does not expect 'extra'"},
        {{"diff"}, "diff needs OLD"},
        {{"explain", "missing-exits"}, "did you mean 'missing-exit'?"},
    }));
    const Run run = Workspace().gate(scene<untidy>, arguments);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, contains(message));
}

TEST_CASE("help, version and logs") {
    const Workspace space;
    CHECK_THAT(space.gate(scene<untidy>, {"--help"}).out, contains("fingerprint --output"));
    CHECK_THAT(space.gate(scene<untidy>, {"check", "--help"}).out, contains("--strict"));
    CHECK_THAT(space.gate(scene<untidy>, {"help", "diff"}).out, contains("diff [OLD [NEW]]"));
    CHECK(space.plotproof({"--version"}).out.starts_with("plotproof 0."));
    CHECK_THAT(space.plotproof({"check"}).err, contains("needs content"));
    CHECK(space.gate(scene<untidy>, {"check"}).err.empty());
    CHECK_THAT(space.gate(scene<untidy>, {"--verbose", "check"}).err, contains("linked 2 nodes"));
}

} // namespace
} // namespace plotproof::tests
