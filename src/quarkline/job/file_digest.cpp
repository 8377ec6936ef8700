#include "quarkline/job/file_digest.hpp"

#include <sys/stat.h>
#include <zlib.h>

#include <cstring>

#include "quarkline/comm/shared_file.hpp"
#include "quarkline/io/collective.hpp"

namespace quarkline::job {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

/// With a communicator of its own, it makes no call to MPI, and so suits any thread.
SharedFile open_alone(const std::filesystem::path& path) {
  return {Communicator(), path, SharedFile::Access::read};
}

ReadAhead::Share crc_between(const SharedFile& file, std::uint64_t begin, std::uint64_t end) {
  std::vector<unsigned char> buffer(mebibyte);
  ReadAhead::Share share{.bytes = end - begin};
  for (std::uint64_t at = begin; at < end; at += mebibyte) {
    const auto piece = std::span(buffer).first(std::min(mebibyte, end - at));
    file.read(at, std::as_writable_bytes(piece));
    share.crc = crc32_z(share.crc, piece.data(), piece.size());
  }
  return share;
}

std::uint32_t crc_up_to(const std::filesystem::path& file, std::uint64_t limit) {
  return io::naming_path(file, [&] {
    const SharedFile opened = open_alone(file);
    return crc_between(opened, 0, std::min(limit, opened.size())).crc;
  });
}

}  // namespace

std::uint32_t crc_of_start(const std::filesystem::path& file) { return crc_up_to(file, mebibyte); }

std::uint32_t crc_of_whole(const std::filesystem::path& file) {
  return crc_up_to(file, UINT64_MAX);
}

bool changed_since(const std::filesystem::path& file, const std::filesystem::path& other) {
  struct stat first{};
  struct stat second{};
  if (::stat(file.c_str(), &first) != 0 || ::stat(other.c_str(), &second) != 0) return true;
  // A copy can keep an old time of modification, but not an old time of change.
  return first.st_ctime >= second.st_mtime;
}

ReadAhead::ReadAhead(Communicator communicator, std::filesystem::path file)
    : communicator_(std::move(communicator)), file_(std::move(file)) {
  // Where a limit on memory or threads forbids another, crc() does the reading.
  share_ = std::async(std::launch::async | std::launch::deferred,
                      [path = file_, rank = communicator_.rank(), ranks = communicator_.size()] {
                        const SharedFile opened = open_alone(path);
                        return crc_between(opened, opened.size() * rank / ranks,
                                           opened.size() * (rank + 1) / ranks);
                      });
}

std::uint32_t ReadAhead::crc() {
  const Share own = io::naming_path(
      file_, [&] { return io::on_each_rank(communicator_, [&] { return share_.get(); }); });
  const std::vector<std::byte> all = communicator_.gather_all(std::as_bytes(std::span(&own, 1)));
  uLong total = 0;
  for (std::size_t at = 0; at < all.size(); at += sizeof(Share)) {
    Share share;
    std::memcpy(&share, &all[at], sizeof share);
    total = crc32_combine(total, share.crc, static_cast<z_off_t>(share.bytes));
  }
  return total;
}

}  // namespace quarkline::job
