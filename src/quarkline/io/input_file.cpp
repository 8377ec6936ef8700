#include "quarkline/io/input_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "quarkline/io/collective.hpp"
#include "quarkline/lattice/geometry.hpp"

namespace quarkline::io {

void HeaderSource::require_bytes(double end, std::string_view what) const {
  if (end <= static_cast<double>(size)) return;
  throw InputError(fmt::format(
      "the file is cut short (truncated), or its header is wrong: it has {} bytes, but needs "
      "{:.0f} for {}",
      size, end, what));
}

void HeaderSource::require_extents(const Coordinates& extents) const {
  if (std::ranges::min(extents) <= 0) {
    throw InputError(fmt::format("the extents {} are not all positive", to_string(extents)));
  }
  if (options.dims && *options.dims != extents) {
    throw InputError(fmt::format("the extents given as `dims` are {}, but the file says {}",
                                 to_string(*options.dims), to_string(extents)));
  }
}

InputFile::InputFile(const Context& context, std::filesystem::path path, const ReadOptions& options)
    : context_(context),
      path_(std::move(path)),
      options_(options),
      file_(on_each_rank(context.communicator(), [&] {
        return SharedFile(context.communicator(), path_, SharedFile::Access::read);
      })) {}

// A parser asks for the same pieces in the same order on every rank, so rank 0 records them, and
// the others play them back.
void InputFile::run_parser(const std::function<void(const HeaderSource&)>& parser) const {
  const Communicator& ranks = context_.communicator();
  const std::uint64_t size = on_first_rank(ranks, [&] { return file_.size(); });
  const auto parse_with = [&](const decltype(HeaderSource::read)& read) {
    constexpr std::uint64_t start_bytes = 1 << 16;
    parser({size, read, read(0, std::min(size, start_bytes)), options_});
  };

  std::string recording;
  on_first_rank(ranks, [&] {
    parse_with([&](std::uint64_t offset, std::size_t length) {
      std::string piece(length, '\0');
      file_.read(offset, std::as_writable_bytes(std::span(piece)));
      recording += piece;
      return piece;
    });
  });
  share_text(ranks, recording);
  ranks.together([&] {
    if (ranks.rank() == 0) return;
    std::size_t played = 0;
    parse_with([&](std::uint64_t, std::size_t length) {
      return recording.substr(std::exchange(played, played + length), length);
    });
  });
}

void InputFile::log(std::string_view message) const {
  context_.log(fmt::format("{}: {}", path_.string(), message));
}

void InputFile::fail_unless_ignored(const std::string& mismatch) const {
  if (!options_.ignore_checksum) {
    throw InputError(mismatch + " (the option `ignore_checksum` reads it all the same)");
  }
  log(mismatch + " (ignored, as asked)");
}

ChecksumStatus InputFile::compare(const std::optional<Checksum>& stored,
                                  const std::optional<Checksum>& found,
                                  std::string_view data) const {
  if (!stored || !found) return ChecksumStatus::absent;
  if (stored == found) return ChecksumStatus::ok;
  fail_unless_ignored(
      fmt::format("wrong checksum: the file stores {}, but {} give {}, so it is corrupt",
                  stored->text(), data, found->text()));
  return ChecksumStatus::ignored;
}

}  // namespace quarkline::io
