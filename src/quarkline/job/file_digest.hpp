#pragma once

#include <filesystem>
#include <future>

#include "quarkline/comm/communicator.hpp"

namespace quarkline::job {

/// The CRC-32 of a file's first MiB: quick to take, and enough to tell configurations apart.
std::uint32_t crc_of_start(const std::filesystem::path& file);
std::uint32_t crc_of_whole(const std::filesystem::path& file);

/// Whether a file may have been written or put in its place since another was written.
bool changed_since(const std::filesystem::path& file, const std::filesystem::path& other);

/// Reads a file in the background, for its CRC-32 and to bring it into the system's cache. Each
/// rank takes an equal share, which is about the part that it will need if time is split.
class ReadAhead {
 public:
  ReadAhead(Communicator communicator, std::filesystem::path file);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Waits for all ranks. Collective, and to be called once.
  std::uint32_t crc();

  struct Share {
    std::uint64_t crc = 0;
    std::uint64_t bytes = 0;
  };

 private:
  Communicator communicator_;
  std::filesystem::path file_;
  std::future<Share> share_;
};

}  // namespace quarkline::job
