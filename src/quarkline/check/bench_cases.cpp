#include "quarkline/check/bench_cases.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

namespace quarkline {
namespace {

constexpr Coordinates cube(int extent) { return {extent, extent, extent, extent}; }

std::vector<BenchCase> all_cases() {
  using enum BenchTask;
  using enum BenchUnit;
  using enum Precision;
  using enum Action;
  constexpr Coordinates long_24{24, 24, 24, 48};
  // clang-format off
  return {
      {"hop/wilson/f64/32",          hop,             wilson, f64, cube(32), 1,  us, 205,   216},
      {"hop/wilson/f32/32",          hop,             wilson, f32, cube(32), 1,  us, 95,    99.6},
      {"hop/wilson/f16/32",          hop,             wilson, f16, cube(32), 1,  us, 55,    68.5},
      {"hop/hisq/f64/32",            hop,             hisq,   f64, cube(32), 1,  us, 325,   340},
      {"hop/hisq/f32/32",            hop,             hisq,   f32, cube(32), 1,  us, 155,   168},
      {"hop/hisq/f16/32",            hop,             hisq,   f16, cube(32), 1,  us, 88,    99.5},
      {"hop/wilson/f32/32x12",       hop,             wilson, f32, cube(32), 12, us, 50,    66.3},
      {"hop/wilson/f16/32x12",       hop,             wilson, f16, cube(32), 12, us, 27,    55.0},
      {"hop/hisq/f32/32x12",         hop,             hisq,   f32, cube(32), 12, us, 27,    54.6},
      {"hop/hisq/f16/32x12",         hop,             hisq,   f16, cube(32), 12, us, 18,    62.7},
      {"schur/mobius/f32/24",        schur,           mobius, f32, cube(24), 1,  us, 600,   940},
      {"schur/mobius/f16/24",        schur,           mobius, f16, cube(24), 1,  us, 360,   723},
      {"twist/twisted/f64/32",               schur,         twisted,        f64, cube(32), 1, ratio, 1.05},
      {"twist/twisted/f32/32",               schur,         twisted,        f32, cube(32), 1, ratio, 1.05},
      {"twist/twisted/f16/32",               schur,         twisted,        f16, cube(32), 1, ratio, 1.05},
      {"twist/twisted-clover/f64/32",        schur,         twisted_clover, f64, cube(32), 1, ratio, 1.05},
      {"twist/twisted-clover/f32/32",        schur,         twisted_clover, f32, cube(32), 1, ratio, 1.05},
      {"twist/twisted-clover/f16/32",        schur,         twisted_clover, f16, cube(32), 1, ratio, 1.05},
      {"twist/doublet/f32/32",               doublet_schur, twisted,        f32, cube(32), 1, ratio, 1.05},
      {"twist/clover-doublet/f32/32",        doublet_schur, twisted_clover, f32, cube(32), 1, ratio, 1.05},
      {"iteration/clover-cg/8",      cg_iteration,    clover, f64, cube(8),  1,  us, 30,    86.8},
      {"iteration/clover-cg/16",     cg_iteration,    clover, f64, cube(16), 1,  us, 40,    83.3},
      {"iteration/clover-cg/32",     cg_iteration,    clover, f64, cube(32), 1,  us, 400,   566},
      {"iteration/hisq-cg/8",        cg_iteration,    hisq,   f64, cube(8),  1,  us, 20,    63.6},
      {"iteration/hisq-cg/16",       cg_iteration,    hisq,   f64, cube(16), 1,  us, 22,    51.9},
      {"iteration/hisq-cg/32",       cg_iteration,    hisq,   f64, cube(32), 1,  us, 205,   272},
      {"solve/clover/24x48",         solve,           clover, f64, long_24,  1,  s,  0.095, 0.135},
      {"solve/hisq/24x48",           solve,           hisq,   f64, long_24,  1,  s,  0.37,  0.502},
      {"solve/hisq/24x8",            solve,           hisq,   f64, cube(24), 8,  s,  0.060, 0.160},
      {"propagator/clover/24x48",    propagator,      clover, f64, long_24,  12, s,  0.80,  1.62},
      {"propagator/clover-light/24x48", multigrid_propagator, clover, f64, long_24, 12, s, 1.5, 3.89},
      {"multigrid/setup/24x48",      multigrid_set_up, clover, f64, long_24, 1,  s,  1.0,   2.99},
      {"multigrid/solve/24x48",      multigrid_solve, clover, f64, long_24,  1,  s,  0.055, 0.082},
      {"multigrid/solve/24x48x12",   multigrid_solve, clover, f64, long_24,  12, s,  0.030},
      {"measure/clover/24x48",       contractions,    clover, f64, long_24,  12, ratio, 0.15},
      {"halo/wilson/f32/32",         partitioned_hop, wilson, f32, cube(32), 1,  ratio, 1.15},
      {"halo/hisq/f32/32",           partitioned_hop, hisq,   f32, cube(32), 1,  ratio, 1.25},
      {"halo/wilson/f32/16",         partitioned_hop, wilson, f32, cube(16), 1,  us, 20},
      {"gauge/hisq-links/f64/32",    hisq_links,      hisq,   f64, cube(32), 1,  ms, 15,    34.9},
      {"gauge/flow-step/f64/32",     flow_step,       wilson, f64, cube(32), 1,  ms, 2.2,   4.48},
      {"gauge/heatbath/f64/32",      heatbath,        wilson, f64, cube(32), 1,  ms, 1.7,   3.49},
      {"gauge/plaquette/f64/32",     plaquette,       wilson, f64, cube(32), 1,  ms, 0.17,  0.267},
      {"force/gauge/f64/32",         gauge_force,     wilson, f64, cube(32), 1,  ms},
      {"force/hisq/f64/32",          hisq_force,      hisq,   f64, cube(32), 1,  ms},
      {"multishift/hisq/32",         multi_shift,     hisq,   f64, cube(32), 1,  s,  1.1,   1.77},
      {"deflation/hisq/24x48",       deflation,       hisq,   f64, long_24,  1,  ratio},
      {"hmc/hisq/24x64",             trajectory,      hisq,   f64, {24, 24, 24, 64}, 1, ratio, 0.4},
      {"cpu/hop/wilson/f32/32",      hop,             wilson, f32, cube(32), 1,  flop_per_byte, 1.6,  0.78},
      {"cpu/hop/wilson/f64/32",      hop,             wilson, f64, cube(32), 1,  flop_per_byte, 0.75, 0.33},
      {"cpu/hop/hisq/f32/32",        hop,             hisq,   f32, cube(32), 1,  flop_per_byte, 1.0,  0.51},
      {"cpu/hop/hisq/f64/32",        hop,             hisq,   f64, cube(32), 1,  flop_per_byte, 0.55, 0.31},
      {"cpu/hop/wilson/f32/24x12",   hop,             wilson, f32, cube(24), 12, flop_per_byte, 2.5,  1.00},
      {"cpu/hop/hisq/f32/24x12",     hop,             hisq,   f32, cube(24), 12, flop_per_byte, 2.5,  0.62},
      {"cpu/hop/wilson/f32/8",       hop,             wilson, f32, cube(8),  1,  of_peak,       0.50, 0.40},
      {"cpu/hop/mobius/f32/16",      hop,             mobius, f32, cube(16), 1,  flop_per_byte, 2.8,  1.43},
      {"cpu/twist/twisted/f32/16",        schur, twisted,        f32, cube(16), 1, ratio, 1.05},
      {"cpu/twist/twisted-clover/f32/16", schur, twisted_clover, f32, cube(16), 1, ratio, 1.05},
      {"cpu/iteration/clover-cg/16", cg_iteration,    clover, f64, cube(16), 1,  flop_per_byte, 1.0,  0.48},
      {"cpu/iteration/hisq-cg/16",   cg_iteration,    hisq,   f64, cube(16), 1,  flop_per_byte, 1.2,  0.58},
      {"cpu/read/ildg/f64/32",       read_ildg,       wilson, f64, cube(32), 1,  gb_per_s,      1},
      {"cpu/read/ildg/f32/32",       read_ildg,       wilson, f32, cube(32), 1,  gb_per_s,      1},
      {"cpu/read/nersc/f64/32",      read_nersc,      wilson, f64, cube(32), 1,  gb_per_s,      1},
      {"cpu/read/nersc-3x2/f32/32",  read_nersc,      wilson, f32, cube(32), 1,  gb_per_s,      1},
  };
  // clang-format on
}

}  // namespace

std::vector<BenchCase> bench_cases(const std::string& pattern, Backend backend) {
  std::string leading = pattern;
  if (leading.ends_with('/')) leading.pop_back();
  std::vector<BenchCase> cases = all_cases();
  std::erase_if(cases, [&](const BenchCase& c) {
    if (pattern.empty())
      return c.for_cpu() != (backend == Backend::cpu) || c.task == BenchTask::trajectory;
    return fnmatch(leading.c_str(), c.name.c_str(), FNM_LEADING_DIR) != 0;
  });
  if (cases.empty()) {
    throw InputError(fmt::format("no benchmark matches '{}'", pattern));
  }
  return cases;
}

}  // namespace quarkline
