#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "quarkline/comm/shared_file.hpp"
#include "quarkline/io/checksum.hpp"
#include "quarkline/io/file_options.hpp"
#include "quarkline/lattice/context.hpp"

namespace quarkline::io {

/// What the parser of a header is given.
struct HeaderSource {
  std::uint64_t size = 0;
  /// Only of bytes that the file has.
  std::function<std::string(std::uint64_t offset, std::size_t length)> read;
  std::string start;  ///< The first 64 KiB, or all of a shorter file.
  ReadOptions options;

  /// Throws InputError if the file is too short for `what`, which would end at byte `end`.
  void require_bytes(double end, std::string_view what) const;
  /// Throws InputError unless the extents are positive, and the user's if any were given.
  void require_extents(const Coordinates& extents) const;
};

/// A file that all ranks read. Its calls are collective.
class InputFile {
 public:
  InputFile(const Context& context, std::filesystem::path path, const ReadOptions& options);

  [[nodiscard]] const SharedFile& file() const { return file_; }

  /// Runs a parser on every rank, though only rank 0 asks the file system for the header's bytes.
  template <class Header>
  Header parse(Header (*parser)(const HeaderSource&)) const {
    Header header;
    run_parser([&](const HeaderSource& source) { header = parser(source); });
    return header;
  }

  void log(std::string_view message) const;
  /// Throws InputError, or logs the mismatch if checksums are to be ignored.
  void fail_unless_ignored(const std::string& mismatch) const;
  /// `data` says whose checksums these are.
  [[nodiscard]] ChecksumStatus compare(const std::optional<Checksum>& stored,
                                       const std::optional<Checksum>& found,
                                       std::string_view data = "its data") const;

 private:
  void run_parser(const std::function<void(const HeaderSource&)>& parser) const;

  Context context_;
  std::filesystem::path path_;
  ReadOptions options_;
  SharedFile file_;
};

}  // namespace quarkline::io
