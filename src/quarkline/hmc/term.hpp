#pragma once

#include <memory>

#include "quarkline/hmc/pseudofermion.hpp"

namespace quarkline::hmc {

/// A part of the action whose force is computed in one piece.
class Term {
 public:
  Term(std::string name, int level) : name_(std::move(name)), level_(level) {}
  virtual ~Term() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int level() const { return level_; }

  /// Draws its pseudofermions, and returns their action.
  virtual double draw(const GaugeField& links, Dice& /*dice*/) { return action(links); }
  virtual double action(const GaugeField& links) = 0;
  /// What it adds to the time derivative of the momenta.
  virtual Field force(const GaugeField& links) = 0;
  /// Throws HmcFailure unless its approximations hold on these links.
  virtual void check_spectra(const GaugeField& /*links*/, Dice& /*dice*/) {}

 private:
  std::string name_;
  int level_;
};

using Terms = std::vector<std::unique_ptr<Term>>;

// These take checked options, and add their solves to a cost that must outlive them.

/// The gauge action, and then the quarks of each level.
Terms make_terms(const Lattice& lattice, const HmcOptions& options, SolverCost& cost);
/// The factors that one set of flavours has on a level.
std::unique_ptr<Term> wilson_term(const Lattice& lattice, const HmcOptions& options,
                                  const SeaQuarks& quarks, int level, SolverCost& cost);
/// All HISQ factors of a level, which share the way back through the smearing.
std::unique_ptr<Term> hisq_term(const Lattice& lattice, const HmcOptions& options,
                                const std::vector<SeaQuarks>& flavours, int level,
                                SolverCost& cost);

}  // namespace quarkline::hmc
