#include "fingerprints/manifest.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace plotproof;
    const auto manifest = read_manifest({data, size});
    // Whatever is accepted must survive being written and read again.
    if (manifest && read_manifest(write_manifest(manifest->model(), manifest->text))->fingerprint !=
                        manifest->fingerprint) {
        std::abort();
    }
    return 0;
}
