#include "engine/text/catalog.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/locale.hpp"

#include <algorithm>
#include <filesystem>

namespace plotproof::text {

namespace fs = std::filesystem;

Result<std::vector<CatalogFile>, ReadError> find_catalogs(const std::string& folder) {
    std::vector<CatalogFile> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().stem().string();
        if (ascii_lowercase(entry->path().extension().string()) == ".po" &&
            !name.starts_with('.')) {
            files.push_back({canonical_locale(name).value_or(""), entry->path().string()});
        }
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        return ReadError{ReadError::Cause::unreadable, concat("cannot be read: ", error.message()),
                         0, folder};
    }
    std::ranges::sort(files, {},
                      [](const CatalogFile& file) { return std::tie(file.locale, file.path); });
    if (!files.empty() && files.front().locale.empty()) {
        return ReadError{ReadError::Cause::malformed,
                         "is not named after a locale, as de.po or pt_BR.po is; qaa to qtz serve "
                         "for invented languages",
                         0, files.front().path};
    }
    if (const auto twin = std::ranges::adjacent_find(files, {}, &CatalogFile::locale);
        twin != files.end()) {
        return ReadError{ReadError::Cause::inconsistent,
                         concat("is for the same locale as ",
                                fs::path(twin[1].path).filename().string(), "; keep one"),
                         0, twin->path};
    }
    return files;
}

Catalog::Catalog(std::string locale, PoFile file)
    : locale_(std::move(locale)), file_(std::move(file)) {
    std::vector<std::string_view> keys;
    for (const PoEntry& entry : file_.entries) {
        if (!entry.is_header() && !entry.is_obsolete) {
            entries_.push_back(&entry);
            keys.push_back(entry.key());
        }
    }
    index_ = NameIndex(std::move(keys));
}

Result<Catalog, ReadError> Catalog::load(const CatalogFile& file) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20U;
    auto read = parse_file(file.path, read_po, most_bytes);
    if (!read) {
        return read.error();
    }
    return Catalog(file.locale, std::move(*read));
}

const PoEntry* Catalog::find(std::string_view key) const {
    const std::uint32_t position = index_.find(key);
    return position != NameIndex::absent ? entries_[position] : nullptr;
}

std::string_view Catalog::shown(std::string_view key, bool is_source) const {
    const PoEntry* entry = find(key);
    return entry != nullptr && (is_source || !entry->is_fuzzy) ? entry->text : "";
}

} // namespace plotproof::text
