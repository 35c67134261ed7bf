#include "engine/support/files.hpp"

#include "engine/support/reserve.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace plotproof {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_all(std::FILE* file, std::string_view content) {
    const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
    return written && std::fflush(file) == 0 ? std::error_code() : last_error();
}

std::error_code flush_to_disk([[maybe_unused]] std::FILE* file) {
#if __has_include(<unistd.h>)
    if (fsync(fileno(file)) != 0) {
        return last_error();
    }
#endif
    return {};
}

std::error_code write_then_rename(const fs::path& target, fs::file_status status,
                                  std::string_view content) {
    std::string temporary;
    File file;
    for (unsigned attempt = 0; !file; ++attempt) {
        temporary = concat(target.string(), ".tmp", attempt);
        file.reset(std::fopen(temporary.c_str(), "wbx"));
        if (!file && errno != EEXIST) {
            return last_error();
        }
    }
    std::error_code error;
    if (fs::exists(status)) {
        fs::permissions(temporary, status.permissions(), error);
    }
    error = error ? error : write_all(file.get(), content);
    error = error ? error : flush_to_disk(file.get());
    file.reset();
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        static_cast<void>(std::remove(temporary.c_str()));
    }
    return error;
}

} // namespace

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
    const File file(std::fopen(path.c_str(), "rb"));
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

Result<void, std::string> replace_file(const std::string& path, std::string_view content) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        // A pipe or a device is written to; renaming would put a file in its place.
        const File file(std::fopen(path.c_str(), "wb"));
        error = file ? write_all(file.get(), content) : last_error();
    } else {
        const fs::path behind_links = fs::weakly_canonical(path, error);
        error = error ? error : write_then_rename(behind_links, status, content);
    }
    if (error) {
        return concat(path, ": cannot be written: ", error.message());
    }
    return {};
}

} // namespace plotproof
