#include "engine/adapters/godot/variant.hpp"

namespace plotproof::godot {

Variant Variant::wrap(Type type, const void* bare) {
    Variant variant;
    (type == Type::any ? api.variant_new_copy : api.wrap[static_cast<int>(type)])(&variant, bare);
    return variant;
}

Variant Variant::text(std::string_view value) {
    const String string(value);
    return wrap(Type::string, &string);
}

Variant Variant::empty(Type type) {
    Variant variant;
    CallError error;
    api.variant_construct(type, &variant, nullptr, 0, &error);
    return variant;
}

Variant Variant::singleton(std::string_view name) {
    const Name own(name);
    const void* object = api.global_get_singleton(&own);
    return wrap(Type::object, static_cast<const void*>(&object));
}

std::int64_t Variant::as_integer() const {
    std::int64_t value = 0;
    api.unwrap[static_cast<int>(Type::integer)](&value, this);
    return value;
}

std::string Variant::as_text() const {
    String string;
    api.variant_stringify(this, &string);
    std::string text(static_cast<std::size_t>(api.string_to_utf8_chars(&string, nullptr, 0)), '\0');
    api.string_to_utf8_chars(&string, text.data(), static_cast<std::int64_t>(text.size()));
    return text;
}

std::string Variant::as_bytes() const {
    const auto size = static_cast<std::size_t>(call(Name("size")).as_integer());
    Bare<Type::bytes> bytes;
    api.unwrap[static_cast<int>(Type::bytes)](&bytes, this);
    return size > 0 ? std::string(api.packed_byte_array_operator_index_const(&bytes, 0), size) : "";
}

void Variant::store(Type type, void* bare) const {
    const int index = static_cast<int>(type);
    if (const Destroy destroy = type == Type::any ? api.variant_destroy : api.destroy[index]) {
        destroy(bare);
    }
    (type == Type::any ? api.variant_new_copy : api.unwrap[index])(bare, this);
}

Variant Variant::call(const Name& method, std::span<const Variant> arguments) const {
    std::array<const void*, 3> pointers = {};
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        pointers.at(index) = &arguments[index];
    }
    Variant result;
    CallError error;
    api.variant_call(const_cast<Variant*>(this), &method, pointers.data(),
                     static_cast<std::int64_t>(arguments.size()), &result, &error);
    return result;
}

} // namespace plotproof::godot
