#include "engine/text/catalog.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

/// Each entry as "KEY=TEXT".
Strings entries_of(const std::string& bytes) {
    auto file = text::read_po(bytes);
    INFO((file ? "" : file.error().message));
    REQUIRE(file);
    const text::Catalog catalog("de", std::move(*file));
    Strings entries;
    for (const text::PoEntry* entry : catalog.entries()) {
        entries.push_back(std::string(entry->key()) + "=" + std::string(entry->text));
    }
    return entries;
}

std::string header(const std::string& charset) {
    return "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=" + charset + "\\n\"\n\n";
}

TEST_CASE("a catalog reads alike however it was saved") {
    static const std::string clean =
        header("UTF-8") + "msgctxt \"a\"\nmsgid \"Hi\"\nmsgstr \"Grüß dich\"\n";
    const std::string bytes =
        GENERATE(as<std::string>(), clean, windows_style(clean), clean.substr(0, clean.size() - 1),
                 clean.substr(clean.find("msgctxt")), replaced(clean, "UTF-8", "utf-8"),
                 replaced(clean, "\"Grüß dich\"", "\"\"\n\"Grüß \"\n  \"dich\"  "),
                 replaced(clean, "msgctxt", "\n\n# note\n#. who\n#: a.cpp:1\n#, no-wrap\nmsgctxt"),
                 clean + "\n#~ msgctxt \"old\"\n#~ msgid \"x\"\n#~ msgstr \"y\"\n",
                 replaced(clean, "msgctxt \"a\"\nmsgid \"Hi\"", "msgid \"a\""),
                 replaced(replaced(clean, "UTF-8", "ISO-8859-1"), "üß", "\xFC\xDF"),
                 replaced(clean, "üß", "\\303\\274\\xC3\\x9F"));
    CAPTURE(bytes);
    CHECK(entries_of(bytes) == Strings{"a=Grüß dich"});
}

TEST_CASE("a Shift_JIS character may end in the byte of a backslash") {
    CHECK(entries_of(header("Shift_JIS") + "msgid \"a\"\nmsgstr \"\x95\x5C\"\n") ==
          Strings{"a=表"});
}

TEST_CASE("a broken catalog gives its line") {
    const auto [rest, line] = GENERATE(table<std::string, unsigned>({
        {"msgid \"a\"\nmsgstr \"open\n", 5},
        {"msgid \"a\"\nmsgstr \"say \"hi\"\"\n", 5},
        {"msgid \"a\"\nmsgstr \"\\q\"\n", 5},
        {"msgid \"a\"\nmsgstr \"\xFC\"\n", 5},
        {"msgstr \"b\"\n", 4},
        {"<<<<<<< ours\nmsgid \"a\"\nmsgstr \"b\"\n", 4},
    }));
    CAPTURE(rest);
    const auto file = text::read_po(header("UTF-8") + rest);
    REQUIRE_FALSE(file);
    CHECK(file.error().line == line);
    CHECK_FALSE(file.error().message.empty());
}

TEST_CASE("lines that end in CR alone are refused, not read as one comment") {
    CHECK_FALSE(text::read_po("# note\rmsgid \"a\"\rmsgstr \"b\"\r"));
}

TEST_CASE("any text survives being written and read") {
    const std::string text = "a \"b\" \\ \n\t\r\x1B # msgid ü";
    std::string out;
    text::append_entry(out, {.id = "k", .text = text});
    CHECK(entries_of(out) == Strings{"k=" + text});
}

} // namespace
} // namespace plotproof::tests
