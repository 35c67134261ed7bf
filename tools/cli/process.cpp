#include "tools/cli/dispatch.hpp"

#include <cstdlib>
#include <iostream>

#include <unistd.h>

namespace plotproof {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool is_terminal(int descriptor) {
    return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

std::filesystem::path program_path(const std::filesystem::path& folder,
                                   const std::filesystem::path& name) {
    // A bare name was found on the PATH, and does not say where.
    std::error_code unknown;
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe", unknown);
    return name.has_parent_path() || unknown ? folder / name : own;
}

/// With no heap at all, there is no room even for the exception that would say so.
bool has_heap() {
    void* volatile block = std::malloc(std::size_t{1} << 16U);
    const bool is_given = block != nullptr;
    std::free(block);
    return is_given;
}

} // namespace

int tools::run_process(const std::function<Program()>& make_program, int argc, char** argv) {
    if (!has_heap()) {
        std::cerr << "plotproof: error: out of memory\n";
        return static_cast<int>(Status::broken);
    }
    std::error_code unknown;
    const std::filesystem::path folder = std::filesystem::current_path(unknown);
    Console console{std::cin, std::cout, std::cerr, folder,
                    argc > 0 ? program_path(folder, argv[0]) : ""};
    console.has_colour = is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty();
    console.is_interactive = isatty(STDIN_FILENO) != 0;
    console.shows_progress = is_terminal(STDERR_FILENO);
    return static_cast<int>(
        dispatch(make_program(), {argv + std::min(argc, 1), argv + argc}, console));
}

} // namespace plotproof
