#include "engine/adapters/godot/interface.hpp"

#include <initializer_list>

namespace plotproof::godot {

Interface api;

bool Interface::load(FunctionNamed named) {
    bool has_all = true;
    const auto find = [&]<class F>(F& function, const char* name) {
        function = reinterpret_cast<F>(named(name));
        has_all = has_all && function != nullptr;
    };
    find(print_error, "print_error");
    find(variant_new_copy, "variant_new_copy");
    find(variant_destroy, "variant_destroy");
    find(variant_call, "variant_call");
    find(variant_construct, "variant_construct");
    find(variant_set_keyed, "variant_set_keyed");
    find(variant_set_indexed, "variant_set_indexed");
    find(variant_get_type, "variant_get_type");
    find(variant_stringify, "variant_stringify");
    find(get_variant_from_type_constructor, "get_variant_from_type_constructor");
    find(get_variant_to_type_constructor, "get_variant_to_type_constructor");
    find(variant_get_ptr_destructor, "variant_get_ptr_destructor");
    find(string_new_with_utf8_chars_and_len2, "string_new_with_utf8_chars_and_len2");
    find(string_to_utf8_chars, "string_to_utf8_chars");
    find(string_name_new_with_utf8_chars_and_len, "string_name_new_with_utf8_chars_and_len");
    find(packed_byte_array_operator_index_const, "packed_byte_array_operator_index_const");
    find(global_get_singleton, "global_get_singleton");
    find(object_set_instance, "object_set_instance");
    find(classdb_construct_object2, "classdb_construct_object2");
    find(classdb_register_extension_class4, "classdb_register_extension_class4");
    find(classdb_register_extension_class_method, "classdb_register_extension_class_method");
    find(classdb_register_extension_class_signal, "classdb_register_extension_class_signal");
    find(classdb_unregister_extension_class, "classdb_unregister_extension_class");
    if (!has_all) {
        return false;
    }
    for (const Type type : {Type::boolean, Type::integer, Type::string, Type::string_name,
                            Type::object, Type::dictionary, Type::array, Type::bytes}) {
        wrap[static_cast<int>(type)] = get_variant_from_type_constructor(type);
        unwrap[static_cast<int>(type)] = get_variant_to_type_constructor(type);
        destroy[static_cast<int>(type)] = variant_get_ptr_destructor(type);
    }
    return true;
}

} // namespace plotproof::godot
