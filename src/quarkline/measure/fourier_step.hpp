#pragma once

#include "quarkline/algebra/tensor.hpp"
#include "quarkline/device/queue.hpp"

namespace quarkline {

/// The Fourier sum along one axis, from [line][x][earlier wave][value] to [line][wave][value].
/// Each result is one sum in the order of x, so it depends on no launch shape.
struct FourierStep {
  const Complex<double>* in;
  Complex<double>* out;
  const Complex<double>* phases;  ///< Indexed [wave][x].
  const int* earlier_wave;        ///< The one that each wave continues.
  int extent;
  int earlier_waves;
  int waves;
  int values;
  std::int64_t results;

  /// So many consecutive results, which must divide `values`.
  template <int Count = 1>
  QL_INLINE void operator()(std::int64_t result, Static<Count> /*count*/ = {}) const {
    const std::int64_t row = result / values;
    const std::int64_t line = row / waves;
    const std::int64_t wave = row - line * waves;
    const std::int64_t stride = std::int64_t{earlier_waves} * values;
    const Complex<double>* first =
        in + line * extent * stride + earlier_wave[wave] * values + (result - row * values);
    Tensor<double, Count> sums{};
    for (int x = 0; x < extent; ++x) {
      sums = add_product(sums, phases[wave * extent + x],
                         decltype(sums)::from([&](int i) { return first[x * stride + i]; }));
    }
    for (int i = 0; i < Count; ++i) out[result + i] = sums[i];
  }
};

namespace cuda {
void run_fourier_step(const Queue& queue, const FourierStep& step);
}  // namespace cuda

}  // namespace quarkline
