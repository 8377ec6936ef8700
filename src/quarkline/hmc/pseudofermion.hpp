#pragma once

#include <memory>

#include "quarkline/dirac/dirac.hpp"
#include "quarkline/force/pole.hpp"
#include "quarkline/hmc/dice.hpp"
#include "quarkline/hmc/options.hpp"
#include "quarkline/hmc/rational.hpp"
#include "quarkline/hmc/spectral_range.hpp"

namespace quarkline::hmc {

/// The positive operator K on even sites whose determinant is simulated: D^+ D for the Schur
/// complement D of a Wilson type, and 4m^2 - H^2 for a staggered one.
LinearOperator positive_form(const Dirac& dirac);

/// det[(K + light) / (K + heavy)]^power, or det(K + light)^power, with 0 < power <= 1.
struct Determinant {
  std::string name;
  double power = 1;
  double light = 0;
  std::optional<double> heavy;
  double mass_shift = 0;  ///< The part of `light` that belongs to the quark's own operator.
  SpectralRange range;    ///< Of the quark's own operator, where the approximations must hold.
};

struct SolverCost {
  std::int64_t iterations = 0;
  double seconds = 0;
};

/// A determinant as the integral of exp(-S) over phi, where S = phi^+ r(K) phi and r is its inverse
/// power. Whole powers are exact, and others are Remez approximations.
class Pseudofermion {
 public:
  /// Its solves are added to the cost, which must outlive it.
  Pseudofermion(Determinant determinant, const HmcOptions& options, SolverCost& cost);

  [[nodiscard]] const Determinant& determinant() const { return determinant_; }
  [[nodiscard]] bool is_approximate() const { return determinant_.power < 1; }
  void draw(const Dirac& dirac, Dice& dice);
  [[nodiscard]] double action(const Dirac& dirac) const;
  [[nodiscard]] std::vector<Pole> derivative(const Dirac& dirac) const;

 private:
  [[nodiscard]] Field exact_sample(const Dirac& dirac, Dice& dice) const;
  [[nodiscard]] std::vector<Pole> poles(const Rational& r, const Dirac& dirac, const Field& source,
                                        double tolerance) const;
  [[nodiscard]] Field apply(const Rational& r, const Dirac& dirac, const Field& source) const;

  Determinant determinant_;
  double tolerance_;
  double force_tolerance_;
  int max_iterations_;
  SolverCost* cost_;
  Rational for_action_;
  Rational for_force_;
  Rational for_sample_;
  std::optional<Field> phi_;
};

/// Throws HmcFailure if an approximation of one of them does not cover the spectrum.
void check_spectrum(const Dirac& dirac, std::span<const Pseudofermion> fields, Dice& dice);

}  // namespace quarkline::hmc
