#include "engine/support/files.hpp"

#include "engine/support/open_file.hpp"
#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>
#include <filesystem>

namespace plotproof {

namespace fs = std::filesystem;

std::optional<ReadError> flaw_in_lines(std::string_view text) {
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
        return ReadError{
            ReadError::Cause::bad_utf8, "holds a NUL byte; if the file is UTF-16, save it as UTF-8",
            static_cast<std::size_t>(std::count(text.data(), text.data() + nul, '\n')) + 1};
    }
    if (text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos) {
        return ReadError{ReadError::Cause::malformed,
                         "its lines end in CR alone; save it with LF or CRLF", 1};
    }
    return std::nullopt;
}

Result<std::string, ReadError> read_file(const std::string& path, std::size_t limit) {
    const auto unreadable = [&] {
        return ReadError{ReadError::Cause::unreadable,
                         concat("cannot be read: ", last_error().message()), 0, path};
    };
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        return unreadable();
    }
    std::error_code no_size; // A pipe has none.
    const std::uintmax_t size = fs::file_size(path, no_size);
    constexpr std::size_t block = 65536;
    std::string text;
    while (text.size() <= limit && (no_size || size <= limit)) {
        const std::size_t had = text.size();
        const std::size_t wanted =
            had == 0 && !no_size ? static_cast<std::size_t>(size) + 16 : block;
        if (had == 0) {
            reserve_large(text, wanted);
        }
        text.resize(had + wanted);
        text.resize(had + std::fread(text.data() + had, 1, wanted, file.get()));
        if (std::ferror(file.get()) != 0) {
            return unreadable();
        }
        if (std::feof(file.get()) != 0 && text.size() <= limit) {
            return text;
        }
    }
    return ReadError{ReadError::Cause::too_large,
                     concat("is larger than the limit of ", limit >> 20U, " MiB"), 0, path};
}

} // namespace plotproof
