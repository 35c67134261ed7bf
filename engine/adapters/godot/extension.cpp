// Registers the node with Godot, and checks each call's arguments.
#include "engine/adapters/godot/story_node.hpp"

#include <memory>

namespace plotproof::godot {
namespace {

using Instance = std::shared_ptr<StoryNode>;

constexpr std::string_view class_name = "Plotproof";
constexpr std::size_t most_arguments = 2;

struct Extension {
    void* library = nullptr;
    std::vector<StoryNode::Method> methods;
};

void* create_node(void* /*data*/, bool notifies) {
    const Name parent("Node");
    const Name own(class_name);
    void* object = api.classdb_construct_object2(&parent);
    api.object_set_instance(object, &own, new Instance(std::make_shared<StoryNode>(object)));
    if (constexpr std::int64_t post_initialize = 0; notifies) {
        Variant::wrap(Type::object, static_cast<const void*>(&object))
            .call(Name("notification"), {{Variant::integer(post_initialize)}});
    }
    return object;
}

void free_node(void* /*data*/, void* instance) {
    const std::unique_ptr<Instance> owned(static_cast<Instance*>(instance));
    (*owned)->forget_object();
}

Variant run(const StoryNode::Method& method, void* instance, StoryNode::Arguments arguments) {
    const Instance shared = *static_cast<Instance*>(instance);
    return shared->call(method, arguments.first(method.parameters.size()));
}

void call_with_variants(const void* data, void* instance, const void* const* given,
                        std::int64_t count, void* result, CallError* error) {
    using Cause = CallError::Cause;
    const auto& method = *static_cast<const StoryNode::Method*>(data);
    const auto wanted = static_cast<std::int32_t>(method.parameters.size());
    if (count != wanted) {
        *error = {count > wanted ? Cause::too_many_arguments : Cause::too_few_arguments, 0, wanted};
        return;
    }
    std::array<Variant, most_arguments> arguments;
    for (std::size_t index = 0; index < method.parameters.size(); ++index) {
        const Type declared = method.parameters[index].type;
        const Type type = (arguments.at(index) = Variant::wrap(Type::any, given[index])).type();
        if (declared != Type::any && type != declared &&
            (declared != Type::string || type != Type::string_name)) {
            *error = {Cause::invalid_argument, static_cast<std::int32_t>(index),
                      static_cast<std::int32_t>(declared)};
            return;
        }
    }
    *error = {};
    run(method, instance, arguments).store(Type::any, result);
}

/// Godot has checked the types.
void call_with_values(const void* data, void* instance, const void* const* given, void* result) {
    const auto& method = *static_cast<const StoryNode::Method*>(data);
    std::array<Variant, most_arguments> arguments;
    for (std::size_t index = 0; index < method.parameters.size(); ++index) {
        arguments.at(index) = Variant::wrap(method.parameters[index].type, given[index]);
    }
    if (const Variant value = run(method, instance, arguments); result != nullptr) {
        value.store(method.result, result);
    }
}

/// Keeps the names alive while Godot copies them.
class Properties {
public:
    explicit Properties(std::span<const StoryNode::Parameter> parameters) {
        constexpr std::uint32_t usual = 6;
        constexpr std::uint32_t null_is_any = 1U << 17U;
        for (const auto& [name, type] : parameters) {
            infos_.push_back({type, &names_.emplace_back(name), &no_class_, 0, &no_hint_,
                              usual | (type == Type::any ? null_is_any : 0)});
        }
    }
    const PropertyInfo* data() const { return infos_.data(); }

private:
    Name no_class_;
    String no_hint_;
    std::deque<Name> names_;
    std::vector<PropertyInfo> infos_;
};

void initialize(void* data, std::int32_t level) {
    if (level != Initialization::scene_level) {
        return;
    }
    Extension& extension = *static_cast<Extension*>(data);
    const Name own(class_name);
    const Name parent("Node");
    const ClassInfo info{.create = create_node, .free = free_node};
    api.classdb_register_extension_class4(extension.library, &own, &parent, &info);
    for (const StoryNode::Method& method : extension.methods) {
        constexpr std::uint32_t normal = 1;
        constexpr std::int32_t no_metadata[most_arguments] = {};
        const Name name(method.name);
        const Properties result({{{"", method.result}}});
        const Properties parameters(method.parameters);
        const MethodInfo bound{&name,
                               &method,
                               call_with_variants,
                               call_with_values,
                               normal,
                               true,
                               result.data(),
                               0,
                               static_cast<std::uint32_t>(method.parameters.size()),
                               parameters.data(),
                               no_metadata,
                               0,
                               nullptr};
        api.classdb_register_extension_class_method(extension.library, &own, &bound);
    }
    for (const StoryNode::Signal& signal : StoryNode::signals()) {
        const Name name(signal.name);
        api.classdb_register_extension_class_signal(
            extension.library, &own, &name, Properties(signal.parameters).data(),
            static_cast<std::int64_t>(signal.parameters.size()));
    }
}

void deinitialize(void* data, std::int32_t level) {
    if (level == Initialization::scene_level) {
        const Name own(class_name);
        api.classdb_unregister_extension_class(static_cast<Extension*>(data)->library, &own);
    }
}

} // namespace

#ifdef _WIN32
#define PLOTPROOF_ENTRY __declspec(dllexport)
#else
#define PLOTPROOF_ENTRY __attribute__((visibility("default")))
#endif

/// The `entry_symbol` of the .gdextension file.
extern "C" PLOTPROOF_ENTRY bool plotproof_godot_init(FunctionNamed named, void* library,
                                                     Initialization* out) {
    static Extension extension;
    extension = {library, StoryNode::methods()};
    *out = {Initialization::scene_level, &extension, initialize, deinitialize};
    return api.load(named);
}

} // namespace plotproof::godot
