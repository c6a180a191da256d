#include "files/meta.h"

#include "messages.h"
#include "rondo/detail/field_reader.h"
#include "rondo/detail/hex.h"
#include "rondo/detail/project_version.h"
#include "rondo/edit.h"
#include "rondo/foreign_files.h"

namespace rondo::detail {
namespace {

constexpr std::string_view damage_advice =
    "; repair this file, or delete it and a scan will recover the ID from the references";

std::string hash_text(Hash128 hash) { return std::string(hash_prefix) + to_hex128(hash); }

Diagnostic damaged_meta(const std::string& cause, Place place) {
    return {"damaged-meta", cause + std::string(damage_advice), std::move(place)};
}

Diagnostic foreign_meta(std::string_view file) {
    return asset_warning("foreign-meta",
                         "this is another engine's .meta file; it is left alone, and its asset "
                         "gets no ID",
                         whole_file(std::string(file)));
}

Result<Meta> read_meta_document(const Document& document) {
    const Value root = document.root();
    if (const Result<> known = refuse_newer_version(root); !known) return known.error();
    FieldReader in = FieldReader::strict(root, "damaged-meta");
    // Keeping both sides of a merge conflict leaves a field twice, and neither can be trusted.
    const Value version = in.only_field(root, "version");
    const Value id = in.only_field(root, "id");
    const Value hash = in.only_field(root, "hash");
    if (*read_version(root) == 0) in.reject(version, "`version` must be 1");
    const std::optional<AssetId> parsed_id = parse_asset_id(id.get_or(""));
    if (!parsed_id) in.reject(id, "`id` must be 32 hex digits, not all zero");
    const std::string_view text = hash.get_or("");
    const std::optional<Hash128> parsed_hash =
        parse_hex128<Hash128>(text.starts_with(hash_prefix) ? text.substr(hash_prefix.size()) : "");
    if (!parsed_hash) in.reject(hash, "`hash` must be `xxh3-128:` and 32 hex digits");
    if (in.ok() && parsed_id && parsed_hash) return Meta{*parsed_id, *parsed_hash};
    return damaged_meta(in.error().message, in.error().place);
}

}  // namespace

Result<Buffer> read_meta_bytes(FileSystem& files, std::string_view file) {
    return read_file(files, file, {.max_size = 64 << 20});
}

Result<MetaFile> parse_meta(std::string_view bytes, std::string_view file) {
    Result<TextFile> decoded = decode_text(Buffer::borrow(bytes), file);
    if (!decoded) return decoded.error();
    if (is_foreign_meta(decoded->text.view())) return foreign_meta(file);
    Result<Document> document = parse(std::move(decoded->text), {.file = file});
    if (document.error().code == out_of_memory().code) return document.error();
    if (!document) return damaged_meta(document.error().message, document.error().place);
    const Result<Meta> meta = read_meta_document(*document);
    if (!meta) return meta.error();
    return MetaFile{*meta, *std::move(document), decoded->encoding};
}

Result<Meta> load_meta(FileSystem& files, std::string_view file) {
    const Result<Buffer> bytes = read_meta_bytes(files, file);
    const Result<MetaFile> read = bytes ? parse_meta(bytes->view(), file) : bytes.error();
    return read ? Result<Meta>(read->meta) : read.error();
}

std::string new_meta_bytes(const Meta& meta) {
    return "(\n    version: 1,\n    id: \"" + to_string(meta.id) + "\",\n    hash: \"" +
           hash_text(meta.hash) + "\",\n)\n";
}

Result<std::string> edit_meta_bytes(const MetaFile& old, const Meta& meta) {
    Editor editor(old.document);
    if (old.meta.id != meta.id) editor.set(old.document.root()["id"], to_string(meta.id));
    if (old.meta.hash != meta.hash) editor.set(old.document.root()["hash"], hash_text(meta.hash));
    const Result<Buffer> text = editor.save();
    if (!text) return text.error();
    const Result<Buffer> encoded = encode_text(text->view(), old.encoding, old.document.file());
    if (!encoded) return encoded.error();
    return std::string(encoded->view());
}

Result<AssetId> read_mold_id(const Document& mold) {
    const Value root = mold.root();
    if (const Result<> known = refuse_newer_version(root, project_format_version); !known)
        return known.error();
    if (root.kind() != Kind::structure) {
        return Diagnostic{"bad-asset-id",
                          "a mold must be a struct to have an `id`, and this is " +
                              std::string(describe(root.kind())),
                          root.place()};
    }
    const Value id = root["id"];
    const std::string_view text = id.get_or("no string");
    if (!id || text.empty()) return AssetId{};
    if (const std::optional<AssetId> parsed = parse_asset_id(text)) return *parsed;
    return Diagnostic{"bad-asset-id",
                      "a mold's `id` must be a string of 32 hex digits, not all zero; remove it, "
                      "and a scan will add one",
                      id.place()};
}

}  // namespace rondo::detail
