#include "quarkline/check/bench.hpp"

#include <map>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "quarkline/check/timing.hpp"

namespace quarkline::cli {
namespace {

std::string figure(std::optional<double> value) {
  return value && *value != 0 ? fmt::format("{:.4g}", *value) : "-";
}

void add_case(Output& output, const BenchCase& c, const BenchResult& result, bool is_standard) {
  Json entry{{"name", c.name},       {"value", nullptr},
             {"unit", name(c.unit)}, {"correct", result.correct},
             {"dims", c.extents},    {"columns", c.columns}};
  if (result.correct) {
    const double gflops = 1e-9 * result.flops / result.seconds;
    const double gb_s = 1e-9 * result.bytes / result.seconds;
    entry.update({{"value", result.value},
                  {"seconds", result.seconds},
                  {"gflop_s", gflops},
                  {"bandwidth_gb_s", result.bandwidth_gb_s}});
    if (result.bytes > 0)
      entry.update({{"gb_s", gb_s}, {"share_of_ceiling", gb_s / result.bandwidth_gb_s}});
    if (result.iterations > 0) entry["iterations"] = result.iterations;
    output.line("{:<27}{:>8} {:<9}{:>7}{:>7}{:>11.3e}{:>9.0f}{:>7}{:>8}{:>11}", c.name,
                figure(result.value), name(c.unit), figure(is_standard ? c.target : 0),
                figure(is_standard ? c.rival : 0), result.seconds, gflops, figure(gb_s),
                figure(std::round(100 * gb_s / result.bandwidth_gb_s)), figure(result.iterations));
  } else {
    output.line("{:<27} WRONG RESULT, so not timed", c.name);
    output.failure = "a benchmark gave a wrong result";
  }
  output.json["cases"].push_back(entry);
}

class BenchCommand final : public Command {
 public:
  Description describe() override {
    return {"bench",
            "Check and time operators, solvers and gauge updates; --dims times another lattice",
            "bench 'hop/*/f32'",
            {
                value("PATTERN", "", pattern_,
                      "Case names, or their beginnings up to a slash; * and ? match anything "
                      "(default: all for the device)"),
                flag("--list", list_, "Print the names, and run nothing"),
                value("--columns", "N", columns_, "Another size of batch for hops and solves"),
                value("--sweeps", "N", sweeps_,
                      "Heatbath sweeps that make each field (default: 100, or 2 for CPU cases "
                      "without a solve)"),
                value("--seed", "S", seed_, "Of the gauge fields (default: 1)"),
            }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    std::vector<BenchCase> cases =
        bench_cases(list_ && pattern_.empty() ? "*" : pattern_, context.device().backend());
    Output output;
    if (list_) {
      for (const BenchCase& c : cases) {
        output.line("{}", c.name);
        output.json["cases"].push_back({{"name", c.name}, {"unit", name(c.unit)}});
      }
      return output;
    }

    const Context first = context_for(cases.front(), context);
    output.entry("device", first.device().description());
    output.entry("commit", QUARKLINE_COMMIT);
    output.entry("bandwidth_gb_s", std::round(10 * measure_bandwidth(first)) / 10);
    output.line("\n{:<27}{:>8} {:<9}{:>7}{:>7}{:>11}{:>9}{:>7}{:>8}{:>11}", "case", "value", "unit",
                "target", "rival", "seconds", "Gflop/s", "GB/s", "% ceil.", "iterations");
    std::map<bool, Bench> benches;
    for (double done = 0; BenchCase& c : cases) {
      context.progress("bench", done++ / static_cast<double>(cases.size()));
      c.extents = read.dims.value_or(c.extents);
      if (c.task != BenchTask::propagator && c.task != BenchTask::multigrid_propagator)
        c.columns = columns_.value_or(c.columns);
      if (!benches.contains(c.for_cpu()))
        benches.try_emplace(c.for_cpu(), context_for(c, context), seed_, sweeps_);
      add_case(output, c, benches.at(c.for_cpu()).run(c), !read.dims && !columns_);
    }
    context.progress("bench", 1);
    return output;
  }

 private:
  static Context context_for(const BenchCase& c, const Context& chosen) {
    if (!c.for_cpu() || chosen.device().backend() == Backend::cpu) return chosen;
    ContextOptions options = chosen.options();
    options.backend = Backend::cpu;
    options.transport.reset();
    return Context(options);
  }

  std::string pattern_;
  bool list_ = false;
  std::optional<int> columns_;
  std::optional<int> sweeps_;
  std::uint64_t seed_ = 1;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace quarkline::cli
