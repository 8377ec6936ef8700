#include "quarkline/job/hmc_plan.hpp"

#include <limits>

#include "quarkline/force/loop_list.hpp"
#include "quarkline/hmc/factors.hpp"
#include "quarkline/job/configurations.hpp"
#include "quarkline/job/plan.hpp"

namespace quarkline::job {
namespace {

constexpr int most_trajectories = 1000000000;

int hisq_flavours(const std::vector<SeaQuarks>& sea) {
  int count = 0;
  for (const SeaQuarks& quarks : sea)
    if (quarks.quark.action == Action::hisq) count += quarks.flavours;
  return count;
}

LoopList read_loops(const Section& gauge) {
  LoopList loops;
  for (const auto& [name, section] : gauge.named_tables("loops")) {
    section.allow({"path", "weight", "all_orientations"});
    loops.push_back({section.get<std::string>("path"), section.get<double>("weight"),
                     section.get<bool>("all_orientations", true)});
    section.checked("path", [&] { return distinct_loops({loops.back()}); });
  }
  return loops;
}

GaugeAction read_gauge_action(const Section& section, const std::vector<SeaQuarks>& sea) {
  section.allow({"action", "beta", "u0", "weights", "loops"});
  const std::string action =
      section.one_of("action", {"wilson", "symanzik", "one-loop", "iwasaki", "loops"});
  if (section.has("u0") && action != "one-loop") section.fail("u0", "is for the action 'one-loop'");
  for (const std::string key : {"weights", "loops"})
    if (section.has(key) && action != "loops") section.fail(key, "is for the action 'loops'");
  if (action == "loops" && section.has("weights") == section.has("loops"))
    section.fail("action", "'loops' needs either 'weights' or tables [gauge.loops.NAME]");
  GaugeAction gauge{section.positive("beta"), wilson_weights};
  if (action == "symanzik") gauge.weights = symanzik_weights;
  if (action == "iwasaki") gauge.weights = iwasaki_weights;
  if (action == "one-loop") {
    const double u0 = section.positive("u0");
    gauge.weights = section.checked("u0", [&] { return one_loop_weights(u0, hisq_flavours(sea)); });
  }
  if (section.has("loops")) gauge.weights = read_loops(section);
  if (section.has("weights")) {
    const auto weights = section.get<std::vector<double>>("weights");
    if (weights.size() != 3)
      section.fail("weights", "needs three numbers: [plaquette, rectangle, parallelogram]");
    gauge.weights = LoopWeights{weights[0], weights[1], weights[2]};
  }
  return gauge;
}

void read_integrator(const Section& section, HmcOptions& options) {
  section.allow({"length", "scheme", "steps"});
  options.trajectory_length = section.positive("length", options.trajectory_length);
  const auto steps = section.get<std::vector<int>>("steps");
  auto schemes = section.get<Names>("scheme", Names{"omelyan"});
  if (schemes.size() == 1) schemes.resize(steps.size(), schemes[0]);
  if (schemes.size() != steps.size())
    section.fail("scheme", fmt::format("needs one name, or {} as 'steps' has", steps.size()));
  Names known;
  for (const Integrator integrator : all_integrators) known.emplace_back(name(integrator));
  options.levels.clear();
  for (std::size_t level = 0; level < steps.size(); ++level) {
    section.require_among("scheme", schemes[level], known);
    const auto place = std::ranges::find(known, schemes[level]) - known.begin();
    options.levels.push_back({all_integrators.at(place), steps[level]});
  }
  section.checked("", [&] { return hmc::checked(options); });
}

void read_tolerances(const Section& section, HmcOptions& options) {
  section.allow({"tolerance", "force_tolerance", "max_iterations"});
  options.tolerance = section.positive("tolerance", options.tolerance);
  options.force_tolerance = section.positive("force_tolerance", options.force_tolerance);
  options.max_iterations = section.get<int>("max_iterations", options.max_iterations);
  section.checked("", [&] { return hmc::checked(options); });
}

SeaQuarks read_sea_quarks(const std::string& name, const Section& section, int level_count) {
  SeaQuarks quarks{name, read_quark(section, {"flavours", "stout", "hasenbusch", "levels",
                                              "pseudofermions", "spectrum"})};
  quarks.flavours = section.get<int>("flavours");
  if (section.has("stout")) {
    const Section stout = section.table("stout");
    stout.allow({"rho", "steps"});
    quarks.stout_rho = stout.positive("rho");
    quarks.stout_steps = stout.get<int>("steps");
  }

  const Section means = section.unrecorded();
  quarks.hasenbusch = means.get<std::vector<double>>("hasenbusch", quarks.hasenbusch);
  quarks.levels = means.get<std::vector<int>>("levels", quarks.levels);
  quarks.pseudofermions = means.get<int>("pseudofermions", quarks.pseudofermions);
  if (const auto ends = means.get_if_given<std::vector<double>>("spectrum")) {
    if (ends->size() != 2) section.fail("spectrum", "needs two numbers: [lower, upper]");
    quarks.spectrum = {ends->front(), ends->back()};
  }
  return section.checked("", [&] { return hmc::checked(quarks, level_count); });
}

void read_start(const std::filesystem::path& file, const Section& top, HmcPlan& plan) {
  auto start = top.get<std::string>("start", "cold");
  if (start == "unit") start = "cold";
  if (start == "random") start = "hot";
  top.record("start", start);
  plan.hot = start == "hot";
  if (start.empty()) top.fail("start", R"(needs "cold", "hot" or the name of a gauge file)");
  if (start != "cold" && !plan.hot) plan.start_file = beside(file, start);
  if (plan.start_file.empty() || top.has("lattice")) {
    plan.extents = top.unrecorded().get<Coordinates>("lattice");
    top.checked("lattice", [&] { return Geometry(*plan.extents); });
  }
  // Far from equilibrium, dH grows with the volume and nothing would be accepted.
  plan.options.warm_up =
      top.unrecorded().within("warm_up", 0, most_trajectories, plan.start_file.empty() ? 20 : 0);
}

}  // namespace

HmcPlan read_hmc_plan(const std::filesystem::path& file, const Setting& root) {
  HmcPlan plan;
  const Section top(file, root, plan.parameters);
  top.allow({"output", "lattice", "start", "seed", "trajectories", "warm_up", "save_every",
             "format", "checkpoint_seconds", "gauge", "quarks", "integrator", "solver"});
  const Section means = top.unrecorded();
  HmcOptions& options = plan.options;
  read_integrator(means.table("integrator"), options);
  read_tolerances(means.table("solver"), options);
  for (const auto& [name, section] : top.named_tables("quarks"))
    options.quarks.push_back(
        read_sea_quarks(name, section, static_cast<int>(options.levels.size())));
  // The random numbers are drawn in this order, which that of the file must not change.
  std::ranges::sort(options.quarks, {}, &SeaQuarks::name);
  top.checked("quarks", [&] { return hmc::checked(options); });
  options.gauge = read_gauge_action(top.table("gauge"), options.quarks);
  top.checked("gauge", [&] { return hmc::checked(options); });
  options.seed = top.get<std::uint64_t>("seed");
  read_start(file, top, plan);

  plan.trajectories = means.within("trajectories", 0, most_trajectories);
  plan.save_every = means.within("save_every", 0, most_trajectories, 10);
  plan.format = means.choice("format", writable_gauge_formats, "nersc");
  plan.checkpoint_seconds = means.within("checkpoint_seconds", 0, 1000000, 60);
  const auto output = means.get<std::string>("output");
  if (output.empty()) top.fail("output", "needs the name of a folder");
  plan.output = beside(file, output);
  return plan;
}

}  // namespace quarkline::job
