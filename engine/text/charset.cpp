#include "engine/text/charset.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstdint>

namespace plotproof::text {

using Cause = ReadError::Cause;

Result<std::string, ReadError> to_utf8(std::string bytes, const std::string& declared) {
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<std::int32_t>(bytes.size());
    const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
    // "charset" is what a template has before anyone fills it in, and ASCII is part of UTF-8.
    const std::string name =
        marked != nullptr                                                          ? marked
        : declared.empty() || declared == "charset" || declared.ends_with("ascii") ? "UTF-8"
                                                                                   : declared;
    const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
    if (U_FAILURE(status) != 0) {
        return ReadError{Cause::bad_utf8,
                         concat("the header declares the unknown charset '", name, "'"), 1};
    }
    if (ucnv_getType(converter.getAlias()) != UCNV_UTF8 || !is_utf8(bytes)) {
        ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr,
                            nullptr, &status);
        std::u16string units(2 * bytes.size(), u'\0');
        char16_t* end = units.data();
        const char* source = bytes.data();
        ucnv_toUnicode(converter.getAlias(), &end, end + units.size(), &source, source + size,
                       nullptr, 1, &status);
        if (U_FAILURE(status) != 0) {
            return ReadError{
                Cause::bad_utf8,
                concat("this line is not valid ", name,
                       "; save the file as UTF-8, or declare its charset in the header"),
                static_cast<std::size_t>(std::count(units.data(), end, u'\n')) + 1};
        }
        bytes.clear();
        icu::UnicodeString(0, units.data(), static_cast<std::int32_t>(end - units.data()))
            .toUTF8String(bytes);
    }
    if (auto flaw = flaw_in_lines(bytes)) {
        return *flaw;
    }
    return bytes;
}

} // namespace plotproof::text
