#pragma once

#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/lattice/border.hpp"

namespace quarkline::hmc {

/// log |det A| over the odd sites.
double log_diagonal_determinant(const Dirac& dirac);

/// Sums derivatives of a Wilson type's terms by its links. The result is a matrix Z for each link:
/// under dU = T U with T in su(3), the sum changes by Re tr T Z.
class WilsonDerivative {
 public:
  /// The operator is that of the links and the completed choice. The border must outlive this.
  WilsonDerivative(Border& border, const GaugeField& links, Dirac dirac,
                   const ActionChoice& choice);

  /// Of weight x^+ D^+ D x, for the even Schur complement D.
  void add_normal(double weight, const Field& x);
  /// Of weight times log_diagonal_determinant().
  void add_log_diagonal(double weight);
  /// On the grown lattice, where only the rank's own sites are right.
  [[nodiscard]] Field finish() &&;

 private:
  [[nodiscard]] Field on_all_sites(const Field& even, Dagger dagger) const;

  Border* border_;
  Dirac dirac_;
  double csw_;
  BoundaryPhases boundary_;
  Field links_;
  Field z_;
  std::optional<Field> by_strength_;
};

/// Turns Z for the links after one stout step into Z for the links before it, which are given.
void undo_stout_step(Border& border, const GaugeField& links, double rho, Field& z);

}  // namespace quarkline::hmc
