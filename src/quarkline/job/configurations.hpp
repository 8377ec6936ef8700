#pragma once

#include "quarkline/io/gauge_file.hpp"
#include "quarkline/job/section.hpp"

namespace quarkline::job {

/// A path in a job file counts from that file's folder, or after ~/ from the home folder.
std::filesystem::path beside(const std::filesystem::path& job_file, const std::string& path);

/// The gauge files that some paths and shell patterns name: each once, and those of a pattern in
/// the order of their numbers. It is an InputError if a pattern matches none, or two have the same
/// name.
std::vector<std::filesystem::path> find_configurations(const Communicator& communicator,
                                                       const std::filesystem::path& job_file,
                                                       const Names& patterns);

/// Checks the header and the size of every file, and that all have the same extents.
Coordinates common_extents(const Context& context, const std::vector<std::filesystem::path>& files,
                           const ReadOptions& options);

}  // namespace quarkline::job
