#include "quarkline/job/configurations.hpp"

#include <glob.h>

#include <cstdlib>
#include <cstring>
#include <sstream>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/gauge_header.hpp"

namespace quarkline::job {
namespace {

namespace fs = std::filesystem;

/// The job's own folder is no pattern, whatever its name.
fs::path escaped_for_glob(const fs::path& path) {
  std::string escaped;
  for (const char c : path.string()) {
    if (std::strchr("*?[\\", c) != nullptr) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// What lies among gauge files, but is no member of the ensemble. A checkpoint would pass for one.
bool is_by_product(const fs::path& file) {
  const fs::path suffix = file.extension();
  return suffix == ".checkpoint" || suffix == ".partial" || suffix == ".npz" || suffix == ".info";
}

Names matches_of(const fs::path& job_file, const std::string& pattern) {
  const fs::path literal = beside(job_file, pattern);
  std::error_code ignored;
  if (!pattern.empty() && fs::exists(literal, ignored)) return {literal};
  glob_t found{};
  ::glob(beside(escaped_for_glob(job_file), pattern).c_str(), 0, nullptr, &found);
  Names files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  std::erase_if(files, is_by_product);
  if (pattern.empty() || files.empty()) {
    throw InputError(fmt::format(
        "{}: no file matches the configurations '{}'{}", job_file.string(),
        pattern.empty() ? "" : literal.string(),
        pattern.find_first_of("{$") == std::string::npos ? "" : "; only *, ? and [] are expanded"));
  }
  std::ranges::sort(files, [](auto& a, auto& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

/// Each path ends with a NUL.
std::string list_configurations(const fs::path& job_file, const Names& patterns) {
  std::map<fs::path, fs::path> by_name;
  std::string list;
  for (const std::string& pattern : patterns) {
    for (const fs::path file : matches_of(job_file, pattern)) {
      const auto [known, is_new] = by_name.try_emplace(file.filename(), file);
      std::error_code ignored;
      if (is_new) {
        list += file.string() + '\0';
      } else if (!fs::equivalent(file, known->second, ignored)) {
        throw InputError(fmt::format(
            "{}: the configurations {} and {} have the same name, and so would their results; "
            "give each folder a job of its own",
            job_file.string(), known->second.string(), file.string()));
      }
    }
  }
  return list;
}

}  // namespace

fs::path beside(const fs::path& job_file, const std::string& path) {
  const char* home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return fs::path(home) / path.substr(2);
  return job_file.parent_path() / path;
}

std::vector<fs::path> find_configurations(const Communicator& communicator,
                                          const fs::path& job_file, const Names& patterns) {
  std::string list;
  io::on_first_rank(communicator, [&] { list = list_configurations(job_file, patterns); });
  io::share_text(communicator, list);
  std::vector<fs::path> files;
  std::istringstream entries(list);
  for (std::string entry; std::getline(entries, entry, '\0');) files.emplace_back(entry);
  return files;
}

Coordinates common_extents(const Context& context, const std::vector<fs::path>& files,
                           const ReadOptions& options) {
  std::optional<Coordinates> common;
  for (const fs::path& file : files) {
    io::naming_path(file, [&] {
      const Coordinates extents =
          io::InputFile(context, file, options).parse(io::read_gauge_header).links.extents;
      if (!common) common = Lattice(context, extents).extents();  // This checks the rank grid.
      if (extents == *common) return;
      throw InputError(fmt::format("its lattice is {}, but that of {} is {}", to_string(extents),
                                   files.front().string(), to_string(*common)));
    });
  }
  return *common;
}

}  // namespace quarkline::job
