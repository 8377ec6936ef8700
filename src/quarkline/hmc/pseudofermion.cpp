#include "quarkline/hmc/pseudofermion.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/solve/multi_shift.hpp"
#include "quarkline/solve/shifted.hpp"

namespace quarkline::hmc {
namespace {

/// y^power as a function of K, for y = K + light or y = (K + light) / (K + heavy).
Rational approximate(const Determinant& d, double power, double tolerance) {
  const auto y = [&](double own) {
    const double k = own - d.mass_shift;
    return d.heavy ? (k + d.light) / (k + *d.heavy) : k + d.light;
  };
  Rational r = power == -1 ? Rational{0, {1}, {0}}
                           : rational_power(power, y(d.range.lower), y(d.range.upper),
                                            std::max(tolerance, 1e-13));
  for (std::size_t i = 0; i < r.shifts.size(); ++i) {
    double& shift = r.shifts[i];
    if (!d.heavy) {
      shift += d.light;
      continue;
    }
    // 1 / (y + s) is again a constant and one pole in K.
    const double share = 1 / (1 + shift);
    r.constant += r.residues[i] * share;
    r.residues[i] *= share * share * (*d.heavy - d.light);
    shift = share * (d.light + shift * *d.heavy);
  }
  return r;
}

/// Gaussian noise whose covariance is K.
Field coloured_noise(const Dirac& dirac, Dice& dice) {
  if (dirac.is_staggered())
    return dirac(dice.noise(dirac.lattice(), dirac.shape())).on(Sites::even).copy();
  const LinearOperator schur = dirac.schur();
  return schur(dice.noise(dirac.lattice(), schur.shape()), Dagger::yes);
}

}  // namespace

LinearOperator positive_form(const Dirac& dirac) {
  return dirac.is_staggered() ? dirac.schur() : normal(dirac.schur());
}

Pseudofermion::Pseudofermion(Determinant determinant, const HmcOptions& options, SolverCost& cost)
    : determinant_(std::move(determinant)),
      tolerance_(options.tolerance),
      force_tolerance_(options.force_tolerance),
      max_iterations_(options.max_iterations),
      cost_(&cost),
      for_action_(approximate(determinant_, -determinant_.power, tolerance_)),
      for_force_(approximate(determinant_, -determinant_.power, force_tolerance_)) {
  if (is_approximate()) for_sample_ = approximate(determinant_, determinant_.power / 2, tolerance_);
}

void Pseudofermion::draw(const Dirac& dirac, Dice& dice) {
  const FieldShape shape = dirac.shape().with(Sites::even);
  phi_ = is_approximate() ? apply(for_sample_, dirac, dice.noise(dirac.lattice(), shape))
                          : exact_sample(dirac, dice);
}

// Covariances of independent noise add, so no square root of an operator is needed.
Field Pseudofermion::exact_sample(const Dirac& dirac, Dice& dice) const {
  Field sum = coloured_noise(dirac, dice);
  const auto white = [&] { return dice.noise(sum.lattice(), sum.shape()); };
  const double a = determinant_.light;
  if (!determinant_.heavy) {
    axpby(std::sqrt(a), white(), 1, sum);
    return sum;
  }
  // (K + a) / (K + b) is (K^2 + (a + b) K + a b) / (K + b)^2.
  const double b = *determinant_.heavy;
  axpby(1, positive_form(dirac)(white()), std::sqrt(a + b), sum);
  axpby(std::sqrt(a * b), white(), 1, sum);
  return apply({0, {1}, {b}}, dirac, sum);
}

double Pseudofermion::action(const Dirac& dirac) const {
  return dot(phi_.value(), apply(for_action_, dirac, phi_.value()))[0].real();
}

std::vector<Pole> Pseudofermion::derivative(const Dirac& dirac) const {
  std::vector<Pole> parts = poles(for_force_, dirac, phi_.value(), force_tolerance_);
  for (Pole& part : parts) part.weight = -part.weight;
  return parts;
}

std::vector<Pole> Pseudofermion::poles(const Rational& r, const Dirac& dirac, const Field& source,
                                       double tolerance) const {
  // Every solve starts from zero: a guess from earlier steps would break reversibility.
  const SolveOptions options{.tolerance = tolerance, .max_iterations = max_iterations_};
  const LinearOperator k = positive_form(dirac);
  std::vector<Solution> solutions;
  if (r.shifts.size() == 1) {
    solutions.push_back(solve(shifted(k, r.shifts[0]), source, options));
  } else {
    solutions = solve_shifted(k, source, {r.shifts.begin(), r.shifts.end()}, options);
  }

  std::vector<Pole> parts;
  int most_iterations = 0;
  for (auto& [x, report] : solutions) {
    if (!report.converged()) {
      throw HmcFailure(fmt::format(
          "a solve for '{}' ended with the status '{}' at a residual of "
          "{:.2g}, where {:g} was asked for",
          determinant_.name, name(report.columns[0].status), report.true_residual(), tolerance));
    }
    most_iterations = std::max(most_iterations, report.iterations());
    parts.push_back({r.residues[parts.size()], std::move(x)});
  }
  cost_->iterations += most_iterations;
  cost_->seconds += solutions[0].report.seconds;
  return parts;
}

Field Pseudofermion::apply(const Rational& r, const Dirac& dirac, const Field& source) const {
  Field sum = source.copy();
  axpby(r.constant, source, 0, sum);
  for (const auto& [residue, x] : poles(r, dirac, source, tolerance_)) axpby(residue, x, 1, sum);
  return sum;
}

void check_spectrum(const Dirac& dirac, std::span<const Pseudofermion> fields, Dice& dice) {
  std::optional<SpectralRange> found;
  for (const Pseudofermion& field : fields) {
    const Determinant& d = field.determinant();
    if (!field.is_approximate()) continue;
    if (!found) {
      // The mass bounds a staggered spectrum from below.
      const LinearOperator k = positive_form(dirac);
      found = estimate_range(k, dice.noise(k.lattice(), k.shape()), !dirac.is_staggered());
    }
    const SpectralRange own{found->lower + d.mass_shift, found->upper + d.mass_shift};
    constexpr double margin = 1.02;  // The estimates lie inside the spectrum.
    const bool covers_lower = dirac.is_staggered() || own.lower >= margin * d.range.lower;
    if (covers_lower && margin * own.upper <= d.range.upper) continue;
    throw HmcFailure(fmt::format(
        "the spectrum of '{}' reaches from {:.3g} to {:.3g}, but its rational approximations cover "
        "{:g} to {:g}; widen its 'spectrum'",
        d.name, own.lower, own.upper, d.range.lower, d.range.upper));
  }
}

}  // namespace quarkline::hmc
