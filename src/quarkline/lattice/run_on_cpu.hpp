#pragma once

#include "quarkline/lattice/vector_site.hpp"
#include "quarkline/lattice/work.hpp"

namespace quarkline {

/// Runs one group of sites through a kernel, for a range of columns.
template <Target For, class Variant, class Kernel>
struct GroupRunner {
  using Real = Variant::Real;
  static constexpr int vector_bytes = 16 << static_cast<int>(For);
  static constexpr int width = vector_bytes / sizeof(Real);
  static constexpr int tile = tile_of<Variant>;
  static constexpr int group_sites = sites_per_group(Backend::cpu);
  using Site = VectorSite<Real, width>;
  using Result = std::invoke_result_t<const Kernel&, Variant, Site>;

  Work work;
  Kernel kernel;
  int first_column = 0;
  int end_column = 0;

  [[gnu::flatten]] static void run(const void* runner, int task) {
    const auto& self = *static_cast<const GroupRunner*>(runner);
    // The parities take turns, so that a kernel finds its neighbours in the cache.
    const int parities = self.work.parities;
    const int group = task % parities * self.work.groups_per_parity + task / parities;
    for (int column = self.first_column; column < self.end_column; column += tile) {
      for (int layer = 0; layer < layers_seen<Variant>(self.work); ++layer)
        self.run_tile(group, column, layer);
    }
#ifdef __AVX512F__
    _mm_sfence();  // Streaming stores are not ordered by the barrier that follows.
#endif
  }

  QL_INLINE void run_tile(int group, int column, int layer) const {
    const int parity = work.first_parity + group / work.groups_per_parity;
    const int first = group % work.groups_per_parity * group_sites;
    const int last = first + group_sites < work.list.sites ? first + group_sites : work.list.sites;
    if constexpr (std::is_void_v<Result>) {
      for (int i = first; i < last; i += width) kernel(Variant{}, site(i, parity, column, layer));
    } else {
      Result totals{};
      for (int i = first; i < last; i += width) {
        const Result values = kernel(Variant{}, site(i, parity, column, layer));
        QL_UNROLL
        for (std::size_t k = 0; k < values.size(); ++k) totals[k] = combined(totals[k], values[k]);
      }
      if (work.reduction.partials != nullptr) leave_partials(totals, group, column, layer);
    }
  }

  [[nodiscard]] QL_INLINE Site site(unsigned position, int parity, int column, int layer) const {
    const int bits = work.map.orbit_bits;
    const unsigned index = work.list.packets == nullptr
                               ? position
                               : work.list.packets[position >> bits] + position % (1U << bits);
    // The mask changes nothing, but tells the compiler that these lanes are in order.
    return {&work.map, index & ~(width - 1U), parity, column, layer};
  }

  template <class N>
  QL_INLINE static N combined(const N& a, const N& b) {
    return combine_of<Kernel> == Combine::sum ? a + b : larger(a, b);
  }

  template <class Totals>
  QL_INLINE void leave_partials(const Totals& totals, int group, int column, int layer) const {
    constexpr int count = std::tuple_size_v<Totals>;
    for (int k = 0; k < count; ++k) {
      double* partials = partials_of<Variant, count>(work, column, layer, k);
      if (partials == nullptr) return;
      double total = 0;
      for (int l = 0; l < width; ++l) total = combined<double>(total, totals[k][l]);
      partials[group] = total;
    }
  }
};

template <Target For, class Variant, class Kernel>
void run_variant(const Queue& queue, const Work& work, const Kernel& kernel) {
  using Runner = GroupRunner<For, Variant, Kernel>;

  Runner runner{work, kernel};
  const int columns = columns_seen<Variant>(work);
  while (runner.end_column < columns) {
    runner.first_column = runner.end_column;
    const int end = runner.first_column + columns_per_sweep_of<Variant>;
    runner.end_column = end < columns ? end : columns;
    cpu::parallel_for(queue, work.groups_per_parity * work.parities, Runner::run, &runner);
  }
}

}  // namespace quarkline
