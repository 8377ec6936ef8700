#include "cli/command.hpp"
#include "cli/output.hpp"
#include "quarkline/job/hmc_job.hpp"

namespace quarkline::cli {
namespace {

class Simulate final : public Command {
 public:
  Description describe() override {
    return {"hmc",
            "Simulate with dynamical quarks as a job file says, going on from its checkpoint",
            "hmc clover.toml",
            {
                value("JOB", "", file_, "A TOML file, as docs/hmc.md describes").required(),
                flag("--check", check_only_, "Check the job and say how far it is, but do no work"),
            }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const HmcReport report = run_hmc(context, file_, {read, check_only_});
    Output output{.failure = report.failure};
    output.entry("trajectories", report.trajectories);
    output.entry("pending", report.pending);
    const auto add_mean = [&](const std::string& key, const char* label, const ChainMean& mean) {
      output.json[key] = mean.value;
      output.json[key + "_error"] = mean.error;
      if (std::isnan(mean.value)) return;
      output.line("{:<18} {:.6f}{}", label, mean.value,
                  std::isnan(mean.error) ? "" : fmt::format(" +- {:.6f}", mean.error));
    };
    add_mean("acceptance", "acceptance", report.acceptance);
    add_mean("plaquette", "plaquette", report.plaquette);
    add_mean("exp_minus_delta_h", "exp(-dH)", report.exp_minus_delta_h);
    return output;
  }

 private:
  std::filesystem::path file_;
  bool check_only_ = false;
};

}  // namespace

std::unique_ptr<Command> hmc_command() { return std::make_unique<Simulate>(); }

}  // namespace quarkline::cli
