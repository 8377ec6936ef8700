#pragma once

#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/solve/multigrid/on_matrices.hpp"
#include "quarkline/solve/multigrid/strip.hpp"

#ifdef __CUDACC__
#include "quarkline/solve/multigrid/thread_strip.cuh"
#endif

namespace quarkline {

#ifdef __CUDACC__
template <class Variant, class Kernel>
__global__ void run_parts(const __grid_constant__ Kernel kernel, Stretch matrices, int parts) {
  cuda::wait_for_earlier_kernels();
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t m = thread / parts;
  if (m < matrices.count) kernel(Variant{}, matrices.first + int(m), int(thread - m * parts));
}

template <Target, class Kernel>
void run_on_matrices(const Queue& queue, Stretch matrices, const Kernel& kernel) {
  kernel.template select_variant<ThreadStrip<4>>([&]<class Variant>(Variant, int parts) {
    const std::size_t threads = std::size_t(matrices.count) * parts;
    // Small blocks spread a small grid over all multiprocessors.
    const unsigned block = threads < 16384 ? 32 : 128;
    cuda::launch<run_parts<Variant, Kernel>>(
        queue, {unsigned((threads + block - 1) / block), block}, kernel, matrices, parts);
  });
}
#else
template <Target For, class Variant, class Kernel>
struct MatrixRunner {
  Kernel kernel;
  int first;
  int parts;

  [[gnu::flatten]] static void run(const void* runner, int m) {
    const MatrixRunner self = *static_cast<const MatrixRunner*>(runner);
    for (int part = 0; part < self.parts; ++part) self.kernel(Variant{}, self.first + m, part);
  }
};

template <Target For, class Kernel>
void run_on_matrices(const Queue& queue, Stretch matrices, const Kernel& kernel) {
  using Widest = Strip<2 << static_cast<int>(For)>;
  kernel.template select_variant<Widest>([&]<class Variant>(Variant, int parts) {
    using Runner = MatrixRunner<For, Variant, Kernel>;
    const Runner runner{kernel, matrices.first, parts};
    cpu::parallel_for(queue, matrices.count, Runner::run, &runner);
  });
}
#endif

template <Target For, class Kernel>
void Compiled<For, OnMatrices<Kernel>>::run(const Queue& queue, const Work& /*work*/,
                                            const OnMatrices<Kernel>& job) {
  run_on_matrices<For>(queue, job.matrices, job.kernel);
}

}  // namespace quarkline
