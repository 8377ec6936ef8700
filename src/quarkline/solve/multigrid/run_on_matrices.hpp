#pragma once

#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/solve/multigrid/on_matrices.hpp"
#include "quarkline/solve/multigrid/strip.hpp"

namespace quarkline {

#ifdef __CUDACC__
template <class Variant, class Kernel>
__global__ void run_parts(const __grid_constant__ OnMatrices<Kernel> job, int parts) {
  cuda::wait_for_earlier_kernels();
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t m = thread / parts;
  if (m < job.matrices.count)
    job.kernel(Variant{}, job.matrices.first + int(m), int(thread - m * parts));
}

template <Target For, class Kernel>
void Compiled<For, OnMatrices<Kernel>>::run(const Queue& queue, const Work& /*work*/,
                                            const OnMatrices<Kernel>& job) {
  job.kernel.template select_variant<Strip<1>>([&]<class Variant>(Variant, int parts) {
    const unsigned threads = parts == 1 ? 32 : 128;
    const unsigned blocks = (std::size_t(job.matrices.count) * parts + threads - 1) / threads;
    cuda::launch<run_parts<Variant, Kernel>>(queue, blocks, threads, job, parts);
  });
}
#else
template <Target For, class Variant, class Kernel>
struct MatrixRunner {
  OnMatrices<Kernel> job;
  int parts;

  [[gnu::flatten]] static void run(const void* runner, int m) {
    const MatrixRunner self = *static_cast<const MatrixRunner*>(runner);
    for (int part = 0; part < self.parts; ++part)
      self.job.kernel(Variant{}, self.job.matrices.first + m, part);
  }
};

template <Target For, class Kernel>
void Compiled<For, OnMatrices<Kernel>>::run(const Queue& queue, const Work& /*work*/,
                                            const OnMatrices<Kernel>& job) {
  using Widest = Strip<2 << static_cast<int>(For)>;
  job.kernel.template select_variant<Widest>([&]<class Variant>(Variant, int parts) {
    using Runner = MatrixRunner<For, Variant, Kernel>;
    const Runner runner{job, parts};
    cpu::parallel_for(queue, job.matrices.count, Runner::run, &runner);
  });
}
#endif

}  // namespace quarkline
