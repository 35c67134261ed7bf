#include "tools/check/unlisted_modules.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/sources/module_outline.hpp"
#include "validation/common/parallel.hpp"

#include <algorithm>
#include <set>

namespace plotproof::tools {
namespace {

namespace fs = std::filesystem;
using Definition = ModuleOutline::Definition;
using Definitions = std::set<const Definition*>;
using Outlines = std::map<fs::path, ModuleOutline>;

fs::path file_of(Project& project, const model::Named& named) {
    return (project.settings().root / project.sources().locate(named.place.file))
        .lexically_normal();
}

bool is_cpp_file(const fs::directory_entry& entry) {
    constexpr std::string_view extensions[] = {".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh",
                                               ".hxx", ".h",  ".inc", ".inl", ".ipp"};
    std::error_code unknown;
    return std::ranges::count(extensions, ascii_lowercase(entry.path().extension().string())) > 0 &&
           !entry.path().filename().string().starts_with('.') && entry.is_regular_file(unknown);
}

std::set<fs::path> compiled_files(Project& project) {
    std::set<fs::path> compiled = {file_of(project, project.model().story)};
    for (const model::Named& module : project.model().modules) {
        compiled.insert(file_of(project, module));
    }
    return compiled;
}

Outlines outline_files_beside(const std::set<fs::path>& compiled) {
    std::set<fs::path> folders;
    Outlines outlines;
    for (const fs::path& file : compiled) {
        if (std::error_code unknown;
            fs::is_regular_file(file, unknown) && folders.insert(file.parent_path()).second) {
            for (const auto& entry : fs::directory_iterator(file.parent_path(), unknown)) {
                if (is_cpp_file(entry)) {
                    outlines.try_emplace(entry.path());
                }
            }
        }
    }
    std::vector<Outlines::value_type*> work;
    for (auto& each : outlines) {
        work.push_back(&each);
    }
    validation::in_parallel(work.size(), [&](std::size_t i) {
        // What cannot be read was not compiled either.
        if (const auto text = read_file(work[i]->first.string())) {
            work[i]->second = outline_modules(without_bom(*text));
        }
    });
    return outlines;
}

Definitions listed_by_this_story(Project& project, const Outlines& outlines) {
    Definitions listed;
    for (const model::Named& module : project.model().modules) {
        const auto file = outlines.find(file_of(project, module));
        if (file == outlines.end()) {
            continue;
        }
        const Definition* found = nullptr;
        for (const Definition& each : file->second.definitions) {
            const bool is_there =
                each.first_line <= module.place.line && module.place.line <= each.last_line;
            // The ID counts for more, as lines may have moved since the gate was built.
            if (each.id == module.id ? is_there || found == nullptr
                                     : each.id.empty() && is_there && found == nullptr) {
                found = &each;
            }
        }
        listed.insert(found);
    }
    return listed;
}

/// Those that a file lists more often than this story accounts for.
Definitions listed_by_others(const Outlines& outlines, const Definitions& ours) {
    std::map<std::string_view, std::map<const ModuleOutline*, Definitions>> by_name;
    for (const auto& [path, outline] : outlines) {
        for (const Definition& definition : outline.definitions) {
            by_name[definition.name][&outline].insert(&definition);
        }
    }
    Definitions listed;
    for (const auto& [path, outline] : outlines) {
        for (const auto& [name, times] : outline.listings) {
            const auto& files = by_name[name];
            Definitions meant;
            for (const auto& [file, definitions] : files) {
                // A file that has a module of that name means its own.
                if (file == &outline || !files.contains(&outline)) {
                    meant.insert(definitions.begin(), definitions.end());
                }
            }
            const auto is_ours = [&](const Definition* each) { return ours.contains(each); };
            if (times > static_cast<std::size_t>(std::ranges::count_if(meant, is_ours))) {
                listed.merge(meant);
            }
        }
    }
    return listed;
}

} // namespace

std::optional<std::vector<validation::UnlistedModule>> find_unlisted_modules(Project& project) {
    const std::set<fs::path> compiled = compiled_files(project);
    const Outlines outlines = outline_files_beside(compiled);
    if (outlines.empty()) {
        return std::nullopt;
    }
    const Definitions ours = listed_by_this_story(project, outlines);
    const Definitions others = listed_by_others(outlines, ours);
    std::vector<validation::UnlistedModule> unlisted;
    for (const auto& [path, outline] : outlines) {
        // A whole gate, with a story of its own, is no part of this one.
        if (outline.runs_gate && !outline.listings.empty() && !compiled.contains(path)) {
            continue;
        }
        for (const Definition& each : outline.definitions) {
            if (!ours.contains(&each) && !others.contains(&each)) {
                unlisted.push_back({each.name, each.id.empty() ? each.name : each.id, path.string(),
                                    each.first_line});
            }
        }
    }
    return unlisted;
}

} // namespace plotproof::tools
