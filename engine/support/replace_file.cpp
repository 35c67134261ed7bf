#include "engine/support/files.hpp"
#include "engine/support/numbers.hpp"
#include "engine/support/open_file.hpp"
#include "engine/support/strings.hpp"

#include <filesystem>

#if __has_include(<unistd.h>) && __has_include(<sys/file.h>)
#define PLOTPROOF_POSIX
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace plotproof {
namespace {

namespace fs = std::filesystem;

#ifdef PLOTPROOF_POSIX

bool is_file_at(int descriptor, const std::string& path) {
    struct stat opened = {};
    struct stat named = {};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
           S_ISREG(named.st_mode) && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// Locks a new temporary file until it is closed. False if it was cleared away before that.
bool claim(std::FILE* file, const std::string& path) {
    // Where there are no locks, nothing is cleared away either.
    return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 ? is_file_at(fileno(file), path)
                                                       : errno != EWOULDBLOCK;
}

/// A lock ends with its process, so a temporary file without one has no writer.
void remove_if_abandoned(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor >= 0) {
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_file_at(descriptor, path)) {
            unlink(path.c_str());
        }
        close(descriptor);
    }
}

std::error_code flush_to_disk(OpenFile& file) {
    return fsync(fileno(file.get())) == 0 ? std::error_code() : last_error();
}

/// Makes a rename survive a power cut. Not every folder can be opened, or synced.
std::error_code sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return {};
    }
    const bool has_failed =
        fsync(descriptor) != 0 && (errno == EIO || errno == ENOSPC || errno == EDQUOT);
    const std::error_code error = has_failed ? last_error() : std::error_code();
    close(descriptor);
    return error;
}

/// Opened again by name, a stream would have a position of its own, and writes would overlap.
OpenFile open_stream(const fs::path& path) {
    std::error_code unknown;
    const auto number = parse_whole<int>(path.filename().string());
    if (!number || !fs::equivalent(path.parent_path(), "/dev/fd", unknown)) {
        return OpenFile(std::fopen(path.c_str(), "ab"));
    }
    static_cast<void>(std::fflush(stdout));
    const int copy = dup(*number);
    OpenFile file(copy >= 0 ? fdopen(copy, "wb") : nullptr);
    if (!file && copy >= 0) {
        close(copy);
        errno = EBADF;
    }
    return file;
}

#else

bool claim(std::FILE*, const std::string&) { return true; }
void remove_if_abandoned(const std::string&) {}
/// Here an open file cannot be renamed.
std::error_code flush_to_disk(OpenFile& file) {
    return std::fclose(file.release()) == 0 ? std::error_code() : last_error();
}
std::error_code sync_folder(const fs::path&) { return {}; }
OpenFile open_stream(const fs::path& path) {
    return OpenFile(std::fopen(path.string().c_str(), "ab"));
}

#endif

/// Such as /dev/fd/1, which /dev/stdout leads to: a stream, even when a file is behind it.
bool names_descriptor(const fs::path& path) {
    const fs::path folder = path.parent_path();
    return folder == "/dev/fd" ||
           (folder.filename() == "fd" && folder.generic_string().starts_with("/proc/"));
}

/// Follows links, also to a file that does not exist yet, but not through a descriptor.
fs::path behind_links(const std::string& given, std::error_code& error) {
    constexpr int most_links = 40;
    fs::path path = fs::absolute(given, error);
    for (int links = 0; !error; ++links) {
        path = fs::weakly_canonical(path.parent_path(), error) / path.filename();
        if (std::error_code absent;
            error || names_descriptor(path) || !fs::is_symlink(path, absent)) {
            break;
        }
        path = path.parent_path() / fs::read_symlink(path, error);
        if (links == most_links) {
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
        }
    }
    return path;
}

std::error_code write_all(std::FILE* file, std::string_view content) {
    const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size();
    return written && std::fflush(file) == 0 ? std::error_code() : last_error();
}

std::error_code write_then_rename(const fs::path& target, fs::file_status status,
                                  std::string_view content) {
    // A writer takes the first free name, so these few are tried instead of listing the folder.
    constexpr unsigned usual_names = 16;
    const auto name = [&](unsigned number) { return concat(target.string(), ".tmp", number); };
    for (unsigned number = 0; number < usual_names; ++number) {
        remove_if_abandoned(name(number));
    }
    std::string temporary;
    OpenFile file;
    for (unsigned number = 0; !file || !claim(file.get(), temporary); ++number) {
        temporary = name(number);
        file.reset();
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
    error = error ? error : flush_to_disk(file);
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        static_cast<void>(std::remove(temporary.c_str()));
        return error;
    }
    return sync_folder(target.parent_path());
}

std::error_code write_to(const std::string& path, std::string_view content) {
    std::error_code error;
    const fs::path target = behind_links(path, error);
    if (error) {
        return error;
    }
    const fs::file_status status = fs::status(target, error);
    if (names_descriptor(target) || (fs::exists(status) && !fs::is_regular_file(status))) {
        // A stream, a pipe or a device is written to; renaming would put a file in its place.
        const OpenFile file = open_stream(target);
        return file ? write_all(file.get(), content) : last_error();
    }
    return write_then_rename(target, status, content);
}

} // namespace

Result<void, std::string> replace_file(const std::string& path, std::string_view content) {
    if (const std::error_code error = write_to(path, content)) {
        return concat(path, ": cannot be written: ", error.message());
    }
    return {};
}

} // namespace plotproof
