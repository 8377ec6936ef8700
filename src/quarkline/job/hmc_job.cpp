#include "quarkline/job/hmc_job.hpp"

#include <chrono>

#include "quarkline/io/chain.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/file_pattern.hpp"
#include "quarkline/io/pending_file.hpp"
#include "quarkline/job/configurations.hpp"
#include "quarkline/job/hmc_checkpoint.hpp"
#include "quarkline/job/hmc_log.hpp"
#include "quarkline/job/plan.hpp"

// The checkpoint is the one record of where a chain stands. The log is on the disk before it, and
// is cut back to it on a restart. A configuration is written after it, and on a restart if it is
// missing.

namespace quarkline {
namespace job {
namespace {

HmcPlan plan_of(const std::filesystem::path& file, const Setting& root) {
  Parameters unused;
  if (const Section top(file, root, unused); top.has("measurements"))
    top.fail("measurements", "makes this a job for run, not for hmc");
  return read_hmc_plan(file, root);
}

class Simulation {
 public:
  Simulation(const Context& context, const std::filesystem::path& file, const JobOptions& options)
      : context_(context),
        ranks_(context.communicator()),
        options_(options),
        file_(file),
        root_(read_toml(ranks_, file)),
        plan_(plan_of(file, root_)),
        checkpoint_(plan_.output / "chain.checkpoint"),
        log_path_(plan_.output / "log.jsonl") {
    find_checkpoint();
  }

  HmcReport run() {
    if (options_.check_only) return report(saved_.trajectories);
    io::on_first_rank(ranks_, [&] { open_log(); });
    find_checkpoint();  // Another run may have gone on until the log was locked.
    io::on_first_rank(ranks_, [&] { require_nothing_ahead(); });
    io::remove_partial_files(ranks_, {checkpoint_});
    HmcOptions algorithm = plan_.options;
    algorithm.trajectories_done = saved_.trajectories;
    Hmc chain(first_links(), algorithm);
    io::on_first_rank(ranks_, [&] { log_->cut_to(saved_.log_bytes); });
    if (resumes_) {
      context_.log(fmt::format("{}: going on after trajectory {}", checkpoint_.string(),
                               saved_.trajectories));
      keep_configuration(chain);
    } else {
      save(chain);
    }

    std::string failure;
    try {
      while (chain.trajectories() < plan_.trajectories) advance(chain);
    } catch (const HmcFailure& cause) {
      failure = fmt::format("trajectory {} failed: {}", chain.trajectories() + 1, cause.what());
    }
    if (chain.trajectories() > saved_.trajectories) save(chain);
    return report(chain.trajectories(), failure);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  }

  void find_checkpoint() {
    resumes_ = io::is_taken(context_, checkpoint_);
    if (resumes_) {
      saved_ = describe_checkpoint(context_, checkpoint_, plan_);
    } else {
      io::on_first_rank(ranks_, [&] { require_no_chain(); });
      saved_.extents = plan_.start_file.empty() ? plan_.extents.value() : extents_of_start();
    }
    const Lattice lattice(context_, saved_.extents);  // This checks the rank grid.
    for (const SeaQuarks& sea : plan_.options.quarks)
      require_wide_boxes(lattice.geometry(), sea.quark);
  }

  /// Only a new chain needs its start file.
  [[nodiscard]] Coordinates extents_of_start() const {
    Parameters unused;
    const Section top(file_, root_, unused);
    if (!io::is_taken(context_, plan_.start_file)) {
      top.fail("start",
               fmt::format(R"(needs "cold", "hot" or a gauge file, and there is no file {})",
                           plan_.start_file.string()));
    }
    try {
      return common_extents(context_, {plan_.start_file}, read_options());
    } catch (const InputError& error) {
      std::string cause = error.what();
      const std::string option = "`dims`";
      if (const auto at = cause.find(option); at != std::string::npos && !options_.read.dims)
        cause.replace(at, option.size(), "'lattice'");
      top.fail("start", "is wrong: " + cause);
    }
  }

  void require_no_chain() const {
    std::error_code ignored;  // Writing will name the cause.
    for (const auto& entry : std::filesystem::directory_iterator(plan_.output, ignored)) {
      const bool is_log = entry.path() == log_path_ && entry.file_size(ignored) > 0;
      if (!is_log && !entry.path().filename().string().starts_with("cfg.")) continue;
      throw InputError(fmt::format(
          "{} belongs to a chain whose checkpoint is missing. Chains are never mixed, so give this "
          "job another output folder; 'start' can name the last configuration",
          entry.path().string()));
    }
  }

  /// No kill leaves that, but an older checkpoint that was put back does.
  void require_nothing_ahead() const {
    for (const GaugeFormat format : writable_gauge_formats) {
      for (const auto& [file, number] : configurations(format).existing()) {
        if (number <= saved_.trajectories) continue;
        throw InputError(fmt::format(
            "{} is later than the checkpoint, which is at trajectory {}. Chains are never mixed, "
            "so move the later configurations away, or give this job another output folder",
            file.string(), saved_.trajectories));
      }
    }
  }

  [[nodiscard]] io::FilePattern configurations(GaugeFormat format) const {
    return io::FilePattern(plan_.output / ("cfg.{}." + std::string(name(format))));
  }

  void open_log() {
    std::error_code error;
    std::filesystem::create_directories(plan_.output, error);
    if (error)
      io::naming_path(plan_.output, [&] { throw_file_error("make this folder", error.value()); });
    log_.emplace(log_path_);
  }

  [[nodiscard]] ReadOptions read_options() const {
    return {plan_.extents ? plan_.extents : options_.read.dims, options_.read.ignore_checksum};
  }

  [[nodiscard]] GaugeField first_links() const {
    if (resumes_) return read_checkpoint(context_, checkpoint_);
    if (!plan_.start_file.empty()) return read_gauge(context_, plan_.start_file, read_options());
    const Lattice lattice(context_, saved_.extents);
    return plan_.hot ? random_gauge(lattice, plan_.options.seed) : GaugeField(lattice);
  }

  void advance(Hmc& chain) {
    const Clock::time_point start = Clock::now();
    const Trajectory done = chain.step();
    io::on_first_rank(ranks_, [&] { log_->append(done); });
    context_.log(fmt::format("trajectory {}: dH {:+.4g}, {}{}, plaquette {:.7f}, {:.3g} s",
                             done.number, done.delta_h, done.accepted ? "accepted" : "rejected",
                             done.warm_up ? " in the warm-up" : "", done.plaquette,
                             seconds_since(start)));
    const bool overdue = io::on_first_rank(
        ranks_, [&] { return seconds_since(last_save_) >= plan_.checkpoint_seconds; });
    if (overdue || is_kept(done.number)) save(chain);
  }

  void save(const Hmc& chain) {
    const std::uint64_t log_bytes = io::on_first_rank(ranks_, [&] { return log_->sync(); });
    write_checkpoint(chain.links(), checkpoint_, plan_, chain.trajectories(), log_bytes);
    saved_.trajectories = chain.trajectories();
    last_save_ = Clock::now();
    keep_configuration(chain);
  }

  [[nodiscard]] bool is_kept(int number) const {
    return plan_.save_every > 0 && number > 0 && number % plan_.save_every == 0;
  }

  void keep_configuration(const Hmc& chain) const {
    const int number = chain.trajectories();
    const auto path = configurations(plan_.format).with(number);
    if (!is_kept(number)) return;
    io::remove_partial_files(ranks_, {path});
    if (io::is_taken(context_, path)) return;
    WriteOptions write{.format = plan_.format};
    if (holds_metadata(plan_.format)) {
      write.metadata = plan_.parameters;
      write.metadata["trajectory"] = std::to_string(number);
    }
    write_gauge(chain.links(), path, write);
  }

  [[nodiscard]] HmcReport report(int trajectories, std::string failure = {}) const {
    const auto [acceptance, plaquette, weight] =
        io::on_first_rank(ranks_, [&] { return read_means(log_path_, trajectories); });
    return {trajectories,       std::max(plan_.trajectories - trajectories, 0),
            std::move(failure), acceptance,
            plaquette,          weight};
  }

  const Context& context_;
  const Communicator& ranks_;
  const JobOptions& options_;
  const std::filesystem::path& file_;
  Setting root_;
  HmcPlan plan_;
  std::filesystem::path checkpoint_;
  std::filesystem::path log_path_;
  bool resumes_ = false;
  Checkpoint saved_;
  std::optional<HmcLog> log_;  ///< On rank 0.
  Clock::time_point last_save_ = Clock::now();
};

}  // namespace
}  // namespace job

HmcReport run_hmc(const Context& context, const std::filesystem::path& job_file,
                  const JobOptions& options) {
  return job::Simulation(context, job_file, options).run();
}

}  // namespace quarkline
