#include "tools/output/ci_reports.hpp"

#include "engine/canonical/fingerprint.hpp"
#include "engine/json/writer.hpp"
#include "engine/support/strings.hpp"
#include "tools/output/witness.hpp"
#include "tools/support/terminal.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace plotproof::tools {
namespace {

namespace fs = std::filesystem;
using validation::Finding;
using validation::Findings;

std::string path_of(SourcePlace place, const fs::path& base) {
    return (base / place.file).lexically_normal().generic_string();
}

/// Hosts count from 1, and a finding about a whole file has no line.
int line_of(SourcePlace place) { return std::max(1, static_cast<int>(place.line)); }

std::string whole_message(const Finding& finding) {
    return concat(printable(finding.message), '\n',
                  finding.witness ? "witness:\n" + brief_witness(*finding.witness) : "",
                  "help: ", printable(finding.help));
}

/// Writes %XX for each byte that `is_special`.
std::string percent_encoded(std::string_view text, auto is_special) {
    static constexpr std::string_view digits = "0123456789ABCDEF";
    std::string out;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (is_special(c)) {
            append(out, '%', digits[byte >> 4U], digits[byte & 15U]);
        } else {
            out += c;
        }
    }
    return out;
}

/// Names a finding by rule and subject, so that it stays the same finding when lines move.
class Identities {
public:
    std::string next(const Finding& finding) {
        const Subject& subject = finding.subject;
        // A key stands in every catalog; any other ID may move between files.
        const std::string name = concat(finding.rule, ' ', name_of(subject.kind), ' ', subject.id,
                                        ' ', subject.kind == Kind::key ? subject.place.file : "");
        return std::string(Fingerprint::of(concat(name, ' ', repeats_[name]++)).hex());
    }

private:
    std::map<std::string, std::size_t> repeats_;
};

/// SARIF reads braces as placeholders and square brackets as links.
void write_sarif_text(json::Writer& out, std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '{' || c == '}') {
            escaped += c;
        } else if (c == '[' || c == ']') {
            escaped += '\\';
        }
        escaped += c;
    }
    out.object([&] { out.key("text").string(escaped); });
}

void write_sarif_place(json::Writer& out, SourcePlace place, const fs::path& base) {
    const std::string uri = percent_encoded(path_of(place, base), [](char c) {
        const bool is_alphanumeric =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        return !is_alphanumeric && std::string_view("/-._~").find(c) == std::string_view::npos;
    });
    out.key("physicalLocation").object([&] {
        out.key("artifactLocation").object([&] { out.key("uri").id(uri); });
        // The whole line: a region's end column is the first one after it.
        out.key("region").object([&] {
            out.key("startLine").integer(line_of(place));
            out.key("startColumn").integer(1);
            out.key("endLine").integer(line_of(place) + 1);
            out.key("endColumn").integer(1);
        });
    });
}

void write_sarif_rule(json::Writer& out, const validation::Rule& rule) {
    out.on_new_line().object([&] {
        out.key("id").id(rule.name);
        out.key("shortDescription").object([&] { out.key("text").string(rule.summary); });
        for (const std::string_view field : {"fullDescription", "help"}) {
            out.key(field).object([&] { out.key("text").string(trimmed(rule.explanation)); });
        }
        out.key("defaultConfiguration").object([&] {
            out.key("level").id(name_of(rule.severity));
        });
    });
}

void write_sarif_result(json::Writer& out, const Finding& finding, const std::string& identity,
                        const fs::path& base) {
    constexpr std::size_t most_related = 100;
    out.on_new_line().object([&] {
        out.key("ruleId").id(finding.rule);
        out.key("level").id(name_of(finding.severity));
        write_sarif_text(out.key("message"), whole_message(finding));
        out.key("locations").array([&] {
            out.object([&] { write_sarif_place(out, finding.subject.place, base); });
        });
        out.key("relatedLocations").array([&] {
            for (std::size_t id = 0; id < std::min(finding.related.size(), most_related); ++id) {
                out.object([&] {
                    out.key("id").integer(id);
                    write_sarif_place(out, finding.related[id].place, base);
                    write_sarif_text(out.key("message"), finding.related[id].note);
                });
            }
        });
        out.key("partialFingerprints").object([&] {
            // GitHub reads only this one, and would otherwise hash the lines around the place.
            out.key("primaryLocationLineHash").id(identity);
        });
    });
}

} // namespace

fs::path path_in_repository(const fs::path& root) {
    // The commit hook's copy has no .git of its own.
    const char* work_tree = std::getenv("GIT_WORK_TREE");
    std::error_code unknown;
    for (fs::path folder = root; folder != folder.parent_path(); folder = folder.parent_path()) {
        if (exists(folder / ".git") ||
            (work_tree != nullptr && fs::equivalent(folder, work_tree, unknown))) {
            return root.lexically_relative(folder);
        }
    }
    return {};
}

std::string findings_for_github(const Findings& findings, const fs::path& base) {
    const auto ends_data = [](char c) { return c == '%' || c == '\r' || c == '\n'; };
    const auto ends_property = [&](char c) { return ends_data(c) || c == ':' || c == ','; };
    std::string out;
    for (const Finding& finding : findings) {
        append(out, "::", name_of(finding.severity),
               " file=", percent_encoded(path_of(finding.subject.place, base), ends_property),
               ",line=", line_of(finding.subject.place), ",title=", finding.rule,
               "::", percent_encoded(whole_message(finding), ends_data), '\n');
    }
    return out;
}

std::string findings_for_gitlab(const Findings& findings, const fs::path& base) {
    std::string text;
    json::Writer out(text);
    Identities identities;
    out.array(findings, [&](const Finding& finding) {
        out.on_new_line().object([&] {
            out.key("description").string(concat(finding.message, "; ", finding.help));
            out.key("check_name").id(finding.rule);
            out.key("fingerprint").id(identities.next(finding));
            out.key("severity")
                .id(finding.severity == validation::Severity::error ? "major" : "minor");
            out.key("location").object([&] {
                out.key("path").string(path_of(finding.subject.place, base));
                out.key("lines").object(
                    [&] { out.key("begin").integer(line_of(finding.subject.place)); });
            });
        });
    });
    return text + '\n';
}

std::string findings_as_sarif(const Findings& findings, const fs::path& base) {
    std::string text;
    json::Writer out(text);
    Identities identities;
    const auto write_run = [&] {
        out.key("tool").object([&] {
            out.key("driver").object([&] {
                out.key("name").id("Plotproof");
                out.key("version").id(PLOTPROOF_VERSION);
                out.key("rules").array(validation::all_rules(), [&](const validation::Rule* rule) {
                    write_sarif_rule(out, *rule);
                });
            });
        });
        out.key("results").array(findings, [&](const Finding& finding) {
            write_sarif_result(out, finding, identities.next(finding), base);
        });
    };
    out.object([&] {
        out.key("$schema").id("https://json.schemastore.org/sarif-2.1.0.json");
        out.key("version").id("2.1.0");
        out.key("runs").array([&] { out.object(write_run); });
    });
    return text + '\n';
}

} // namespace plotproof::tools
