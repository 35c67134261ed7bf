#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/commands/commands.hpp"
#include "tools/support/terminal.hpp"
#include "tools/text/catalogs.hpp"
#include "tools/text/template.hpp"
#include "tools/text/update.hpp"
#include "validation/common/parallel.hpp"

#include <algorithm>
#include <ostream>

namespace plotproof::tools {
namespace {

std::vector<WantedKey> wanted_keys(Project& project, const validation::Needs& needs) {
    const model::Model& model = project.model();
    std::vector<WantedKey> wanted;
    for (const validation::Need& need : needs.in_reading_order(model)) {
        const auto [kind, index] = need.definition;
        std::string comments;
        if (kind == Kind::node || kind == Kind::choice) {
            const model::Index speaker =
                kind == Kind::node ? model.nodes[index].speaker : model::none;
            append(comments, "#. speaker: ",
                   kind == Kind::choice     ? "(player)"
                   : speaker != model::none ? model.characters[speaker].id
                                            : "(narrator)",
                   '\n');
        }
        // Without a line number, which would change whenever something above it does.
        const model::Index menu = kind == Kind::choice ? model.choices[index].node : model::none;
        append(comments, "#. place: ",
               printable(project.sources().locate(model.named(need.definition).place.file)), ", ",
               menu != model::none ? concat("menu ", model.nodes[menu].id)
                                   : concat(name_of(kind), ' ', model.id(kind, index)),
               '\n');
        wanted.push_back({need.key, std::move(comments), need.is_optional});
    }
    return wanted;
}

/// msgmerge fills a source catalog with its guesses, which would then pass for rewordings.
void refuse_if_merged(const text::Catalog& source, const std::string& path) {
    for (const text::PoEntry* entry : source.entries()) {
        if (entry->context && entry->is_fuzzy) {
            throw Failure(concat(path, ':', entry->line,
                                 ": this source text is fuzzy and has a msgctxt, as if msgmerge "
                                 "had guessed it; restore the file, and merge only translations"));
        }
    }
}

/// For the template and for new translations: keyed only where all the others are.
EntryForm usual_form(std::span<const std::optional<EntryForm>> forms) {
    return std::ranges::count(forms, EntryForm::keyed) > 0 &&
                   std::ranges::count(forms, EntryForm::bilingual) == 0
               ? EntryForm::keyed
               : EntryForm::bilingual;
}

/// Returns what to tell the user.
std::string_view write_template(const Project& project, const std::string& path,
                                const std::string& fresh) {
    if (std::filesystem::exists(path)) {
        std::string bytes = project.or_fail_on_file(read_file(path));
        if (!bytes.empty() && !is_generated_template(bytes)) {
            return "left alone, as `text update` did not write it; rename it to get a template";
        }
        if (const auto file = text::read_po(std::move(bytes));
            file && in_our_layout(*file) == fresh) {
            return "up to date";
        }
    }
    or_fail(replace_file(path, fresh));
    return "written";
}

Status run_text_update(const Invocation& invocation) {
    Project project(invocation);
    const model::Model& model = project.story()->model();
    const Catalogs catalogs(project);
    std::vector<std::string> locales = catalogs.locales();
    if (invocation.has("locale") &&
        std::ranges::find(locales, locale_named(invocation.value("locale"))) == locales.end()) {
        locales.push_back(locale_named(invocation.value("locale")));
    }
    const validation::Needs needs(model);
    std::vector<WantedKey> wanted = wanted_keys(project, needs);

    // Everything is read before anything is written, so a broken file leaves all as it was.
    std::vector<UpdatedCatalog> updates(locales.size());
    text::Catalog source = catalogs.load(locales.front());
    refuse_if_merged(source, project.shown_path(catalogs.path_of(locales.front())));
    updates.front() = update_catalog(model, wanted, source, nullptr, EntryForm::keyed);
    if (const std::optional<std::string>& text = updates.front().text) {
        source = text::Catalog(locales.front(), or_fail(text::read_po(*text)));
    }
    for (const text::PoEntry* entry : source.entries()) {
        if (needs.find(entry->key()) == NameIndex::absent && source.find(entry->key()) == entry) {
            wanted.push_back({entry->key(), ""});
        }
    }
    std::vector<std::optional<EntryForm>> forms(locales.size() - 1);
    validation::in_parallel(forms.size(), [&](std::size_t index) {
        const text::Catalog catalog = catalogs.load(locales[index + 1]);
        forms[index] = form_of(catalog);
        if (const std::optional<EntryForm> form = forms[index]) {
            updates[index + 1] = update_catalog(model, wanted, catalog, &source, *form);
        }
    });
    const EntryForm usual = usual_form(forms);
    for (std::size_t index = 0; index < forms.size(); ++index) {
        if (!forms[index]) {
            updates[index + 1] =
                update_catalog(model, wanted, catalogs.load(locales[index + 1]), &source, usual);
        }
    }

    for (std::size_t index = 0; index < locales.size(); ++index) {
        const UpdatedCatalog& update = updates[index];
        const std::filesystem::path path = catalogs.path_of(locales[index]);
        invocation.console.out << printable(project.shown_path(path.string())) << ": ";
        if (!update.text) {
            invocation.console.out << "up to date\n";
            continue;
        }
        create_directories(path.parent_path());
        or_fail(replace_file(path.string(), *update.text));
        invocation.console.out << concat(update.added, " added, ", update.renamed, " renamed, ",
                                         update.fuzzy, " marked fuzzy, ", update.retired,
                                         " made obsolete\n");
    }
    const std::string path = catalogs.template_path();
    const std::string_view outcome =
        write_template(project, path, template_of(source, model.story.id, usual));
    invocation.console.out << printable(project.shown_path(path)) << ": " << outcome << '\n';
    return Status::passed;
}

} // namespace

Command text_update_command() {
    return {"text update",
            "",
            "Bring the catalogs and their template in step with the content.",
            {{"locale", "LOCALE", "also start a catalog for this locale"}},
            {{"text update", "add new keys, follow renames, mark reworded lines fuzzy"},
             {"text update --locale pt_BR", "start a translation"}},
            run_text_update};
}

} // namespace plotproof::tools
