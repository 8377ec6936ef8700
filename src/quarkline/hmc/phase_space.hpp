#pragma once

#include "quarkline/hmc/hmc.hpp"
#include "quarkline/hmc/integrator.hpp"
#include "quarkline/hmc/term.hpp"

namespace quarkline::hmc {

/// Links and momenta during one trajectory, with H = sum tr P^+ P / 2 + S.
class PhaseSpace final : public Dynamics {
 public:
  /// Draws the momenta, and the pseudofermions of the terms, which must outlive it.
  PhaseSpace(const GaugeField& start, const Terms& terms, Dice& dice);

  void drift(double time) override;
  void kick(int level, double time, double displacement) override;

  [[nodiscard]] GaugeField& links() { return links_; }
  /// Since the start.
  [[nodiscard]] double delta_h() const;
  [[nodiscard]] std::vector<ForceNorm> force_norms() const;

 private:
  struct Record {
    Term* term;
    double first_action = 0;
    int forces = 0;
    double sum_of_mean_squares = 0;
    double largest = 0;
  };

  Field force_of(int level, const GaugeField& links);

  GaugeField links_;
  Field momenta_;
  double first_kinetic_energy_;
  std::vector<Record> records_;
};

}  // namespace quarkline::hmc
