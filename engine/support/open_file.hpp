#pragma once

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace plotproof {

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

inline std::error_code last_error() { return {errno, std::generic_category()}; }

} // namespace plotproof
