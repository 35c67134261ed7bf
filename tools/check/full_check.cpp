#include "tools/check/full_check.hpp"

#include "engine/support/strings.hpp"
#include "tools/check/assets.hpp"
#include "tools/check/proof_cache.hpp"
#include "tools/check/unlisted_modules.hpp"
#include "tools/output/text_report.hpp"
#include "tools/project/releases.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

using validation::Group;
using validation::Severity;

/// One line on a terminal, rewritten as a long proof goes on and wiped at the end.
class Progress {
public:
    explicit Progress(const Invocation& invocation)
        : console_(invocation.console),
          is_wanted_(console_.shows_progress && !invocation.has("quiet")) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { console_.err << (is_shown_ ? "\r\x1b[K" : "") << std::flush; }

    void show(std::string_view subject, double share) {
        if (is_wanted_) {
            is_shown_ = true;
            console_.err << "\r\x1b[Kproving " << printable(subject) << ": "
                         << static_cast<int>(100 * share) << "% of the budget spent" << std::flush;
        }
    }

private:
    Console& console_;
    bool is_wanted_;
    bool is_shown_ = false;
};

std::string summarize(const FullCheck& check, const Invocation& invocation, Project& project) {
    const validation::Report& report = check.report;
    std::vector<std::string> done = {
        concat("the structure of ", counted(project.model().nodes.size(), "node"))};
    std::vector<std::string> skipped;
    const auto note = [&](Group group, std::string what, std::string_view name,
                          std::string_view why_not) {
        if (report.has_checked(group)) {
            done.push_back(std::move(what));
        } else {
            skipped.push_back(
                concat(name, " (", why_not.empty() ? "structure errors" : why_not, ')'));
        }
    };
    if (report.proof && !report.proof->open.empty()) {
        std::size_t count = 0;
        for (const proof::OpenQuestion& open : report.proof->open) {
            count += 1 + open.behind;
        }
        skipped.push_back(concat(counted(count, "question"), " that the proof left open"));
    } else {
        note(Group::proof, "all playthroughs", "playthroughs",
             invocation.has("no-proof") ? "--no-proof" : "");
    }
    const std::string_view not_set = project.settings().has_file
                                         ? "not set in plotproof.ini"
                                         : "no plotproof.ini in or above the working folder";
    note(Group::release, counted(check.releases.size(), "release"), "releases",
         project.settings().releases ? "" : not_set);
    note(Group::text, counted(check.catalogs ? check.catalogs->locales().size() : 0, "locale"),
         "text", project.settings().text ? "" : not_set);
    if (check.walkthroughs.count > 0) {
        done.push_back(counted(check.walkthroughs.count, "walkthrough"));
    }
    if (!check.unlisted_modules) {
        skipped.emplace_back("unlisted modules (the sources are not found)");
    }
    return concat(
        check.passes ? "passed: " : "failed: ", counted(report.count(Severity::error), "error"),
        ", ", counted(report.count(Severity::warning), "warning"),
        report.allowed > 0 ? concat(", ", report.allowed, " allowed") : "", "; checked ",
        join(done, ", "), skipped.empty() ? "" : "; not checked: " + join(skipped, ", "));
}

} // namespace

FullCheck::FullCheck(const Invocation& invocation, Project& project)
    : releases(load_releases(project)), unlisted_modules(find_unlisted_modules(project)) {
    validation::CheckRequest request = project.check_request();
    request.unlisted_modules = unlisted_modules;
    if (project.settings().releases) {
        request.releases = releases;
    }
    validation::TextReview text;
    if (project.settings().text) {
        text = project.or_fail_on_file(review_text(
            project.model(), catalogs.emplace(project).folder(), project.settings().text_limits));
        request.text = &text;
        invocation.log.detail("read and checked the catalogs");
    }
    if (project.settings().walkthroughs && !project.has_defects()) {
        walkthroughs = follow_walkthroughs(project);
        request.broken_walkthroughs = walkthroughs.broken;
        request.walkthroughs = std::move(walkthroughs.played);
    }
    const auto missing_assets = find_missing_assets(project.settings(), project.model());
    request.missing_assets = missing_assets;
    Progress progress(invocation);
    if (!invocation.has("no-proof")) {
        request.proof_budget = project.settings().proof_budget;
        request.progress = [&](std::string_view subject, double share) {
            progress.show(subject, share);
        };
        request.proof_evidence = read_proof_cache(project.settings(), invocation.log);
        if (invocation.has("verbose")) {
            request.proof_log = [&](std::string_view line) { invocation.log.detail(line); };
        }
    }
    report = check(request);
    if (report.proof) {
        invocation.log.detail(concat("the proof took ", report.proof->work, " units of work"));
        if (!report.proof->evidence.empty() && report.proof->evidence != request.proof_evidence) {
            write_proof_cache(project.settings(), report.proof->evidence, invocation.log);
        }
    }
    const auto is_excused = [&](const validation::Finding& finding) {
        return invocation.has("partial-translations") &&
               (finding.rule == "missing-text" || finding.rule == "stale-translation");
    };
    passes = report.count(Severity::error) == 0 &&
             (!invocation.has("strict") || std::ranges::all_of(report.findings, is_excused));
    summary = summarize(*this, invocation, project);
}

std::string FullCheck::as_text(const Invocation& invocation, Project& project) const {
    const Style style{invocation.console.has_colour};
    return concat(findings_as_text(report.findings, project.sources(), style),
                  style(passes ? Style::Ink::green : Style::Ink::red, summary), '\n');
}

} // namespace plotproof::tools
