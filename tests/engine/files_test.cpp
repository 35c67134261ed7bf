#include "engine/support/files.hpp"
#include "engine/support/open_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

#include <sys/file.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <thread>

namespace plotproof::tests {
namespace {

namespace fs = std::filesystem;
using Cause = ReadError::Cause;

std::ptrdiff_t count_files(const Workspace& space) {
    return std::distance(fs::directory_iterator(space.path(".")), {});
}

TEST_CASE("replacing a file keeps its permissions and links, and leaves nothing behind") {
    const Workspace space;
    space.write("real", "old");
    fs::permissions(space.path("real"), fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real", space.path("link"));
    REQUIRE(replace_file(space.path("link"), "new"));
    CHECK(space.read("real") == "new");
    CHECK(fs::is_symlink(space.path("link")));
    CHECK(fs::status(space.path("real")).permissions() ==
          (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(count_files(space) == 3);
    CHECK_THAT(replace_file(space.path("no/such"), "").error(), contains("cannot be written"));
    CHECK(read_file(space.path("real"), 2).error().cause == Cause::too_large);
    CHECK(read_file(space.path(".")).error().cause == Cause::unreadable);
}

TEST_CASE("a link to no file is written through, and a loop of links is refused") {
    const Workspace space;
    fs::create_symlink("later", space.path("link"));
    REQUIRE(replace_file(space.path("link"), "new"));
    CHECK(space.read("later") == "new");
    CHECK(fs::is_symlink(space.path("link")));
    fs::create_symlink("loop", space.path("loop"));
    CHECK_THAT(replace_file(space.path("loop"), "").error(), contains("symbolic links"));
    CHECK_THAT(replace_file(space.path("."), "").error(), contains("directory"));
}

TEST_CASE("a stream with a file behind it is written to where it stands") {
    const Workspace space;
    const OpenFile log(std::fopen(space.path("log").c_str(), GENERATE("a", "w")));
    const int descriptor = fileno(log.get());
    // As /dev/stdout is.
    fs::create_symlink("/dev/fd/" + std::to_string(descriptor), space.path("stream"));
    REQUIRE(write(descriptor, "1", 1) == 1);
    REQUIRE(replace_file(space.path("stream"), "2"));
    REQUIRE(write(descriptor, "3", 1) == 1);
    CHECK(space.read("log") == "123");
}

TEST_CASE("a killed write leaves the old file, and the next write clears its temporary away") {
    const Workspace space;
    space.write("save", "old");
    if (const pid_t child = fork(); child == 0) {
        const rlimit few_bytes = {2, 2};
        setrlimit(RLIMIT_FSIZE, &few_bytes);
        static_cast<void>(std::signal(SIGXFSZ, [](int) { _exit(0); }));
        _exit(replace_file(space.path("save"), "too long") ? 1 : 2);
    } else {
        REQUIRE(waitpid(child, nullptr, 0) == child);
    }
    CHECK(space.read("save") == "old");
    REQUIRE(count_files(space) == 3);
    space.write("save.tmp2", "of a writer that ran beside two others");
    REQUIRE(replace_file(space.path("save"), "new"));
    CHECK(count_files(space) == 2);
}

TEST_CASE("the temporary file of a writer at work is left alone") {
    const Workspace space;
    space.write("save.tmp0", "half");
    const OpenFile held(std::fopen(space.path("save.tmp0").c_str(), "r"));
    REQUIRE(flock(fileno(held.get()), LOCK_EX) == 0);
    REQUIRE(replace_file(space.path("save"), "new"));
    CHECK(space.read("save.tmp0") == "half");
    CHECK(space.read("save") == "new");
}

TEST_CASE("writers of one file at the same time all succeed, and none shows a part") {
    const Workspace space;
    constexpr std::size_t size = 10000;
    std::atomic<int> faults = 0;
    const auto keep_writing = [&](char letter) {
        for (int round = 0; round < 100; ++round) {
            const bool is_written =
                static_cast<bool>(replace_file(space.path("save"), std::string(size, letter)));
            const auto text = read_file(space.path("save"));
            faults += is_written && text && *text == std::string(size, (*text)[0]) ? 0 : 1;
        }
    };
    {
        const std::jthread a(keep_writing, 'a');
        const std::jthread b(keep_writing, 'b');
        keep_writing('c');
    }
    CHECK(faults == 0);
    CHECK(count_files(space) == 2);
}

} // namespace
} // namespace plotproof::tests
