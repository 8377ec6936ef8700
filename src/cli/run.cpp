#include "cli/command.hpp"
#include "cli/output.hpp"
#include "quarkline/job/job.hpp"

namespace quarkline::cli {
namespace {

class Run final : public Command {
 public:
  Description describe() override {
    return {
        "run",
        "Measure over an ensemble as a job file says, skipping what is finished",
        "run spectrum.toml",
        {
            value("JOB", "", file_, "A TOML file, as docs/jobs.md describes").required(),
            flag("--check", check_only_, "Check the job and count what is left, but do no work"),
        }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const JobReport report = run_job(context, file_, {read, check_only_});
    Output output;
    using enum JobStatus;
    for (const JobStatus status : {measured, skipped, pending, unconverged})
      output.entry(std::string(name(status)), report.count(status));
    for (const JobItem& item : report.items) {
      Json entry{{"file", item.configuration.string()},
                 {"result", item.result.string()},
                 {"status", name(item.status)}};
      if (item.status == unconverged) entry["failure"] = item.failure;
      output.json["configurations"].push_back(entry);
    }
    if (report.count(unconverged) > 0) {
      output.failure = fmt::format("{} of {} configurations did not converge, and have no result",
                                   report.count(unconverged), report.items.size());
    }
    return output;
  }

 private:
  std::filesystem::path file_;
  bool check_only_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<Run>(); }

}  // namespace quarkline::cli
