#include "quarkline/gauge/flow.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"

namespace quarkline::cli {
namespace {

void add_flow_steps(Output& output, const FlowHistory& history) {
  Json& steps = output.json["steps"] = Json::array();
  output.line("\n{:>12} {:>16} {:>16} {:>16} {:>18}", "t", "plaquette", "energy_clover", "t^2 E",
              "topological_charge");
  for (const auto& [t, plaquette, clover] : history.points) {
    steps.push_back({{"t", t},
                     {"plaquette", plaquette.mean()},
                     {"plaquette_spatial", plaquette.spatial},
                     {"plaquette_temporal", plaquette.temporal},
                     {"energy_clover", clover.energy()},
                     {"energy_clover_spatial", clover.energy_spatial},
                     {"energy_clover_temporal", clover.energy_temporal},
                     {"topological_charge", clover.topological_charge},
                     {"energy_by_time_slice", clover.energy_by_time_slice},
                     {"charge_by_time_slice", clover.charge_by_time_slice}});
    output.line("{:12.6g} {:16.12f} {:16.10g} {:16.10g} {:18.10g}", t, plaquette.mean(),
                clover.energy(), t * t * clover.energy(), clover.topological_charge);
  }
  output.line("");
}

void add_flow_scale(Output& output, const std::string& key, const std::optional<double>& scale) {
  output.entry(key, scale ? Json(*scale) : Json("not reached"));
  if (!scale) output.json[key] = nullptr;
}

class FlowCommand final : public Command {
 public:
  Description describe() override {
    return {"flow",
            "Apply the gradient flow, and measure the energy, the charge, t0 and w0",
            "flow b6.nersc --step 0.02 --to 4",
            {
                value("FILE", "", file_, "A gauge file").required(),
                value("--to", "T", time_, "The flow time to reach").required(),
                positive_value("--step", "E", options_.step,
                               fmt::format("The step in flow time (default: {})", options_.step)),
                one_of("--flow", named(all_flow_kinds), options_.kind,
                       "The action that drives the flow (default: wilson)"),
                tolerance_value(options_.tolerance,
                                "Adapt the steps, to keep the error of each in any link below R"),
            }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const GaugeField links = read_gauge(context, file_, read);
    const FlowHistory history = measure_flow(links, time_, options_);

    Output output;
    output.entry("dims", links.lattice().extents());
    output.entry("device", context.device().description());
    output.entry("ranks", links.lattice().geometry().ranks());
    output.entry("flow", name(options_.kind));
    add_flow_steps(output, history);
    add_flow_scale(output, "t0", history.t0());
    add_flow_scale(output, "w0", history.w0());
    return output;
  }

 private:
  std::filesystem::path file_;
  double time_ = 0;
  FlowOptions options_;
};

}  // namespace

std::unique_ptr<Command> flow_command() { return std::make_unique<FlowCommand>(); }

}  // namespace quarkline::cli
