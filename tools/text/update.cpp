#include "tools/text/update.hpp"

#include "engine/model/id_history.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/message.hpp"
#include "engine/text/segments.hpp"
#include "tools/text/comments.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace plotproof::tools {
namespace {

using text::PoEntry;

std::string with_utf8_declared(std::string header) {
    const std::size_t at = ascii_lowercase(header).find("charset=");
    if (at == std::string::npos) {
        return header + "Content-Type: text/plain; charset=UTF-8\n";
    }
    return header.replace(at, std::min(header.find_first_of(" ;\n", at), header.size()) - at,
                          "charset=UTF-8");
}

class Updater {
public:
    Updater(const model::Model& model, std::span<const WantedKey> wanted,
            const text::Catalog& catalog, const text::Catalog* source, EntryForm form)
        : model_(model), history_(model::IdHistory::of_all(model)), wanted_(wanted),
          catalog_(catalog), source_(source), form_(form) {}

    UpdatedCatalog run() {
        const std::vector<PoEntry>& entries = catalog_.file().entries;
        const auto header = std::ranges::find_if(entries, &PoEntry::is_header);
        PoEntry first = header != entries.end() ? *header : PoEntry();
        const std::string header_text = header != entries.end()
                                            ? with_utf8_declared(std::string(first.text))
                                            : text::po_header(model_.story.id, catalog_.locale());
        first.text = header_text;
        text::append_entry(out_, first);
        is_written_.insert(header != entries.end() ? &*header : nullptr);

        find_stand_ins();
        for (const WantedKey& each : wanted_) {
            write_wanted(each);
        }
        for (const bool is_last : {false, true}) {
            for (const PoEntry& entry : entries) {
                // The source keeps what the game's own code may ask for; so do its translations.
                const bool is_retired = entry.is_obsolete || is_displaced_.contains(&entry) ||
                                        (source_ != nullptr && !entry.is_header() &&
                                         source_->find(entry.key()) == nullptr);
                if (is_retired == is_last && !is_written_.contains(&entry)) {
                    write_other(entry_today(entry), is_retired);
                }
            }
        }
        if (in_our_layout(catalog_.file()) != out_) {
            result_.text = in_the_style_of_the_file();
        }
        return result_;
    }

private:
    std::string_view id_today(Kind kind, std::string_view id) const {
        const model::IdFate fate = history_.follow(kind, id);
        return fate.end == model::IdFate::End::kept ? fate.id : id;
    }

    /// With the migrations' renames in its placeholders. The result lives as long as the updater.
    std::string_view message_today(std::string_view message) {
        if (model_.migrations.empty() || message.find('{') == std::string_view::npos) {
            return message;
        }
        std::string& out = messages_.emplace_back();
        for (const text::Segment& segment : text::segments_of(message)) {
            const std::string_view name = trimmed(segment.text);
            const bool is_count = name.starts_with(text::count_prefix) &&
                                  model_.find(Kind::variable, name) == model::none;
            const std::string_view id = name.substr(is_count ? text::count_prefix.size() : 0);
            const std::string_view today =
                segment.role == text::Segment::Role::name && name != text::day_placeholder
                    ? id_today(is_count ? Kind::item : Kind::variable, id)
                    : id;
            out += today == id ? std::string(segment.text)
                               : concat(is_count ? text::count_prefix : "", today);
        }
        return out;
    }

    PoEntry entry_today(PoEntry entry) {
        entry.text = message_today(entry.text);
        entry.id = entry.context ? message_today(entry.id) : entry.id;
        return entry;
    }

    /// For a key with no text of its own: an entry under its old name, or else an obsolete one.
    void find_stand_ins() {
        const auto renamed = [&](Kind kind, std::string_view id) { return id_today(kind, id); };
        std::unordered_set<std::string_view> wanted_keys;
        std::ranges::for_each(wanted_,
                              [&](const WantedKey& each) { wanted_keys.insert(each.key); });
        for (const bool is_obsolete : {false, true}) {
            for (const PoEntry& entry : catalog_.file().entries) {
                const bool is_wanted = wanted_keys.contains(entry.key());
                if (entry.is_obsolete == is_obsolete && (is_obsolete || !is_wanted)) {
                    stand_ins_[is_wanted ? std::string(entry.key())
                                         : validation::key_after_renames(entry.key(), renamed)]
                        .push_back(&entry);
                }
            }
        }
    }

    /// The entry that holds a key's text from now on, or null.
    const PoEntry* entry_for(std::string_view key, const PoEntry* own, std::string_view original) {
        const bool has_text = own != nullptr && (!own->text.empty() || !own->plural.empty());
        if (has_text && (!own->context || own->id == original || original.empty())) {
            return own;
        }
        const auto found = stand_ins_.find(std::string(key));
        if (found == stand_ins_.end()) {
            return own;
        }
        // A rewording was undone. gettext would refuse `own` as this entry's duplicate.
        const auto exact = std::ranges::find_if(found->second, [&](const PoEntry* entry) {
            return entry->is_obsolete && entry->context && entry->id == original;
        });
        if (exact == found->second.end()) {
            return has_text ? own : found->second.front();
        }
        if (has_text) {
            is_displaced_.insert(own);
        }
        return *exact;
    }

    void write_wanted(const WantedKey& wanted) {
        const PoEntry* own = catalog_.find(wanted.key);
        const std::string_view original =
            source_ != nullptr ? source_->shown(wanted.key, true) : "";
        const PoEntry* old = entry_for(wanted.key, own, original);
        own = is_displaced_.contains(own) ? nullptr : own;
        if (old == nullptr && wanted.is_optional && original.empty()) {
            return;
        }
        result_.added += old == nullptr ? 1U : 0U;
        result_.renamed += old != nullptr && old->key() != wanted.key ? 1U : 0U;
        is_written_.insert({own, old});
        PoEntry entry = old != nullptr ? entry_today(*old) : PoEntry();
        Comments comments(own != nullptr && own != old ? concat(own->comments, '\n', entry.comments)
                                                       : std::string(entry.comments));
        if (source_ != nullptr && entry.context && !original.empty() && entry.id != original &&
            !entry.text.empty()) {
            ++result_.fuzzy;
            comments.flags.insert(0, entry.is_fuzzy ? "" : ", fuzzy");
            comments.previous = entry.is_fuzzy && !comments.previous.empty()
                                    ? comments.previous
                                    : concat("| msgid ", text::po_string(entry.id), '\n');
        }
        // Giving a keyed translation today's source text would claim that it was made from that.
        if (source_ == nullptr || (old != nullptr ? !old->context : form_ == EntryForm::keyed)) {
            entry.context = std::nullopt;
            entry.id = wanted.key;
        } else {
            entry.context = wanted.key;
            entry.id = original.empty() ? entry.id : original;
        }
        entry.is_obsolete = false;
        const std::string block = comments.with(wanted.comments, false);
        entry.comments = block;
        text::append_entry(out_, entry);
    }

    void write_other(PoEntry entry, bool is_retired) {
        std::string block(entry.comments);
        if (is_retired && !entry.is_obsolete) {
            ++result_.retired;
            block = Comments(block).with("", true);
        }
        entry.comments = block;
        entry.is_obsolete = is_retired;
        text::append_entry(out_, entry);
    }

    std::string in_the_style_of_the_file() const {
        std::string styled = catalog_.file().has_bom ? "\xEF\xBB\xBF" : "";
        for (std::string_view rest = out_; !rest.empty();) {
            append(styled, take_line(rest), catalog_.file().has_crlf ? "\r\n" : "\n");
        }
        return styled;
    }

    const model::Model& model_;
    model::IdHistory history_;
    std::span<const WantedKey> wanted_;
    const text::Catalog& catalog_;
    const text::Catalog* source_;
    EntryForm form_;
    std::unordered_map<std::string, std::vector<const PoEntry*>> stand_ins_;
    std::unordered_set<const PoEntry*> is_displaced_;
    std::unordered_set<const PoEntry*> is_written_;
    std::deque<std::string> messages_;
    std::string out_;
    UpdatedCatalog result_;
};

} // namespace

std::string in_our_layout(const text::PoFile& file) {
    std::string out;
    for (const PoEntry& entry : file.entries) {
        text::append_entry(out, entry);
    }
    return out;
}

std::optional<EntryForm> form_of(const text::Catalog& translation) {
    if (translation.entries().empty()) {
        return std::nullopt;
    }
    const auto keyed = std::ranges::count_if(translation.entries(),
                                             [](const PoEntry* entry) { return !entry->context; });
    return 2 * keyed > std::ssize(translation.entries()) ? EntryForm::keyed : EntryForm::bilingual;
}

UpdatedCatalog update_catalog(const model::Model& model, std::span<const WantedKey> wanted,
                              const text::Catalog& catalog, const text::Catalog* source,
                              EntryForm form) {
    return Updater(model, wanted, catalog, source, form).run();
}

} // namespace plotproof::tools
