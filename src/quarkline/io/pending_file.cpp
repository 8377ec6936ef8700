#include "quarkline/io/pending_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <libdeflate.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <random>
#include <set>

#include "quarkline/io/collective.hpp"

namespace quarkline::io {
namespace {

namespace fs = std::filesystem;

void require_replaceable(const fs::path& destination, bool overwrite) {
  std::error_code error;
  const fs::file_type type = fs::symlink_status(destination, error).type();
  if (type == fs::file_type::not_found && destination.has_filename()) return;
  if (type == fs::file_type::directory || !destination.has_filename()) {
    throw InputError("cannot write: this names a directory, not a file");
  }
  if (error) throw_file_error("write", error.value());
  if (type != fs::file_type::regular) throw InputError("cannot write: this is not a regular file");
  if (!overwrite) {
    throw InputError("the file already exists, and is replaced only with the option `overwrite`");
  }
}

/// Symbolic links are followed, so that the rename replaces a link's target and not the link.
fs::path resolved(const fs::path& path, std::error_code& error) {
  const fs::path whole = fs::absolute(path, error);
  return error ? whole : fs::weakly_canonical(whole, error);
}

fs::path checked_destination(const Communicator& communicator, const fs::path& path,
                             bool overwrite) {
  return on_each_rank(communicator, [&] {
    std::error_code error;
    fs::path destination = resolved(path, error);
    if (error) throw_file_error("write", error.value());
    require_replaceable(destination, overwrite);
    return destination;
  });
}

/// Makes a rename outlast a power cut. Some file systems cannot, and the data are safe anyway.
void sync_folder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

/// The same for all writers of a destination, and short however long its name is.
std::string partial_prefix(const fs::path& destination) {
  const std::string name = destination.filename();
  return fmt::format("quarkline-{:08x}-", libdeflate_crc32(0, name.data(), name.size()));
}

}  // namespace

TemporaryFile::TemporaryFile(const Communicator& communicator, const fs::path& destination)
    : owner_(communicator.rank() == 0) {
  const fs::path folder = destination.parent_path();
  const std::uint64_t tag = on_first_rank(communicator, [] {
    std::random_device entropy;
    return std::uniform_int_distribution<std::uint64_t>()(entropy);
  });
  path_ = folder / fmt::format("{}{:016x}.partial", partial_prefix(destination), tag);
  on_first_rank(communicator, [&] {
    const int descriptor = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
      const int cause = errno;
      throw_file_error("write in the directory " + folder.string(), cause);
    }
    ::close(descriptor);
  });
}

TemporaryFile::~TemporaryFile() {
  if (owner_) ::unlink(path_.c_str());
}

PendingFile::PendingFile(const Communicator& communicator, const fs::path& path, bool overwrite)
    : communicator_(communicator),
      overwrite_(overwrite),
      destination_(checked_destination(communicator, path, overwrite)),
      temporary_(communicator, destination_),
      file_(on_each_rank(communicator, [&] {
        return SharedFile(communicator, temporary_.path(), SharedFile::Access::write);
      })) {}

void PendingFile::commit() {
  communicator_.together([&] { file_.sync(); });
  on_first_rank(communicator_, [&] {
    // Unlike rename, link fails if another job has taken the name in the meantime. It also fails
    // on file systems without hard links.
    if (overwrite_ || ::link(temporary_.path().c_str(), destination_.c_str()) != 0) {
      require_replaceable(destination_, overwrite_);
      std::error_code error;
      fs::rename(temporary_.path(), destination_, error);
      if (error) throw_file_error("write", error.value());
    }
    ::unlink(temporary_.path().c_str());  // Now, as the sync can take long.
    sync_folder(destination_.parent_path());
  });
}

void remove_partial_files(const Communicator& communicator, const std::vector<fs::path>& paths) {
  on_first_rank(communicator, [&] {
    std::error_code ignored;  // What cannot be removed only takes space.
    std::map<fs::path, std::set<std::string>> prefixes_by_folder;
    for (const fs::path& path : paths) {
      const fs::path destination = resolved(path, ignored);
      prefixes_by_folder[destination.parent_path()].insert(partial_prefix(destination));
    }
    for (const auto& [folder, prefixes] : prefixes_by_folder) {
      for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        if (name.ends_with(".partial") && prefixes.contains(name.substr(0, name.rfind('-') + 1)))
          fs::remove(entry, ignored);
      }
    }
  });
}

}  // namespace quarkline::io
