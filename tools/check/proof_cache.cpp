#include "tools/check/proof_cache.hpp"

#include "engine/support/files.hpp"

namespace plotproof::tools {

std::optional<std::string> read_proof_cache(const Settings& settings, const Log& log) {
    if (!settings.has_file || !settings.proof_cache) {
        return std::nullopt;
    }
    auto text = read_file((settings.root / *settings.proof_cache).string());
    // Any other file that the setting names must not be replaced.
    if (text && !text->empty() && text->find(proof::evidence_mark) == std::string::npos &&
        settings.proof_cache != usual_proof_cache) {
        log.warn("the proof is not cached: " + *settings.proof_cache +
                 " is no proof cache; delete it, or set proof-cache to another file");
        return std::nullopt;
    }
    return text ? std::move(*text) : "";
}

void write_proof_cache(const Settings& settings, std::string_view evidence, const Log& log) {
    const std::filesystem::path file = settings.root / settings.proof_cache.value_or("");
    std::error_code unknown;
    const bool is_new_folder = create_directories(file.parent_path(), unknown);
    auto written = replace_file(file.string(), evidence);
    if (written && is_new_folder && settings.proof_cache == usual_proof_cache) {
        written = replace_file((file.parent_path() / ".gitignore").string(), "*\n");
    }
    if (!written) {
        log.warn("the proof is not cached: " + written.error());
    }
}

} // namespace plotproof::tools
