#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/compiler.hpp"
#include "engine/text/locale.hpp"
#include "tools/commands/commands.hpp"
#include "tools/support/terminal.hpp"
#include "tools/text/catalogs.hpp"

#include <algorithm>
#include <ostream>

namespace plotproof::tools {
namespace {

std::vector<std::string> locales_to_compile(const Invocation& invocation,
                                            const Catalogs& catalogs) {
    std::vector<std::string> locales = catalogs.locales();
    if (invocation.has("locale")) {
        const std::vector<std::string> chain =
            text::fallback_chain(invocation.value("locale"), locales);
        if (chain.empty()) {
            throw Failure(
                concat("there is no catalog for the locale '", invocation.value("locale"), "'"));
        }
        std::erase_if(locales,
                      [&](const auto& each) { return std::ranges::count(chain, each) == 0; });
    }
    return locales;
}

Status run_text_compile(const Invocation& invocation) {
    if (!invocation.has("output")) {
        throw Failure("text compile needs --output FILE");
    }
    Project project(invocation);
    const std::string path = project.output_path(invocation.value("output"));
    if (ascii_lowercase(path).ends_with(".po")) {
        throw Failure("compiled text is no PO file; choose another --output, such as story.text");
    }
    const Catalogs catalogs(project);
    std::vector<text::Catalog> loaded;
    const std::vector<std::string> locales = locales_to_compile(invocation, catalogs);
    std::ranges::transform(locales, back_inserter(loaded),
                           [&](const std::string& locale) { return catalogs.load(locale); });
    const auto compiled = text::compile(loaded);
    if (!compiled) {
        for (const auto& [catalog, line, message] : compiled.error()) {
            invocation.console.out
                << printable(concat(project.shown_path(catalogs.path_of(locales[catalog])), ':',
                                    line, ": error: ", message))
                << '\n';
        }
        return Status::failed;
    }
    or_fail(replace_file(path, *compiled));
    invocation.console.out << "wrote " << printable(project.shown_path(path)) << '\n';
    return Status::passed;
}

} // namespace

Command text_compile_command() {
    return {"text compile",
            "",
            "Write the catalogs as one file that a game shows without ICU.",
            {{"output", "FILE", "where to write it"},
             {"locale", "LOCALE", "only what a player with this locale needs"}},
            {{"text compile --output story.text", "every locale, without fuzzy entries"}},
            run_text_compile};
}

} // namespace plotproof::tools
