#include "quarkline/hmc/phase_space.hpp"

#include <algorithm>
#include <numeric>

#include "quarkline/force/momenta.hpp"
#include "quarkline/gauge/unitarity.hpp"

namespace quarkline::hmc {
namespace {

void move_within_su3(GaugeField& links, const Field& momenta, double time) {
  move_links(links, momenta, time);
  reunitarise(links);  // Rounding would add up, and operators compress their links.
}

}  // namespace

PhaseSpace::PhaseSpace(const GaugeField& start, const Terms& terms, Dice& dice)
    : links_(start.copy()),
      momenta_(gaussian_momenta(start.lattice(), dice.next_seed())),
      first_kinetic_energy_(kinetic_energy(momenta_)) {
  for (const auto& term : terms) records_.push_back({term.get(), term->draw(links_, dice)});
}

void PhaseSpace::drift(double time) { move_within_su3(links_, momenta_, time); }

void PhaseSpace::kick(int level, double time, double displacement) {
  Field force = force_of(level, links_);
  if (displacement != 0) {
    GaugeField displaced = links_.copy();
    move_within_su3(displaced, force, displacement);
    force = force_of(level, displaced);
  }
  axpby(time, force, 1, momenta_);
}

Field PhaseSpace::force_of(int level, const GaugeField& links) {
  const double link_count = dimensions * static_cast<double>(volume(links.lattice().extents()));
  std::optional<Field> sum;
  for (Record& record : records_) {
    if (record.term->level() != level) continue;
    Field force = record.term->force(links);
    const std::vector<double> squares = norm2(force);
    ++record.forces;
    record.sum_of_mean_squares += std::reduce(squares.begin(), squares.end()) / link_count;
    record.largest = std::max(record.largest, std::ranges::max(largest_entry(force)));
    if (std::isinf(record.largest))
      throw HmcFailure("the force of '" + record.term->name() + "' is not finite");
    if (sum) axpby(1, *sum, 1, force);
    sum = std::move(force);
  }
  return sum ? std::move(*sum) : Field(links.lattice(), links.shape());
}

// Each part is large and changes little, so the differences are taken first.
double PhaseSpace::delta_h() const {
  double change = kinetic_energy(momenta_) - first_kinetic_energy_;
  for (const Record& record : records_) change += record.term->action(links_) - record.first_action;
  return change;
}

std::vector<ForceNorm> PhaseSpace::force_norms() const {
  std::vector<ForceNorm> sizes;
  sizes.reserve(records_.size());
  for (const Record& record : records_) {
    sizes.push_back({record.term->name(), record.term->level(),
                     std::sqrt(record.sum_of_mean_squares / record.forces), record.largest});
  }
  return sizes;
}

}  // namespace quarkline::hmc
