#include <algorithm>

#include "quarkline/force/momenta.hpp"
#include "quarkline/gauge/smearing.hpp"
#include "quarkline/hmc/factors.hpp"
#include "quarkline/hmc/term.hpp"
#include "quarkline/hmc/wilson_derivative.hpp"

namespace quarkline::hmc {
namespace {

/// det M = det D det A, with the Schur complement D on even sites and A on odd ones. The second
/// factor is computed exactly, and goes with the heaviest part of the first.
class WilsonTerm final : public Term {
 public:
  WilsonTerm(const Lattice& lattice, const HmcOptions& options, const SeaQuarks& quarks, int level,
             SolverCost& cost)
      : Term(quarks.name, level),
        quarks_(quarks),
        border_(lattice),
        has_diagonal_(quarks.quark.csw.value_or(0) != 0 && level == quarks.levels.back()) {
    for (const Determinant& determinant : determinants_on(level, quarks))
      fields_.emplace_back(determinant, options, cost);
  }

  double draw(const GaugeField& links, Dice& dice) override {
    const Dirac dirac = operator_on(smearings(links).back());
    for (Pseudofermion& field : fields_) field.draw(dirac, dice);
    return action_with(dirac);
  }

  double action(const GaugeField& links) override {
    return action_with(operator_on(smearings(links).back()));
  }

  Field force(const GaugeField& links) override {
    const std::vector<GaugeField> smeared = smearings(links);
    const Dirac dirac = operator_on(smeared.back());
    WilsonDerivative derivative(border_, smeared.back(), dirac, quarks_.quark);
    for (const Pseudofermion& field : fields_)
      for (const auto& [weight, x] : field.derivative(dirac)) derivative.add_normal(weight, x);
    if (has_diagonal_) derivative.add_log_diagonal(-quarks_.flavours);
    Field z = std::move(derivative).finish();
    for (int step = quarks_.stout_steps - 1; step >= 0; --step)
      undo_stout_step(border_, smeared[step], quarks_.stout_rho, z);
    return force_from(border_.crop(z));
  }

  void check_spectra(const GaugeField& links, Dice& dice) override {
    if (std::ranges::any_of(fields_, &Pseudofermion::is_approximate))
      check_spectrum(operator_on(smearings(links).back()), fields_, dice);
  }

 private:
  /// The links before each stout step, and after the last.
  [[nodiscard]] std::vector<GaugeField> smearings(const GaugeField& links) const {
    std::vector<GaugeField> smeared;
    smeared.emplace_back(links.on(Sites::all));
    for (int step = 0; step < quarks_.stout_steps; ++step)
      smeared.push_back(stout_smear(smeared.back(), {.rho = quarks_.stout_rho}));
    return smeared;
  }

  [[nodiscard]] Dirac operator_on(const GaugeField& smeared) const {
    Dirac dirac = make_dirac(smeared, quarks_.quark);
    if (dirac.reducible()) return dirac;
    throw HmcFailure("the clover term of '" + name() +
                     "' is nearly singular, as it can be on rough links: start cold, or take "
                     "smaller steps");
  }

  [[nodiscard]] double action_with(const Dirac& dirac) const {
    double sum = has_diagonal_ ? -quarks_.flavours * log_diagonal_determinant(dirac) : 0;
    for (const Pseudofermion& field : fields_) sum += field.action(dirac);
    return sum;
  }

  SeaQuarks quarks_;
  Border border_;
  bool has_diagonal_;
  std::vector<Pseudofermion> fields_;
};

}  // namespace

std::unique_ptr<Term> wilson_term(const Lattice& lattice, const HmcOptions& options,
                                  const SeaQuarks& quarks, int level, SolverCost& cost) {
  return std::make_unique<WilsonTerm>(lattice, options, quarks, level, cost);
}

}  // namespace quarkline::hmc
