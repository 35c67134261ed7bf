#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::unused_allowance {
namespace {

constexpr std::string_view explanation = R"(
The fault is mended, or the rule or subject is misspelled. An allowance left in place would hide
the fault if it came back. One for a rule that did not run is not reported. One for a rule about old
saves silences nothing unless its `release` is the one that the finding names.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .nodes = {{.id = "start", .to = end_story}, {.id = "demo", .to = end_story}},
    .allow = {{"unreachable-node", "demos", "Shown only at trade fairs."}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    std::vector<std::string_view> releases(evidence.releases.size());
    std::ranges::transform(evidence.releases, releases.begin(), &Release::name);
    for (const model::Allowance* allowance : evidence.idle_allowances) {
        const Rule* rule = find_rule(allowance->rule);
        std::string help = "remove it, or correct its subject";
        if (rule == nullptr) {
            help = no_such_rule(allowance->rule);
        } else if (rule->is_fixed) {
            help = "remove it: the engine refuses such content, so this rule cannot be allowed";
        } else if (rule->group != Group::release && !allowance->release.empty()) {
            help = "take out its `.release`: only the rules about old saves have one";
        } else if (rule->group == Group::release &&
                   std::ranges::count(releases, allowance->release) == 0) {
            help = concat(allowance->release.empty()
                              ? "add the release whose saves it gives up, as `.release = \"NAME\"`"
                              : concat("there is no release '", allowance->release,
                                       "', so remove it or correct that"),
                          releases.empty() ? "" : "; the releases are ", join(releases, ", "));
        }
        findings.push_back(
            {{Kind::module, std::string(allowance->module.id), allowance->place},
             concat("the allowance of ", allowance->rule, " for '", allowance->subject,
                    allowance->release.empty() ? "'" : "' in release ", allowance->release,
                    " silences nothing"),
             help});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "unused-allowance",
    .group = Group::structure,
    .severity = Severity::warning,
    .summary = "An allowance silences nothing.",
    .explanation = explanation,
    .example = {failing, R"("demos")", R"("demo")"},
    .check = check,
};

} // namespace plotproof::validation::rules::unused_allowance
