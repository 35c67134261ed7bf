// The part of Godot's C interface that the extension uses. Godot keeps it stable from 4.4 on, and
// declaring it here lets the extension be built without Godot. A test holds it to Godot's header.
#pragma once

#include <cstdint>

namespace plotproof::godot {

// NOLINTBEGIN(performance-enum-size): Godot sets the sizes.
enum class Type : std::int32_t {
    any = 0,
    boolean = 1,
    integer = 2,
    string = 4,
    string_name = 21,
    object = 24,
    dictionary = 27,
    array = 28,
    bytes = 29,
    count = 39
};

struct CallError {
    enum class Cause : std::int32_t {
        none,
        invalid_argument = 2,
        too_many_arguments,
        too_few_arguments
    };
    Cause cause = Cause::none;
    std::int32_t argument = 0;
    std::int32_t expected = 0;
};

// NOLINTEND(performance-enum-size)

struct PropertyInfo {
    Type type;
    const void* name;
    const void* class_name;
    std::uint32_t hint;
    const void* hint_string;
    std::uint32_t usage;
};

struct MethodInfo {
    const void* name;
    const void* data;
    void (*call)(const void* data, void* instance, const void* const* arguments, std::int64_t count,
                 void* result, CallError*);
    void (*typed_call)(const void* data, void* instance, const void* const* arguments,
                       void* result);
    std::uint32_t flags;
    bool has_result;
    const PropertyInfo* result;
    std::int32_t result_metadata;
    std::uint32_t argument_count;
    const PropertyInfo* arguments;
    const std::int32_t* argument_metadata;
    std::uint32_t default_count;
    const void* const* defaults;
};

struct ClassInfo {
    bool is_virtual = false;
    bool is_abstract = false;
    bool is_exposed = true;
    bool is_runtime = false;
    /// The icon, and callbacks for properties, notifications and references.
    void* unused[12] = {};
    void* (*create)(void* data, bool notifies);
    void (*free)(void* data, void* instance);
    /// Callbacks for reloading and for virtual methods, and the class's data.
    void* also_unused[5] = {};
};

struct Initialization {
    static constexpr std::int32_t scene_level = 2;

    std::int32_t least_level;
    void* data;
    void (*initialize)(void* data, std::int32_t level);
    void (*deinitialize)(void* data, std::int32_t level);
};

using Function = void (*)();
using FunctionNamed = Function (*)(const char* name);
using Convert = void (*)(void* to, const void* from);
using Destroy = void (*)(void* value);

/// Each has Godot's own name.
struct Interface {
    void (*print_error)(const char* problem, const char* function, const char* file,
                        std::int32_t line, bool notifies);
    void (*variant_new_copy)(void* to, const void* from);
    void (*variant_destroy)(void* variant);
    void (*variant_call)(void* variant, const void* method, const void* const* arguments,
                         std::int64_t count, void* result, CallError*);
    void (*variant_construct)(Type, void* result, const void* const* arguments, std::int32_t count,
                              CallError*);
    void (*variant_set_keyed)(void* variant, const void* key, const void* value, bool* is_valid);
    void (*variant_set_indexed)(void* variant, std::int64_t index, const void* value,
                                bool* is_valid, bool* is_outside);
    Type (*variant_get_type)(const void* variant);
    void (*variant_stringify)(const void* variant, void* string);
    Convert (*get_variant_from_type_constructor)(Type);
    Convert (*get_variant_to_type_constructor)(Type);
    Destroy (*variant_get_ptr_destructor)(Type);
    std::int64_t (*string_new_with_utf8_chars_and_len2)(void* string, const char* text,
                                                        std::int64_t size);
    std::int64_t (*string_to_utf8_chars)(const void* string, char* text, std::int64_t room);
    void (*string_name_new_with_utf8_chars_and_len)(void* name, const char* text,
                                                    std::int64_t size);
    const char* (*packed_byte_array_operator_index_const)(const void* bytes, std::int64_t index);
    void* (*global_get_singleton)(const void* name);
    void (*object_set_instance)(void* object, const void* class_name, void* instance);
    void* (*classdb_construct_object2)(const void* class_name);
    void (*classdb_register_extension_class4)(void* library, const void* name, const void* parent,
                                              const ClassInfo*);
    void (*classdb_register_extension_class_method)(void* library, const void* class_name,
                                                    const MethodInfo*);
    void (*classdb_register_extension_class_signal)(void* library, const void* class_name,
                                                    const void* name, const PropertyInfo* arguments,
                                                    std::int64_t count);
    void (*classdb_unregister_extension_class)(void* library, const void* name);

    /// By type, to and from a variant.
    Convert wrap[static_cast<int>(Type::count)];
    Convert unwrap[static_cast<int>(Type::count)];
    Destroy destroy[static_cast<int>(Type::count)];

    /// False if this Godot lacks one of them.
    bool load(FunctionNamed named);
};

/// Godot loads an extension once, and its callbacks carry no context.
extern Interface api;

} // namespace plotproof::godot
