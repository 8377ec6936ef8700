#pragma once

#include <filesystem>
#include <vector>

#include "quarkline/comm/shared_file.hpp"

namespace quarkline::io {

/// An empty file with a new name beside a destination, which rank 0 creates and removes.
class TemporaryFile {
 public:
  /// Collective.
  TemporaryFile(const Communicator& communicator, const std::filesystem::path& destination);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  bool owner_;
  std::filesystem::path path_;
};

/// A file that all ranks write under a temporary name beside its destination. It gets its real
/// name only once it is whole and on the disk, and is removed if it never does.
class PendingFile {
 public:
  /// Collective. Throws InputError if the destination cannot or may not be written.
  PendingFile(const Communicator& communicator, const std::filesystem::path& path, bool overwrite);

  [[nodiscard]] SharedFile& file() { return file_; }
  /// Collective.
  void commit();

 private:
  Communicator communicator_;
  bool overwrite_;
  std::filesystem::path destination_;
  TemporaryFile temporary_;
  SharedFile file_;
};

/// Removes what writers of these paths left behind when they were killed: part of a file, a trial
/// of the folder, or the second name of a whole file. Collective.
void remove_partial_files(const Communicator& communicator,
                          const std::vector<std::filesystem::path>& paths);

}  // namespace quarkline::io
