#pragma once

// Included by the files that list kernels, each of which is compiled once for every target.

#ifdef __CUDACC__
#include "quarkline/lattice/run_in_bricks.cuh"
#else
#include "quarkline/lattice/run_on_cpu.hpp"
#endif

namespace quarkline {

inline constexpr Target this_target = Target::QUARKLINE_TARGET;

template <Target For, class Kernel>
void Compiled<For, Kernel>::run(const Queue& queue, const Work& work, const Kernel& kernel) {
  kernel.select_variant(
      [&]<class Variant>(Variant) { run_variant<For, Variant>(queue, work, kernel); });
}

}  // namespace quarkline
