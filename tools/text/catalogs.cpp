#include "tools/text/catalogs.hpp"

#include "engine/support/strings.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"
#include "validation/common/parallel.hpp"

#include <algorithm>

namespace plotproof::tools {

Catalogs::Catalogs(const Project& project)
    : project_(project),
      path_((project.settings().root / project.settings().text.value_or("")).string()) {
    if (!project.settings().text) {
        throw Failure("there is no folder for text; add `text = FOLDER` to plotproof.ini");
    }
    folder_.source_locale = locale_named(project.settings().source_locale);
    for (const text::CatalogFile& file : project.or_fail_on_file(text::find_catalogs(path_))) {
        folder_.files.push_back({file, project.shown_path(file.path)});
    }
}

std::vector<std::string> Catalogs::locales() const {
    std::vector<std::string> names = {source_locale()};
    for (const text::CatalogFile& file : folder_.files) {
        if (file.locale != source_locale()) {
            names.push_back(file.locale);
        }
    }
    return names;
}

std::string Catalogs::path_of(const std::string& locale) const {
    const auto file =
        std::ranges::find(folder_.files, locale, &validation::TextFolder::File::locale);
    return file != folder_.files.end() ? file->path : concat(path_, '/', locale, ".po");
}

text::Catalog Catalogs::load(const std::string& locale) const {
    const std::string path = path_of(locale);
    return std::filesystem::exists(path)
               ? project_.or_fail_on_file(text::Catalog::load({locale, path}))
               : text::Catalog(locale, {});
}

TextFingerprints Catalogs::fingerprints() const {
    const std::vector<std::string> names = locales();
    std::vector<Fingerprint> sums(names.size());
    TextFingerprints whole{source_locale(), {}, {}};
    validation::in_parallel(names.size(), [&](std::size_t index) {
        const bool is_source = index == 0;
        const text::Catalog catalog = load(names[index]);
        std::vector<std::string_view> keys(catalog.entries().size());
        std::ranges::transform(catalog.entries(), keys.begin(), &text::PoEntry::key);
        std::vector<TextFingerprints::Line> lines;
        for (const std::uint32_t position : bytewise_order(keys)) {
            const std::string_view shown = catalog.shown(keys[position], is_source);
            if (!shown.empty() && (lines.empty() || lines.back().key != keys[position])) {
                lines.push_back({std::string(keys[position]),
                                 std::string(Fingerprint::of(shown).hex()),
                                 is_source ? text::count_words(shown) : 0});
            }
        }
        sums[index] = fingerprint_of(lines);
        if (is_source) {
            whole.lines = std::move(lines);
        }
    });
    for (std::size_t index = 0; index < names.size(); ++index) {
        whole.locales.emplace(names[index], sums[index].hex());
    }
    return whole;
}

std::optional<TextFingerprints> text_fingerprints(const Project& project) {
    return project.settings().text ? std::optional(Catalogs(project).fingerprints()) : std::nullopt;
}

std::string locale_named(const std::string& given) {
    const auto locale = text::canonical_locale(given);
    if (!locale) {
        throw Failure(concat("'", given, "' is no locale; write one like de or pt_BR"));
    }
    return *locale;
}

} // namespace plotproof::tools
