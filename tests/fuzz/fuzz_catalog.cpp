#include "engine/text/message.hpp"
#include "engine/text/po.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace plotproof;
    const auto file = text::read_po({data, size});
    // Whatever is accepted must survive being written and read again. The mark says it is UTF-8.
    for (const text::PoEntry& entry : file ? file->entries : std::vector<text::PoEntry>()) {
        std::string written;
        text::append_entry(written, entry);
        const text::PoFile again = *text::read_po("\xEF\xBB\xBF" + written);
        if (again.entries.empty() || again.entries.front().text != entry.text ||
            again.entries.front().key() != entry.key()) {
            std::abort();
        }
        static_cast<void>(text::parse_message(entry.text));
        text::count_words(entry.text);
    }
    return 0;
}
