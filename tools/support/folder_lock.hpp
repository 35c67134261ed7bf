#pragma once

#include <filesystem>

namespace plotproof::tools {

/// Keeps other Plotproof processes that lock the folder waiting, for as long as it lives. It leaves
/// no file behind, and ends with its process.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_;
};

} // namespace plotproof::tools
