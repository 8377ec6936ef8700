#include "quarkline/job/job.hpp"

#include <chrono>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/pending_file.hpp"
#include "quarkline/job/configurations.hpp"
#include "quarkline/job/file_digest.hpp"
#include "quarkline/job/measurements.hpp"

namespace quarkline {
namespace job {
namespace {

/// A job that has passed every check which needs no physics.
class Runner {
 public:
  Runner(const Context& context, const std::filesystem::path& file, const JobOptions& options)
      : context_(context), ranks_(context.communicator()), options_(options) {
    const Setting root = read_toml(ranks_, file);
    Parameters unused;
    std::vector<std::filesystem::path> files;
    Coordinates extents{max_extent, max_extent, max_extent, max_extent};
    try {
      files = find_configurations(ranks_, file,
                                  Section(file, root, unused).get<Names>("configurations"));
      extents = common_extents(context, files, options.read);
    } catch (const InputError&) {
      // A mistake in the text may be the cause, and can be found without the gauge files.
      read_plan(file, root, extents);
      throw;
    }
    plan_ = read_plan(file, root, extents);
    const Lattice lattice(context, extents);
    for (const auto& [name, quark] : plan_.quarks) require_wide_boxes(lattice.geometry(), quark);

    folder_.emplace(plan_.output, plan_.parameters);
    io::on_first_rank(ranks_, [&] { folder_->require_one_job(); });
    for (const std::filesystem::path& configuration : files) {
      JobItem& item = report_.items.emplace_back(configuration, folder_->result_of(configuration));
      if (is_finished(item)) item.status = JobStatus::skipped;
    }
  }

  JobReport run() {
    std::vector<JobItem*> pending;
    for (JobItem& item : report_.items)
      if (item.status == JobStatus::pending) pending.push_back(&item);
    if (options_.check_only) return report_;
    remove_leftovers();
    if (pending.empty()) return report_;
    io::on_first_rank(ranks_, [&] { folder_->require_writable(pending[0]->configuration); });
    context_.log(fmt::format("measuring {} of {} configurations into {}", pending.size(),
                             report_.items.size(), plan_.output.string()));

    std::optional<ReadAhead> ahead(std::in_place, ranks_, pending[0]->configuration);
    for (std::size_t i = 0; i < pending.size(); ++i) {
      Provenance provenance;
      std::optional<GaugeField> links = read_unless_corrupt(*ahead, provenance);
      if (i + 1 < pending.size()) ahead.emplace(ranks_, pending[i + 1]->configuration);
      if (links) measure(*pending[i], std::move(*links), provenance);
      context_.progress("configurations", (i + 1.0) / static_cast<double>(pending.size()));
    }
    remove_leftovers();
    if (corrupt_.empty()) return report_;
    throw InputError(
        fmt::format("{} of {} configurations could not be read, and have no result. {}",
                    corrupt_.size(), report_.items.size(), corrupt_.front()));
  }

 private:
  bool is_finished(const JobItem& item) const {
    return io::on_first_rank(ranks_, [&] { return folder_->has_result(item.configuration); });
  }

  /// Only of finished results, as another copy of the job may be writing any other.
  void remove_leftovers() const {
    std::vector<std::filesystem::path> finished;
    for (const JobItem& item : report_.items) {
      if (item.status == JobStatus::measured || item.status == JobStatus::skipped)
        finished.push_back(item.result);
    }
    io::remove_partial_files(ranks_, finished);
  }

  std::optional<GaugeField> read_unless_corrupt(ReadAhead& ahead, Provenance& provenance) {
    try {
      provenance.gauge_crc = ahead.crc();
      return read_gauge(context_, ahead.file(), options_.read);
    } catch (const InputError& error) {
      context_.log(corrupt_.emplace_back(error.what()));
      return {};
    }
  }

  void measure(JobItem& item, GaugeField links, Provenance& provenance) {
    const auto start = std::chrono::steady_clock::now();
    item.status = JobStatus::skipped;
    if (is_finished(item)) return;  // By another copy of the job.
    provenance.plaquette = plaquette(links).mean();
    provenance.device = name(context_.device().backend());
    provenance.ranks = links.lattice().geometry().ranks();
    try {
      Workbench bench(plan_, std::move(links), provenance);
      NpzWriter arrays = measure_all(plan_, bench);
      io::on_first_rank(ranks_,
                        [&] { folder_->write(item.configuration, std::move(arrays), provenance); });
    } catch (const Unconverged& failure) {
      item.status = JobStatus::unconverged;
      item.failure = failure.what();
      return context_.log(
          fmt::format("{}: no result: {}", item.configuration.string(), item.failure));
    }
    item.status = JobStatus::measured;
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    context_.log(fmt::format("wrote {} after {:.1f} s", item.result.string(), taken.count()));
  }

  const Context& context_;
  const Communicator& ranks_;
  const JobOptions& options_;
  Plan plan_;
  std::optional<ResultFolder> folder_;
  JobReport report_;
  Names corrupt_;
};

}  // namespace
}  // namespace job

int JobReport::count(JobStatus status) const {
  return static_cast<int>(std::ranges::count(items, status, &JobItem::status));
}

JobReport run_job(const Context& context, const std::filesystem::path& job_file,
                  const JobOptions& options) {
  return job::Runner(context, job_file, options).run();
}

}  // namespace quarkline
