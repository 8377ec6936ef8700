#pragma once

#include "quarkline/solve/multigrid/multigrid.hpp"
#include "solve/fixture.hpp"

namespace quarkline {

class Multigrids : public testing::Test {
 protected:
  [[nodiscard]] Field noise(int columns = 1) const {
    return gaussian_noise(links.lattice(), light.shape(Precision::f64, columns), 9);
  }

  /// Returns the iterations.
  int expect_solved_by(const Multigrid& multigrid, const Dirac& dirac, int columns = 1) const {
    const Solution solution = solve(dirac, noise(columns), {.multigrid = &multigrid});
    expect_solved(dirac, noise(columns), solution);
    EXPECT_EQ(name(solution.report.solver), "multigrid");
    return solution.report.iterations();
  }

  [[nodiscard]] bool shares_a_gpu() const {
    return context.communicator().size() > 1 && context.device().backend() == Backend::cuda;
  }

  static GaugeField tiny_links(const Context& on) {
    GaugeField tiny(Lattice(on, {4, 4, 4, 4}));
    heatbath(tiny, {.sweeps = 2});
    return tiny;
  }

  static constexpr double light_mass = -0.3;
  std::string log;
  const Context context = test_context({.log = [this](std::string_view line) { log += line; }});
  const GaugeField links = thermalised(context, 1);
  const Dirac light = clover(links, {.mass = light_mass, .csw = 1.769});
};

}  // namespace quarkline
