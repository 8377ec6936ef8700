#include "quarkline/job/workbench.hpp"

namespace quarkline::job {

Workbench::Workbench(const Plan& plan, GaugeField links, Provenance& provenance)
    : plan_(plan), links_(std::move(links)), provenance_(provenance) {
  if (!plan.gauge_fixing) return;
  FixedGauge fixed = fix_gauge(links_, *plan.gauge_fixing);
  if (!fixed.report.converged) {
    throw Unconverged(fmt::format("the gauge fixing stopped at theta = {:.3e} after {} iterations",
                                  fixed.report.theta, fixed.report.iterations));
  }
  links_ = std::move(fixed.links);
}

void Workbench::use_noise(int hit, int part) {
  hit_ = hit;
  part_ = part;
  std::erase_if(propagators_,
                [&](const auto& of) { return plan_.sources.at(of.first).noise.has_value(); });
}

void Workbench::forget(const std::string& source) { propagators_.erase(source); }

Field Workbench::source(const std::string& quark, const std::string& name) {
  const SourcePlan& wanted = plan_.sources.at(name);
  if (!wanted.noise) return smeared(wanted.smearing, wanted.make(dirac(quark)));
  NoiseOptions noise = *wanted.noise;
  // Each configuration has noise of its own, wherever it stands in the list.
  noise.seed += std::uint64_t{provenance_.gauge_crc} << 32;
  noise.hit = hit_;
  return smeared(wanted.smearing, noise_source(dirac(quark), noise, part_));
}

const Field& Workbench::propagator(const std::string& quark, const std::string& source,
                                   const std::string& sink_smearing) {
  auto& known = propagators_[source];
  const std::pair key(quark, sink_smearing);
  if (!known.contains(key)) {
    known.emplace(key, sink_smearing.empty()
                           ? solved(quark, this->source(quark, source), "sources." + source)
                           : smeared(sink_smearing, propagator(quark, source).on(Sites::all)));
  }
  return known.at(key);
}

Field Workbench::solved(const std::string& quark, const Field& source, const std::string& what,
                        Line line) {
  const Dirac& op = dirac(quark, line);
  auto [field, report] = solve(op, source, options_for(op));
  for (const ColumnReport& column : report.columns) {
    if (column.status == Status::converged) continue;
    throw Unconverged(fmt::format(
        "the solve for quarks.{} from {} has the status '{}', at a residual of {:.3e} after {} "
        "iterations",
        quark, what, name(column.status), column.true_residual, column.iterations));
  }
  ++provenance_.solves;
  provenance_.iterations += report.iterations();
  provenance_.worst_residual = std::max(provenance_.worst_residual, report.true_residual());
  return std::move(field);
}

Field Workbench::smeared(const std::string& smearing, Field field) {
  if (smearing.empty()) return field;
  const SmearingPlan& wanted = plan_.smearings.at(smearing);
  if (!wanted.smear_links) return gaussian_smear(links_, field, wanted.gaussian);
  if (!smeared_links_.contains(smearing))
    smeared_links_.emplace(smearing, wanted.smear_links(links_));
  return gaussian_smear(smeared_links_.at(smearing), field, wanted.gaussian);
}

SolveOptions Workbench::options_for(const Dirac& op) {
  SolveOptions options = plan_.solver;
  if (options.solver != Solver::multigrid) return options;
  if (suits_multigrid(op)) {
    multigrid_ = multigrid_ ? multigrid_->for_operator(op) : Multigrid(op);
    options.multigrid = &*multigrid_;
  } else {
    options.solver = Solver::automatic;
  }
  return options;
}

const Dirac& Workbench::dirac(const std::string& quark, Line line) {
  const std::pair key(quark, line);
  if (!dirac_ || dirac_->first != key) {
    if (dirac_ && dirac_->first.first != quark) multigrid_.reset();
    dirac_.reset();
    const ActionChoice& choice = plan_.quarks.at(quark);
    dirac_.emplace(key,
                   make_dirac(links_, line == Line::forward ? choice : gamma5_partner(choice)));
  }
  return dirac_->second;
}

}  // namespace quarkline::job
