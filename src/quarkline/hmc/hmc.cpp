#include "quarkline/hmc/hmc.hpp"

#include <algorithm>

#include "quarkline/gauge/unitarity.hpp"
#include "quarkline/hmc/factors.hpp"
#include "quarkline/hmc/phase_space.hpp"

namespace quarkline {

struct Hmc::Machinery {
  Machinery(const Lattice& lattice, const HmcOptions& given)
      : options(hmc::checked(given)), terms(hmc::make_terms(lattice, options, cost)) {}

  void check_spectra(const GaugeField& links) const {
    hmc::Dice dice(options.seed, 0);  // No trajectory has this number.
    for (const auto& term : terms) term->check_spectra(links, dice);
  }

  HmcOptions options;
  hmc::SolverCost cost;
  hmc::Terms terms;
  bool start_is_checked = false;
};

Hmc::Hmc(const GaugeField& start, const HmcOptions& options)
    : links_(su3_copy(start, "HMC")),
      trajectories_(options.trajectories_done),
      machinery_(std::make_unique<Machinery>(start.lattice(), options)) {
  const double full = 3 * static_cast<double>(volume(start.lattice().extents()));
  if (std::ranges::min(norm2(links_)) < full - 1)
    throw InputError("HMC needs periodic links, but some are zero, as on an open boundary");
}

Hmc::Hmc(Hmc&& other) noexcept = default;
Hmc& Hmc::operator=(Hmc&& other) noexcept = default;
Hmc::~Hmc() = default;

Trajectory Hmc::step() {
  Machinery& m = *machinery_;
  if (!m.start_is_checked) m.check_spectra(links_);
  m.start_is_checked = true;
  m.cost = {};
  Trajectory result{.number = trajectories_ + 1, .warm_up = trajectories_ < m.options.warm_up};

  hmc::Dice dice(m.options.seed, result.number);
  const double chance = dice.uniform();
  hmc::PhaseSpace proposal(links_, m.terms, dice);
  hmc::integrate(proposal, m.options.levels, m.options.trajectory_length);
  result.delta_h = proposal.delta_h();
  result.accepted = result.warm_up || chance < std::exp(-result.delta_h);

  result.forces = proposal.force_norms();
  result.iterations = m.cost.iterations;
  result.solver_seconds = m.cost.seconds;
  result.plaquette = plaquette(result.accepted ? proposal.links() : links_).mean();
  if (result.accepted) {
    m.check_spectra(proposal.links());
    links_ = std::move(proposal.links());
  }
  trajectories_ = result.number;
  return result;
}

Reversal Hmc::check_reversibility() {
  const Machinery& m = *machinery_;
  hmc::Dice dice(m.options.seed, trajectories_ + 1);
  dice.uniform();
  hmc::PhaseSpace there_and_back(links_, m.terms, dice);
  for (const double sign : {1, -1})
    hmc::integrate(there_and_back, m.options.levels, sign * m.options.trajectory_length);
  const double delta_h = there_and_back.delta_h();
  axpby(-1, links_, 1, there_and_back.links());
  return {delta_h, std::ranges::max(largest_entry(there_and_back.links()))};
}

}  // namespace quarkline
