#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "quarkline/comm/communicator.hpp"

namespace quarkline {

/// One rank's handle on a file of which every rank reads or writes its own parts: through MPI-IO
/// if the communicator uses MPI, and through POSIX if not. No call waits for another rank, so a
/// failure cannot leave one hanging; run the calls in Communicator::together to share their errors.
/// Those are InputErrors that give the cause and leave the path to the caller.
class SharedFile {
 public:
  enum class Access : std::uint8_t { read, write };

  /// The file must exist.
  SharedFile(const Communicator& communicator, const std::filesystem::path& path, Access access);
  SharedFile(SharedFile&& other) noexcept;
  SharedFile& operator=(SharedFile&& other) noexcept;
  ~SharedFile();

  /// The size when it was opened.
  [[nodiscard]] std::uint64_t size() const;

  /// These transfer every byte or throw.
  void read(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write(std::uint64_t offset, std::span<const std::byte> bytes);

  /// Claims disk space, where the file system can, so that a full disk shows before any writing.
  void reserve(std::uint64_t bytes);
  /// Returns when this rank's writes are on the disk.
  void sync();

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

/// Throws InputError, such as "cannot write: the disk is full", for an errno value.
[[noreturn]] void throw_file_error(std::string_view action, int error_number);

}  // namespace quarkline
