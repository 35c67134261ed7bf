#include "validation/rules/from_proof.hpp"

namespace plotproof::validation::rules::unset_placeholder {
namespace {

constexpr std::string_view explanation = R"(
The variable's default is empty, and the player can come here before anything sets it, so the sentence has a
hole. Not reported are a `host` variable, a variable that an `input` has left empty, and a placeholder
inside a case of a `select` or `plural`.
)";

constexpr std::string_view failing = R"(
constexpr Variable nickname{"nickname", ""};
constinit const Module scene = {.id = "scene", .variables = {nickname}, .nodes = {
    {.id = "start", .line = silent, .random = {{.to = "ask"}, {.to = "greet"}}},
    {.id = "ask", .line = silent, .input = nickname, .to = "greet"},
    {.id = "greet", .to = end_story},
}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.greet.line"
msgstr "Hello, {nickname}!"
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::unset_placeholder,
                  "set it on every way here, or give it a default");
}

} // namespace

extern constinit const Rule rule = {
    .name = "unset-placeholder",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "A line or label can print a text variable that is still empty.",
    .explanation = explanation,
    .example = {failing, R"("nickname", "")", R"("nickname", "stranger")", {}, {}, source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::unset_placeholder
