#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/segments.hpp"
#include "engine/text/tags.hpp"
#include "tools/commands/commands.hpp"
#include "tools/support/terminal.hpp"
#include "tools/text/catalogs.hpp"

#include <algorithm>
#include <ostream>

namespace plotproof::tools {
namespace {

constexpr std::string_view pseudo_locale = "en_XA";

/// Accented, a third longer, and in brackets, which shows text that is untranslated or cut off.
std::string pseudo_translation(std::string_view message) {
    static constexpr std::string_view plain = "aceinouyACEINOUY";
    static constexpr std::string_view accented = "áçéíñöüýÁÇÉÍÑÖÜÝ";
    const std::vector<text::Tag> tags = text::tags_in(message);
    auto tag = tags.begin();
    std::string out = "⟦";
    std::size_t usual_bytes = 0;
    for (const text::Segment& segment : text::segments_of(message)) {
        for (const char& c : segment.text) {
            while (tag != tags.end() && &c >= tag->whole.data() + tag->whole.size()) {
                ++tag;
            }
            const bool is_prose = segment.role == text::Segment::Role::prose &&
                                  (tag == tags.end() || &c < tag->whole.data());
            const std::size_t letter = is_prose ? plain.find(c) : std::string_view::npos;
            out += letter != std::string_view::npos ? accented.substr(2 * letter, 2)
                                                    : std::string_view(&c, 1);
            usual_bytes += is_prose && segment.is_usual ? 1U : 0U;
        }
    }
    return concat(out, ' ', std::string(usual_bytes / 3, '~'), "⟧");
}

Status run_text_export(const Invocation& invocation) {
    if (!invocation.has("output")) {
        throw Failure("text export needs --output DIR");
    }
    Project project(invocation);
    const Catalogs catalogs(project);
    const std::filesystem::path folder = project.output_path(invocation.value("output"));
    create_directories(folder);
    if (std::error_code unknown; equivalent(
            folder, std::filesystem::path(catalogs.path_of(catalogs.source_locale())).parent_path(),
            unknown)) {
        throw Failure(
            "exporting into the text folder would overwrite the catalogs; choose another --output");
    }
    const auto write = [&](std::string_view locale, const text::Catalog& catalog) {
        const std::string header = text::po_header(project.model().story.id, locale);
        std::string out;
        text::append_entry(out, {.text = header});
        for (const text::PoEntry* entry : catalog.entries()) {
            const std::string_view shown =
                catalog.shown(entry->key(), catalog.locale() == catalogs.source_locale());
            if (!shown.empty() && catalog.find(entry->key()) == entry) {
                const std::string text =
                    locale == catalog.locale() ? std::string(shown) : pseudo_translation(shown);
                text::append_entry(out, {.id = entry->key(), .text = text});
            }
        }
        const std::string path = (folder / concat(locale, ".po")).string();
        or_fail(replace_file(path, out));
        invocation.console.out << "wrote " << printable(project.shown_path(path)) << '\n';
    };
    const std::vector<std::string> locales = catalogs.locales();
    for (const std::string& locale : locales) {
        write(locale, catalogs.load(locale));
    }
    if (std::ranges::find(locales, pseudo_locale) == locales.end()) {
        write(pseudo_locale, catalogs.load(locales.front()));
    }
    return Status::passed;
}

} // namespace

Command text_export_command() {
    return {"text export",
            "",
            "Write catalogs with the key as msgid, and a pseudo-locale.",
            {{"output", "DIR", "where to write LOCALE.po"}},
            {{"text export --output keyed", "the key as msgid, without fuzzy entries"}},
            run_text_export};
}

} // namespace plotproof::tools
