#include "quarkline/job/plan.hpp"

#include <limits>

#include "quarkline/gauge/smearing.hpp"
#include "quarkline/job/configurations.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/sources.hpp"

namespace quarkline::job {
namespace {

constexpr int unlimited = std::numeric_limits<int>::max();
constexpr int most_link_steps = 10000;
constexpr int most_hits = 100000;

/// How a solve gets there does not matter to the results, so it may change between runs.
SolveOptions read_solver(const Section& section) {
  section.allow({"tolerance", "solver", "max_iterations"});
  SolveOptions options;
  options.tolerance = section.positive("tolerance", options.tolerance);
  if (options.tolerance >= 1) section.fail("tolerance", "must be below 1");
  const Section means = section.unrecorded();
  options.solver = means.choice("solver", all_solvers, "auto");
  options.max_iterations = means.within("max_iterations", 1, unlimited, options.max_iterations);
  return options;
}

std::function<GaugeField(const GaugeField&)> read_link_smearing(const Section& section) {
  const std::string kind = section.kind({"steps"}, {{"ape", {"alpha"}}, {"stout", {"rho"}}});
  const int steps = section.within("steps", 1, most_link_steps);
  const std::string key = kind == "ape" ? "alpha" : "rho";
  const double weight = section.positive(key);
  if (weight > 1) section.fail(key, "must be at most 1");
  return [=](const GaugeField& links) {
    return kind == "ape" ? ape_smear(links, {weight, steps, spatial_directions})
                         : stout_smear(links, {weight, steps, spatial_directions});
  };
}

SmearingPlan read_smearing(const Section& section, const Plan& plan) {
  section.allow({"width", "steps", "links"});
  SmearingPlan smearing{{section.positive("width"), section.get_if_given<int>("steps")}};
  const bool staggered = std::ranges::all_of(
      plan.quarks, [](const auto& quark) { return is_staggered(quark.second.action); });
  const FieldKind kind = staggered ? FieldKind::colour_vector : FieldKind::spinor;
  section.record("steps",
                 section.checked("", [&] { return smearing_steps(smearing.gaussian, kind); }));
  if (section.has("links")) smearing.smear_links = read_link_smearing(section.table("links"));
  return smearing;
}

void read_noise(const Section& section, const Coordinates& extents, SourcePlan& source) {
  NoiseOptions& noise = source.noise.emplace();
  noise.noise = section.choice("noise", all_noises, "z4");
  noise.seed = section.get<std::uint64_t>("seed", 0);
  source.hits = section.within("hits", 1, most_hits, 1);
  if (section.has("time")) noise.time_slice = source.origin[time_direction];
  const Section dilution = section.table("dilution");
  dilution.allow({"time", "spin", "colour", "even_odd"});
  if (noise.time_slice && dilution.has("time"))
    dilution.fail("time", "cannot cut noise that is on one time slice");
  noise.dilution = {dilution.within("time", 1, extents[time_direction], 1),
                    dilution.get<bool>("spin", false), dilution.get<bool>("colour", false),
                    dilution.get<bool>("even_odd", false)};
}

/// Two names suggest independent noise, and a product of traces is biased if it is not.
void require_own_noise(const Section& section, const SourcePlan& source, const Plan& plan) {
  if (section.has("seed")) return;
  for (const auto& [name, other] : plan.sources) {
    if (other.noise && other.noise->seed == source.noise->seed &&
        other.noise->time_slice == source.noise->time_slice && other.smearing == source.smearing)
      section.fail("seed", fmt::format("must be given, or the noise is that of sources.{}", name));
  }
}

SourcePlan read_source(const Section& section, const Plan& plan, const Coordinates& extents) {
  const std::string kind =
      section.kind({"smearing"}, {{"point", {"site"}},
                                  {"wall", {"time"}},
                                  {"corner-wall", {"site"}},
                                  {"momentum", {"time", "momentum"}},
                                  {"noise", {"time", "noise", "seed", "hits", "dilution"}}});
  SourcePlan source{.needs_fixed_gauge = kind != "point" && kind != "noise"};
  if (section.has("smearing"))
    source.smearing = section.one_of("smearing", names_in(plan.smearings));
  Coordinates& origin = source.origin;
  if (kind == "point" || kind == "corner-wall") {
    origin = section.get<Coordinates>("site", Coordinates{});
    section.checked("site", [&] { require_site(extents, origin); });
  } else if (kind != "noise" || section.has("time")) {
    origin[time_direction] = section.get<int>("time", 0);
    section.checked("time", [&] { require_time_slice(extents, origin[time_direction]); });
  }

  if (kind == "noise") {
    read_noise(section, extents, source);
    require_own_noise(section, source, plan);
  } else if (kind == "point") {
    source.make = [origin](const Dirac& dirac) { return point_source(dirac, origin); };
  } else if (kind == "corner-wall") {
    source.make = [origin](const Dirac& dirac) { return corner_wall_source(dirac, origin); };
  } else {
    const Momentum p = kind == "wall" ? Momentum{} : section.get<Momentum>("momentum");
    source.make = [origin, p](const Dirac& dirac) { return momentum_source(dirac, p, origin); };
  }
  return source;
}

/// Walls average to nothing unless the gauge is fixed, and so do quarks from two different sites.
bool needs_fixed_gauge(const Plan& plan) {
  const auto is_wall = [](const auto& source) { return source.second.needs_fixed_gauge; };
  const auto joins_two_sites = [&](const MeasurementPlan& m) {
    return plan.sources.at(m.sources.front()).origin != plan.sources.at(m.sources.back()).origin;
  };
  return std::ranges::any_of(plan.sources, is_wall) ||
         std::ranges::any_of(plan.measurements, joins_two_sites);
}

std::optional<GaugeFixingOptions> read_gauge_fixing(const Section& section, const Plan& plan) {
  section.allow({"gauge", "tolerance", "max_iterations"});
  const bool needed = needs_fixed_gauge(plan);
  const bool tuned = section.has("tolerance") || section.has("max_iterations");
  const std::string gauge =
      section.one_of("gauge", {"coulomb", "landau", "none"}, needed || tuned ? "coulomb" : "none");
  GaugeFixingOptions options{.gauge = gauge == "landau" ? Gauge::landau : Gauge::coulomb};
  const Section physics = gauge == "none" ? section.unrecorded() : section;
  options.tolerance = physics.positive("tolerance", options.tolerance);
  options.max_iterations =
      section.unrecorded().within("max_iterations", 1, unlimited, options.max_iterations);
  return gauge == "none" ? std::nullopt : std::optional(options);
}

}  // namespace

Plan read_plan(const std::filesystem::path& file, const Setting& root, const Coordinates& extents) {
  Plan plan;
  const Section top(file, root, plan.parameters);
  if (top.has("trajectories")) top.fail("trajectories", "makes this a job for hmc, not for run");
  top.allow({"configurations", "output", "solver", "gauge_fixing", "quarks", "smearings", "sources",
             "measurements"});
  plan.solver = read_solver(top.table("solver"));
  for (const auto& [name, section] : top.named_tables("quarks"))
    plan.quarks[name] = read_quark(section);
  for (const auto& [name, section] : top.named_tables("smearings"))
    plan.smearings[name] = read_smearing(section, plan);
  for (const auto& [name, section] : top.named_tables("sources"))
    plan.sources.emplace(name, read_source(section, plan, extents));
  for (const auto& [name, section] : top.named_tables("measurements"))
    plan.measurements.push_back(read_measurement(name, section, plan, extents));
  plan.gauge_fixing = read_gauge_fixing(top.table("gauge_fixing"), plan);

  const auto output = top.unrecorded().get<std::string>("output");
  if (output.empty()) top.fail("output", "needs the name of a folder");
  plan.output = beside(file, output);
  if (plan.measurements.empty()) top.fail("measurements", "needs a table [measurements.NAME]");
  top.record("lattice", extents);
  return plan;
}

}  // namespace quarkline::job
