#include "quarkline/job/hmc_log.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "quarkline/comm/shared_file.hpp"
#include "quarkline/io/collective.hpp"

namespace quarkline::job {
namespace {

double mean_of(std::span<const double> values) {
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

ChainMean binned_mean(std::span<const double> values) {
  constexpr std::size_t bins = 20;
  const double mean = values.empty() ? NAN : mean_of(values);
  if (values.size() < bins) return {mean, NAN};
  double squares = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const std::size_t first = bin * values.size() / bins;
    const std::size_t end = (bin + 1) * values.size() / bins;
    squares += std::pow(mean_of(values.subspan(first, end - first)) - mean, 2);
  }
  return {mean, std::sqrt(squares / (bins * (bins - 1)))};
}

}  // namespace

HmcLog::HmcLog(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "ae"), &std::fclose) {
  require(file_ != nullptr);
  // Some cluster file systems have no locks, and give another error.
  if (::flock(::fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw InputError(fmt::format("{}: another run is writing to this folder", path_.string()));
}

void HmcLog::cut_to(std::uint64_t bytes) {
  if (sync() > bytes) require(::ftruncate(::fileno(file_.get()), static_cast<off_t>(bytes)) == 0);
}

void HmcLog::append(const Trajectory& trajectory) {
  nlohmann::ordered_json line{
      {"trajectory", trajectory.number},   {"delta_h", trajectory.delta_h},
      {"accepted", trajectory.accepted},   {"warm_up", trajectory.warm_up},
      {"plaquette", trajectory.plaquette}, {"iterations", trajectory.iterations}};
  for (const auto& [name, level, rms, largest] : trajectory.forces)
    line["forces"].push_back(
        {{"name", name}, {"level", level}, {"rms", rms}, {"largest", largest}});
  require(std::fputs((line.dump() + '\n').c_str(), file_.get()) >= 0 &&
          std::fflush(file_.get()) == 0);
}

std::uint64_t HmcLog::sync() {
  const int descriptor = ::fileno(file_.get());
  require(::fsync(descriptor) == 0);
  return ::lseek(descriptor, 0, SEEK_END);
}

void HmcLog::require(bool succeeded) const {
  if (!succeeded) io::naming_path(path_, [cause = errno] { throw_file_error("write", cause); });
}

LogMeans read_means(const std::filesystem::path& log, int trajectories) {
  std::vector<double> accepted;
  std::vector<double> plaquettes;
  std::vector<double> weights;
  std::ifstream lines(log);
  for (std::string text; std::getline(lines, text);) {
    auto line = nlohmann::json::parse(text, nullptr, false);
    if (!line.is_object() || line["warm_up"] != false || line["trajectory"] > trajectories)
      continue;
    if (!line["plaquette"].is_number()) continue;
    accepted.push_back(line["accepted"] == true ? 1 : 0);
    plaquettes.push_back(line["plaquette"]);
    weights.push_back(line["delta_h"].is_number() ? std::exp(-line["delta_h"].get<double>()) : 0);
  }
  return {binned_mean(accepted), binned_mean(plaquettes), binned_mean(weights)};
}

}  // namespace quarkline::job
