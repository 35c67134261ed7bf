#include "engine/json/document.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

constexpr authoring::Defined<Kind::module> quay_id{"quay", "../src/story.cpp", 1};
constinit const Module quay = {.id = quay_id, .nodes = {{.id = "start", .to = end_story}}};
constinit const Module allowing = {.id = quay_id,
                                   .nodes = {{.id = "start", .to = end_story}},
                                   .allow = {{"unlisted-module", "draft", "For chapter 2."}}};

constexpr std::string_view source = R"(const Module quay = {.id = "quay"};
const Story story = {.id = "test", .modules = {&quay}};
)";

struct Sources : Workspace {
    Sources() { write("src/story.cpp", source); }

    Strings unlisted() const {
        const auto report =
            *json::Document::parse(gate(scene<quay>, {"check", "--format=json"}).out);
        Strings subjects;
        for (const json::Value& finding : *report.root().find("findings")) {
            CHECK(finding.find("rule")->string() == "unlisted-module");
            subjects.emplace_back(finding.find("subject")->string());
        }
        return subjects;
    }
};

TEST_CASE("an unlisted module is a warning at its definition") {
    const Sources space;
    space.write("src/more.cpp", windows_style("/*\n*/\nconst Module b = {\n.id = \"draft\"};\n"));
    const Run run = space.gate(scene<quay>, {"check"});
    CHECK(run.status == 0);
    CHECK_THAT(run.out,
               contains("src/more.cpp:3: warning: the story does not list module 'draft'"));
    CHECK_THAT(run.out, contains("add &b to"));
    CHECK(space.gate(scene<allowing>, {"check", "--strict"}).status == 0);
}

TEST_CASE("an unlisted module is found however it is written") {
    const std::string code = GENERATE(
        R"(extern constinit const plotproof::authoring::Module a = {.id = "a"};)",
        R"(Module const game::b{ /* } */ .id{"a"}, .nodes = {{.id = "}"}}};)",
        R"(constexpr auto b = authoring::Module{.id = "a"};)",
        R"(const Module b = Module{.id = "a"};)", R"(constinit const Module b = {"a"};)",
        R"(const Module a = {.id = named_id};)",
        R"(int n = 1'000; char c = '"'; const Module b = {.id = "a"};)",
        R"(const Module b = {.id = "a"}, c = {.id = "c"}; List<const Module*> all = {&c};)",
        R"(const Module b = {.id = "a"}; // {&b})",
        R"(namespace other { const Module quay = {.id = "a"}; })",
        "#if 0\nit's off\n#else\nconst Module b = {.id = \"a\"};\n#endif");
    CAPTURE(code);
    const Sources space;
    space.write(GENERATE("src/more.hpp", "src/more.cc"), code);
    CHECK(space.unlisted() == Strings{"a"});
}

TEST_CASE("what only looks like an unlisted module is not reported") {
    const std::string code = GENERATE(
        R"(// const Module a = {.id = "a"};)", "// \\\nconst Module a = {.id = \"a\"};",
        "/*\nconst Module a = {.id = \"a\"}; */", R"(auto s = "\" const Module a = {.id = a};";)",
        "auto s = R\"x()\"\nconst Module a = {.id = \"a\"};)x\";",
        "#if 0\n#ifdef X\n#else\n#endif\nconst Module a = {.id = \"a\"};\n#endif",
        "#define MODULE(a) \\\r\n const Module a = {.id = #a};", "extern const Module a, b;",
        "const Module& a = quay; const Module* b = {}; Module make() { return {.id = \"a\"}; }",
        R"(struct Module { int id; }; Module audio{"audio"}; MyModule a = {.id = "a"};)", "R\"",
        "const Module a = {", "/*", "\"\\");
    CAPTURE(code);
    const Sources space;
    space.write("src/more.cpp", code);
    CHECK(space.unlisted().empty());
}

TEST_CASE("a module that another story in the folder lists is not reported") {
    const Sources space;
    space.write("src/extra.cpp", R"(const Module demo::extra = {.id = "extra"};)");
    space.write("src/demo.cpp", "const Story demo = {.modules = {&quay, &demo::extra}};");
    space.write("src/whole_gate.cpp", source);
    CHECK(space.unlisted().empty());
    // That gate's `quay` is its own, and does not excuse a copy.
    space.write("src/demo.cpp", "");
    space.write("src/extra.cpp", R"(namespace copy { const Module quay = {.id = "quay"}; })");
    CHECK(space.unlisted() == Strings{"quay"});
}

TEST_CASE("a whole gate in the folder answers for its own modules") {
    const Sources space;
    const std::string gate = R"(const Module a = {.id = "a"}; int main() { run_gate(story); })";
    space.write("src/gate.cpp", gate);
    CHECK(space.unlisted() == Strings{"a"});
    space.write("src/gate.cpp", std::string(source) + gate);
    CHECK(space.unlisted().empty());
}

TEST_CASE("lines that have moved since the build do not make a module unlisted") {
    const Sources space;
    space.write("src/story.cpp", "\n\nconst Module quay = {.id = \"quay\"};");
    CHECK(space.unlisted().empty());
}

TEST_CASE("without the sources, the summary says so and an allowance is not called unused") {
    const Run run = Workspace().gate(scene<allowing>, {"check", "--strict"});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, contains("unlisted modules (the sources are not found)"));
}

} // namespace
} // namespace plotproof::tests
