#include "quarkline/hmc/term.hpp"

#include <algorithm>

#include "quarkline/force/gauge_force.hpp"

namespace quarkline::hmc {
namespace {

class GaugeTerm final : public Term {
 public:
  GaugeTerm(const Lattice& lattice, GaugeAction action, int level)
      : Term("gauge", level), action_(std::move(action)), border_(lattice) {}

  double action(const GaugeField& links) override { return gauge_action(links, action_); }
  Field force(const GaugeField& links) override {
    return unchecked_gauge_force(border_, links, action_);
  }

 private:
  GaugeAction action_;
  Border border_;
};

}  // namespace

Terms make_terms(const Lattice& lattice, const HmcOptions& options, SolverCost& cost) {
  const int levels = static_cast<int>(options.levels.size());
  Terms terms;
  terms.push_back(std::make_unique<GaugeTerm>(lattice, options.gauge, levels - 1));
  for (int level = 0; level < levels; ++level) {
    std::vector<SeaQuarks> staggered;
    for (const SeaQuarks& quarks : options.quarks) {
      if (!std::ranges::contains(quarks.levels, level)) continue;
      if (quarks.quark.action == Action::hisq) {
        staggered.push_back(quarks);
      } else {
        terms.push_back(wilson_term(lattice, options, quarks, level, cost));
      }
    }
    if (!staggered.empty()) terms.push_back(hisq_term(lattice, options, staggered, level, cost));
  }
  return terms;
}

}  // namespace quarkline::hmc
