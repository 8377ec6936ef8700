#include "quarkline/device/launch.hpp"

#include <algorithm>
#include <span>

namespace quarkline::cpu {

void parallel_for(const Queue& queue, int count, void (*body)(const void*, int),
                  const void* state) {
  const int threads = queue.device().processors();
#pragma omp parallel for schedule(static) num_threads(threads) if (count > 1)
  for (int i = 0; i < count; ++i) body(state, i);
}

void combine_partials(const Reduction& reduction) {
  const auto groups = static_cast<std::size_t>(reduction.groups);
  for (int value = 0; value < reduction.values; ++value) {
    double total = reduction.continues ? reduction.results[value] : 0;
    for (const double partial : std::span(reduction.partials + value * groups, groups)) {
      total = reduction.combine == Combine::sum ? total + partial : std::max(total, partial);
    }
    reduction.results[value] = total;
  }
}

}  // namespace quarkline::cpu
