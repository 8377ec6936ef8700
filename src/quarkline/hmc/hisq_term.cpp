#include <algorithm>
#include <map>

#include "quarkline/force/hisq_force.hpp"
#include "quarkline/hmc/factors.hpp"
#include "quarkline/hmc/term.hpp"

namespace quarkline::hmc {
namespace {

std::string joined_names(const std::vector<SeaQuarks>& flavours) {
  std::string names;
  for (const SeaQuarks& quarks : flavours) names += (names.empty() ? "" : "+") + quarks.name;
  return names;
}

class HisqTerm final : public Term {
 public:
  HisqTerm(const HmcOptions& options, std::vector<SeaQuarks> flavours, int level, SolverCost& cost)
      : Term(joined_names(flavours), level), boundary_(flavours.at(0).quark.boundary) {
    std::ranges::stable_sort(flavours, {}, [](const SeaQuarks& q) { return *q.quark.mass; });
    for (const SeaQuarks& quarks : flavours) {
      Family& family =
          families_.try_emplace(*quarks.quark.naik_epsilon, Family{quarks.quark}).first->second;
      const double mass = *quarks.quark.mass;
      const double lightest = *family.lightest.mass;
      for (const Determinant& determinant :
           determinants_on(level, quarks, 4 * (mass * mass - lightest * lightest)))
        family.fields.emplace_back(determinant, options, cost);
    }
  }

  double draw(const GaugeField& links, Dice& dice) override {
    double sum = 0;
    for_each_field(links, [&](Pseudofermion& field, const Dirac& dirac, double) {
      field.draw(dirac, dice);
      sum += field.action(dirac);
    });
    return sum;
  }

  double action(const GaugeField& links) override {
    double sum = 0;
    for_each_field(links, [&](const Pseudofermion& field, const Dirac& dirac, double) {
      sum += field.action(dirac);
    });
    return sum;
  }

  Field force(const GaugeField& links) override {
    HisqForce sum(links, {.boundary = boundary_});
    for_each_field(links, [&](const Pseudofermion& field, const Dirac& dirac, double epsilon) {
      for (const auto& [weight, x] : field.derivative(dirac))
        sum.add_normal(weight, x, dirac, epsilon);
    });
    return sum.finish();
  }

  void check_spectra(const GaugeField& links, Dice& dice) override {
    for (const auto& [epsilon, family] : families_)
      check_spectrum(make_dirac(links, family.lightest), family.fields, dice);
  }

 private:
  /// Flavours with one Naik epsilon differ by shifts, and share the operator of the lightest.
  struct Family {
    ActionChoice lightest;
    std::vector<Pseudofermion> fields;
  };

  void for_each_field(const GaugeField& links, const auto& visit) {
    for (auto& [epsilon, family] : families_) {
      const Dirac dirac = make_dirac(links, family.lightest);
      for (Pseudofermion& field : family.fields) visit(field, dirac, epsilon);
    }
  }

  BoundaryPhases boundary_;
  std::map<double, Family> families_;
};

}  // namespace

std::unique_ptr<Term> hisq_term(const HmcOptions& options, const std::vector<SeaQuarks>& flavours,
                                int level, SolverCost& cost) {
  return std::make_unique<HisqTerm>(options, flavours, level, cost);
}

}  // namespace quarkline::hmc
