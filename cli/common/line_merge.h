// What the merge driver does with files that it cannot merge by value. Git takes whatever the
// driver leaves in OURS for the merged file, so their changes must get there in some form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rondo/compare.h"
#include "rondo/result.h"

namespace rondo::cli {

// The result of `git merge-file`. Nothing if there is no Git, or if it refuses these texts.
[[nodiscard]] std::optional<Merged> merge_by_line(std::string_view base, std::string_view ours,
                                                  std::string_view theirs,
                                                  const MergeOptions& options);

// Both texts, whole, between one pair of conflict markers.
[[nodiscard]] Merged mark_whole_texts(std::string_view ours, std::string_view theirs,
                                      const MergeOptions& options);

// Replaces the file `ours` with the bytes of both files between one pair of conflict markers. It
// works where a FileUpdate cannot, because it never holds more than a small block of either file.
Result<> mark_whole_files(const std::string& ours, const std::string& theirs,
                          const MergeOptions& options);

// For when no new file can be written beside `ours`: appends markers to it, with as much of
// `theirs` between them as there is room for. Returns whether `ours` now has a marker.
bool append_their_file(const std::string& ours, const std::string& theirs,
                       const MergeOptions& options);

// The error that tells of markers around whole files.
[[nodiscard]] Diagnostic whole_file_conflict();

}  // namespace rondo::cli
