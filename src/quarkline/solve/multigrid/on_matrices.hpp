#pragma once

#include "quarkline/lattice/work.hpp"
#include "quarkline/solve/multigrid/matrix_view.hpp"

// A kernel on matrices has two members, which are given the Strip of their target:
//   select_variant<S>(body) calls body(variant, parts), to cut a matrix's work into so many parts;
//   operator()(variant, m, part) does one part of the work on matrix m.

namespace quarkline {

template <class Kernel>
struct OnMatrices {
  Kernel kernel;
  Stretch matrices;

  static void select_variant(const auto& body) { body(Single{}); }

 private:
  struct Single {
    using Real = float;
  };
};

/// Defined in run_on_matrices.hpp.
template <Target For, class Kernel>
struct Compiled<For, OnMatrices<Kernel>> {
  static void run(const Queue& queue, const Work& work, const OnMatrices<Kernel>& job);
};

}  // namespace quarkline
