#include "tools/support/subprocess.hpp"

#include "engine/support/strings.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <system_error>

extern "C" char** environ;

namespace plotproof::tools {

Result<std::string, ProgramFailure> output_of(std::vector<std::string> command,
                                              std::string_view input) {
    const auto failure = [&](int error) {
        return ProgramFailure{
            concat(command.front(), " cannot be run: ", std::generic_category().message(error))};
    };
    // Files, as two pipes could each wait for the other.
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const File in(std::tmpfile(), std::fclose);
    const File out(std::tmpfile(), std::fclose);
    if (!in || !out || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() ||
        std::fseek(in.get(), 0, SEEK_SET) != 0) {
        return failure(errno);
    }
    std::vector<char*> words(command.size() + 1);
    for (std::size_t index = 0; index < command.size(); ++index) {
        words[index] = command[index].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child) {
        return failure(error != 0 ? error : errno);
    }
    if (status != 0) {
        return ProgramFailure{command.front() + " failed"};
    }
    const off_t size = lseek(fileno(out.get()), 0, SEEK_END);
    std::string output(static_cast<std::size_t>(std::max<off_t>(size, 0)), '\0');
    if (pread(fileno(out.get()), output.data(), output.size(), 0) != size) {
        return failure(errno);
    }
    return output;
}

} // namespace plotproof::tools
