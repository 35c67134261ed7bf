#include "tests/support/stories.hpp"

#include "engine/link/link.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::tests {

std::shared_ptr<const LinkedStory> linked(const Story& story) {
    const auto registry = Registry::link(story);
    if (!registry) {
        FAIL(describe(registry.error().front()));
    }
    return LinkedStory::inside(*registry);
}

validation::Findings structure_findings(const Story& story) {
    model::Linked content = model::link(model::draft_of(story));
    return validation::check(
               {std::make_shared<const LinkedStory>(std::move(content.model)), content.defects})
        .findings;
}

Strings outline(const validation::Findings& findings) {
    Strings lines;
    for (const validation::Finding& finding : findings) {
        lines.push_back(concat(finding.rule, ' ', finding.subject.id));
    }
    std::ranges::sort(lines);
    return lines;
}

} // namespace plotproof::tests
