#include "quarkline/comm/shared_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <system_error>

#include "quarkline/core/error.hpp"

#if QUARKLINE_HAS_MPI
#include <mpi.h>
#endif

namespace quarkline {
namespace {

// MPI counts are ints, and Linux moves less than 2 GiB in one call.
constexpr std::size_t max_transfer = std::size_t{1} << 30;

std::size_t checked(std::string_view action, ssize_t result) {
  if (result < 0) throw_file_error(action, errno);
  return static_cast<std::size_t>(result);
}

/// Calls move(offset, piece), which returns the bytes moved, until all have been.
template <class Byte, class Move>
void transfer(std::uint64_t offset, std::span<Byte> bytes, std::string_view stalled, Move move) {
  while (!bytes.empty()) {
    const std::size_t moved = move(offset, bytes.first(std::min(bytes.size(), max_transfer)));
    if (moved == 0) throw InputError(fmt::format("{} (at byte {})", stalled, offset));
    offset += moved;
    bytes = bytes.subspan(moved);
  }
}

#if QUARKLINE_HAS_MPI
void check_mpi(std::string_view action, int code) {
  if (code == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(code, text.data(), &length);
  throw InputError(fmt::format("cannot {}: {}", action, text.data()));
}

std::size_t bytes_moved(const MPI_Status& status) {
  int count = 0;
  MPI_Get_count(&status, MPI_BYTE, &count);
  return static_cast<std::size_t>(std::max(count, 0));
}

/// MPI takes what precedes a colon for the name of a file system, and Open MPI 4 copies the path
/// into a buffer of 256 bytes, and fails on one letter. Such paths go by the name of their open
/// descriptor.
std::string name_for_mpi(const std::string& path, int descriptor) {
  constexpr std::size_t longest = 200;
  const bool safe = !path.contains(':') && path.size() > 1 && path.size() <= longest;
  return safe ? path : fmt::format("/dev/fd/{}", descriptor);
}
#endif

}  // namespace

void throw_file_error(std::string_view action, int error_number) {
  const std::string cause =
      error_number == ENOSPC ? "the disk is full" : std::generic_category().message(error_number);
  throw InputError(fmt::format("cannot {}: {}", action, cause));
}

struct SharedFile::Handles {
  int descriptor = -1;  // Open under MPI too, whose errors do not name their causes.
  std::uint64_t size = 0;
#if QUARKLINE_HAS_MPI
  MPI_File mpi = MPI_FILE_NULL;
#endif

  Handles() = default;
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles() {
#if QUARKLINE_HAS_MPI
    if (mpi != MPI_FILE_NULL) MPI_File_close(&mpi);
#endif
    if (descriptor >= 0) ::close(descriptor);
  }

  [[nodiscard]] std::size_t read_some(std::uint64_t offset, std::span<std::byte> bytes) const {
#if QUARKLINE_HAS_MPI
    if (mpi != MPI_FILE_NULL) {
      MPI_Status status{};
      check_mpi("read", MPI_File_read_at(mpi, static_cast<MPI_Offset>(offset), bytes.data(),
                                         static_cast<int>(bytes.size()), MPI_BYTE, &status));
      return bytes_moved(status);
    }
#endif
    return checked("read",
                   ::pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
  }

  [[nodiscard]] std::size_t write_some(std::uint64_t offset,
                                       std::span<const std::byte> bytes) const {
#if QUARKLINE_HAS_MPI
    if (mpi != MPI_FILE_NULL) {
      MPI_Status status{};
      check_mpi("write", MPI_File_write_at(mpi, static_cast<MPI_Offset>(offset), bytes.data(),
                                           static_cast<int>(bytes.size()), MPI_BYTE, &status));
      return bytes_moved(status);
    }
#endif
    return checked("write",
                   ::pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
  }
};

SharedFile::SharedFile([[maybe_unused]] const Communicator& communicator,
                       const std::filesystem::path& path, Access access)
    : handles_(std::make_unique<Handles>()) {
  const bool reading = access == Access::read;
  // Without O_NONBLOCK, opening a pipe waits for its other end.
  handles_->descriptor =
      ::open(path.c_str(), (reading ? O_RDONLY : O_WRONLY) | O_CLOEXEC | O_NONBLOCK);
  struct stat status{};
  if (handles_->descriptor < 0 || ::fstat(handles_->descriptor, &status) != 0) {
    throw_file_error("open", errno);
  }
  if (S_ISDIR(status.st_mode)) throw InputError("this is a directory, not a file");
  if (reading && !S_ISREG(status.st_mode)) {
    throw InputError("this is a pipe or a device, not a regular file");
  }
  handles_->size = static_cast<std::uint64_t>(status.st_size);

#if QUARKLINE_HAS_MPI
  if (communicator.mpi_handle()) {
    const std::string name = name_for_mpi(path.string(), handles_->descriptor);
    check_mpi("open",
              MPI_File_open(MPI_COMM_SELF, name.c_str(), reading ? MPI_MODE_RDONLY : MPI_MODE_RDWR,
                            MPI_INFO_NULL, &handles_->mpi));
    MPI_File_set_errhandler(handles_->mpi, MPI_ERRORS_RETURN);
  }
#endif
}

SharedFile::SharedFile(SharedFile&& other) noexcept = default;
SharedFile& SharedFile::operator=(SharedFile&& other) noexcept = default;
SharedFile::~SharedFile() = default;

std::uint64_t SharedFile::size() const { return handles_->size; }

void SharedFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  transfer(offset, bytes, "cannot read: the file is cut short",
           [&](std::uint64_t at, auto piece) { return handles_->read_some(at, piece); });
}

void SharedFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  // Open MPI reports a failed write as a success that moved no bytes.
  transfer(offset, bytes, "cannot write: the disk is full or failing",
           [&](std::uint64_t at, auto piece) { return handles_->write_some(at, piece); });
}

void SharedFile::reserve(std::uint64_t bytes) {
  if (::fallocate(handles_->descriptor, 0, 0, static_cast<off_t>(bytes)) == 0) return;
  const int cause = errno;
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
    throw_file_error(fmt::format("write {} bytes", bytes), cause);
  }
}

void SharedFile::sync() {
#if QUARKLINE_HAS_MPI
  if (handles_->mpi != MPI_FILE_NULL) check_mpi("write", MPI_File_sync(handles_->mpi));
#endif
  checked("write", ::fsync(handles_->descriptor));
}

}  // namespace quarkline
