#pragma once

#include <plotproof/defect.hpp>

#include <filesystem>
#include <map>
#include <optional>

namespace plotproof::tools {

/// Where a file is that the compiler was given for this program, if it can still be found.
std::optional<std::filesystem::path> find_source(const std::filesystem::path& program,
                                                 const std::filesystem::path& compiler_path);

/// The project's source files, under the names that findings print.
class Sources {
public:
    Sources(std::filesystem::path root, const std::filesystem::path& program,
            const std::filesystem::path& working_folder);

    /// The path from the root, for a file as the compiler was given it. A relative name starts at
    /// the folder where the compiler ran, which is looked for around the program itself.
    const char* locate(const char* compiler_path);
    /// The text at a located place; empty if the file is not at hand.
    std::string_view line(SourcePlace place);
    /// The whole of a located file, or nothing.
    std::string_view text(const char* file);

private:
    struct File {
        std::string text;
        std::vector<std::string_view> lines;
    };

    std::filesystem::path search(const std::filesystem::path& compiler_path) const;

    std::filesystem::path root_;
    std::vector<std::filesystem::path> build_folders_;
    std::map<std::string, std::string, std::less<>> located_;
    std::map<std::string, File, std::less<>> files_;
};

} // namespace plotproof::tools
