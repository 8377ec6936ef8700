#include "quarkline/job/result_folder.hpp"

#include <nlohmann/json.hpp>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/pending_file.hpp"
#include "quarkline/job/file_digest.hpp"

namespace quarkline::job {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int result_format = 1;

std::string json_text(const json& value) {
  return value.dump(-1, ' ', true, json::error_handler_t::replace);
}

json as_json(const Parameters& parameters) {
  json object;
  for (const auto& [key, value] : parameters) object[key] = json::parse(value);
  return object;
}

/// No object if the file is damaged, or is no result.
json stored_json(const fs::path& file, const std::string& name) {
  return json::parse(read_npz_data(file, name).value_or(""), nullptr, false);
}

std::string in_hex(std::uint32_t crc) { return fmt::format("{:08x}", crc); }

void require_same_job(const fs::path& file, const json& ours) {
  const json theirs = stored_json(file, "job.parameters");
  if (!theirs.is_object()) return;
  const std::string_view format(reinterpret_cast<const char*>(&result_format), sizeof(int));
  if (read_npz_data(file, "job.format") != format) {
    throw InputError(fmt::format("{}: this release adds only to results of format {}",
                                 file.string(), result_format));
  }
  const auto shown = [](const json& object, const std::string& key) {
    return object.contains(key) ? json_text(object.at(key)) : "absent";
  };
  for (const json* side : {&ours, &theirs}) {
    for (const auto& [key, unused] : side->items()) {
      if (shown(theirs, key) == shown(ours, key)) continue;
      throw InputError(fmt::format(
          "{} was measured with other parameters: {} is {} there and {} in this job. Results are "
          "never mixed, so give this job another output folder",
          file.string(), key, shown(theirs, key), shown(ours, key)));
    }
  }
}

}  // namespace

ResultFolder::ResultFolder(fs::path folder, Parameters parameters)
    : folder_(std::move(folder)), parameters_(std::move(parameters)) {}

fs::path ResultFolder::result_of(const fs::path& configuration) const {
  return folder_ / configuration.filename() += ".npz";
}

void ResultFolder::require_one_job() {
  std::error_code error;
  const fs::directory_iterator entries(folder_, error);
  if (error && error != std::errc::no_such_file_or_directory)
    io::naming_path(folder_, [&] { throw_file_error("keep results here", error.value()); });
  const json ours = as_json(parameters_);
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().extension() == ".npz" && entry.is_regular_file(error) &&
        seen_.insert(entry).second)
      require_same_job(entry, ours);
  }
}

bool ResultFolder::has_result(const fs::path& configuration) const {
  const fs::path file = result_of(configuration);
  std::error_code error;
  if (!fs::exists(file, error)) return false;
  const json gauge = fs::is_regular_file(file, error) ? stored_json(file, "job.gauge") : json();
  if (!gauge.is_object() || !stored_json(file, "job.parameters").is_object()) {
    throw InputError(
        fmt::format("{} is damaged or is no result of Quarkline; move it away to measure {} again",
                    file.string(), configuration.string()));
  }
  if (gauge.value("start_crc32", json()) != in_hex(crc_of_start(configuration)) ||
      gauge.value("bytes", json()) != fs::file_size(configuration, error) ||
      (changed_since(configuration, file) &&
       gauge.value("crc32", json()) != in_hex(crc_of_whole(configuration)))) {
    throw InputError(fmt::format(
        "{} was measured on another gauge file than {} is now. Results are never mixed, so move "
        "it away or give this job another output folder",
        file.string(), configuration.string()));
  }
  return true;
}

void ResultFolder::require_writable(const fs::path& configuration) const {
  io::naming_path(folder_, [&] {
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) throw_file_error("make this folder", error.value());
    const io::PendingFile trial(Communicator(), result_of(configuration), true);
  });
}

void ResultFolder::write(const fs::path& configuration, NpzWriter arrays,
                         const Provenance& provenance) {
  // Another job may write to the folder at any time, even this very result.
  const auto is_done = [&] {
    require_one_job();
    return has_result(configuration);
  };
  if (is_done()) return;

  arrays.add("job.format", result_format);
  arrays.add("job.parameters", json_text(as_json(parameters_)));
  arrays.add("job.gauge", json_text({{"file", configuration.filename().string()},
                                     {"start_crc32", in_hex(crc_of_start(configuration))},
                                     {"crc32", in_hex(provenance.gauge_crc)},
                                     {"bytes", fs::file_size(configuration)},
                                     {"plaquette", provenance.plaquette}}));
  arrays.add("job.solves", json_text({{"count", provenance.solves},
                                      {"iterations", provenance.iterations},
                                      {"worst_residual", provenance.worst_residual},
                                      {"device", provenance.device},
                                      {"ranks", provenance.ranks}}));
  const std::string bytes = arrays.archive();
  const fs::path file = result_of(configuration);
  try {
    io::naming_path(file, [&] {
      io::PendingFile pending(Communicator(), file, false);
      pending.file().write(0, std::as_bytes(std::span(bytes)));
      pending.commit();
    });
  } catch (const InputError&) {
    if (!is_done()) throw;
  }
}

}  // namespace quarkline::job
