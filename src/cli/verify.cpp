#include "quarkline/check/verify.hpp"

#include <ranges>

#include "cli/action_options.hpp"
#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"

namespace quarkline::cli {
namespace {

void add_case(Output& output, const std::string& name, const Comparison& c) {
  Json entry{{"name", name},
             {"passed", c.passed},
             {"relative_deviation", c.relative_deviation},
             {"max_deviation", c.max_deviation},
             {"tolerance", c.tolerance},
             {"worst_column", c.worst_column},
             {"norm", c.norm},
             {"reference_norm", c.reference_norm}};
  output.line("{:<60} {:13.7e} {:13.7e} {:8.1e} {:8.1e} {}", name, c.norm, c.reference_norm,
              c.relative_deviation, c.max_deviation, c.passed ? "ok" : "FAILED");
  if (!c.passed) {
    entry["beyond_power_of_ten"] = c.beyond_power_of_ten;
    output.line("    column {} is the worst, and the tolerance is {:.0e}", c.worst_column,
                c.tolerance);
    for (const auto [power, count] : std::views::enumerate(c.beyond_power_of_ten))
      output.line("    {:9} components are off by more than 1e-{:02}", count, power);
  }
  output.json["cases"].push_back(entry);
}

class Verify final : public Command {
 public:
  Description describe() override {
    const Choices<Dagger> daggers{{"no", Dagger::no}, {"yes", Dagger::yes}};
    return {
        "verify", "Check the operators against a plain host reference, on 4x6x8x10 or on --dims",
        "verify --action clover,hisq --precision f32 --partition zt",
        std::vector{
            some_of("--action", named(all_actions), options_.actions, "Actions (default: all)"),
            some_of("--form", named(all_forms), options_.forms, "Operator forms (default: all)"),
            some_of("--dagger", daggers, options_.daggers, "The adjoint or not (default: both)"),
            some_of("--precision", named(all_precisions), options_.precisions,
                    "Precisions (default: all)"),
            some_of("--link-format", named(all_link_formats), options_.link_formats,
                    "Link formats (default: all)"),
            positive_value("--columns", "N", options_.columns,
                           fmt::format("The size of the batch (default: {})", options_.columns)),
            flag("--open-time", options_.open_time, "Zero the time links of the last slice"),
            value("--seed", "S", options_.seed,
                  fmt::format("Of the links and inputs (default: {})", options_.seed)),
        } + boundary_options(options_.boundary)};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    VerifyOptions options = options_;
    options.extents = read.dims;
    const VerifyReport report = verify(context, options);

    Output output;
    output.entry("dims", report.geometry.extents());
    output.entry("device", context.device().description());
    output.entry("ranks", report.geometry.ranks());
    if (report.geometry.has_halos())
      output.entry("partitioned", letters(report.geometry.partitioned()));
    output.line("\n{:<60} {:>13} {:>13} {:>8} {:>8}", "case", "norm", "reference", "relative",
                "largest");
    for (const auto& [name, comparison] : report.cases) add_case(output, name, comparison);

    output.json["passed"] = report.failures() == 0;
    output.line("\n{} of {} cases passed", report.cases.size() - report.failures(),
                report.cases.size());
    if (report.failures() > 0)
      output.failure = fmt::format("{} cases differ from the reference", report.failures());
    return output;
  }

 private:
  VerifyOptions options_;
};

}  // namespace

std::unique_ptr<Command> verify_command() { return std::make_unique<Verify>(); }

}  // namespace quarkline::cli
