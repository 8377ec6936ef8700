#include <algorithm>
#include <map>

#include "quarkline/force/hisq_derivative.hpp"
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
  HisqTerm(const Lattice& lattice, const HmcOptions& options, std::vector<SeaQuarks> flavours,
           int level, SolverCost& cost)
      : Term(joined_names(flavours), level),
        border_(lattice),
        boundary_(flavours.at(0).quark.boundary) {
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
    for_each_family(links, [&](std::span<Pseudofermion> fields, const Dirac& dirac, double) {
      for (Pseudofermion& field : fields) {
        field.draw(dirac, dice);
        sum += field.action(dirac);
      }
    });
    return sum;
  }

  double action(const GaugeField& links) override {
    double sum = 0;
    for_each_family(links, [&](std::span<Pseudofermion> fields, const Dirac& dirac, double) {
      for (const Pseudofermion& field : fields) sum += field.action(dirac);
    });
    return sum;
  }

  Field force(const GaugeField& links) override {
    HisqDerivative sum(border_, links.lattice());
    const HisqStages stages = for_each_family(
        links, [&](std::span<Pseudofermion> fields, const Dirac& dirac, double epsilon) {
          for (const Pseudofermion& field : fields)
            sum.add_normal(field.derivative(dirac), dirac, epsilon);
        });
    return sum.force(stages, HisqForceOptions{}.filter);
  }

  void check_spectra(const GaugeField& links, Dice& dice) override {
    for_each_family(links, [&](std::span<Pseudofermion> fields, const Dirac& dirac, double) {
      check_spectrum(dirac, fields, dice);
    });
  }

 private:
  /// Flavours with one Naik epsilon differ by shifts, and share the operator of the lightest.
  struct Family {
    ActionChoice lightest;
    std::vector<Pseudofermion> fields;
  };

  /// Smears the links once for all operators, and returns what the force needs of that.
  template <class Visit>
  HisqStages for_each_family(const GaugeField& links, const Visit& visit) {
    HisqLinks smeared(border_, links, boundary_);
    for (auto& [epsilon, family] : families_) {
      const ActionChoice& quark = family.lightest;
      visit(family.fields, smeared.dirac(*quark.mass, epsilon, quark.link_format), epsilon);
    }
    return std::move(smeared).stages();
  }

  Border border_;
  BoundaryPhases boundary_;
  std::map<double, Family> families_;
};

}  // namespace

std::unique_ptr<Term> hisq_term(const Lattice& lattice, const HmcOptions& options,
                                const std::vector<SeaQuarks>& flavours, int level,
                                SolverCost& cost) {
  return std::make_unique<HisqTerm>(lattice, options, flavours, level, cost);
}

}  // namespace quarkline::hmc
