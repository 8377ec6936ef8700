#pragma once

#include "quarkline/lattice/instantiate.hpp"
#include "quarkline/solve/multigrid/on_matrices.hpp"
#include "quarkline/solve/multigrid/strip.hpp"

#ifdef __CUDACC__
#include "quarkline/solve/multigrid/thread_strip.cuh"
#endif

namespace quarkline {

/// How many CUDA threads share each sum, so that there are enough of them to hide the latency of
/// memory. With more than 16, the threads of a warp would load only parts of its 32-byte sectors.
constexpr int threads_to_share(std::size_t sums, int summands) {
  constexpr std::size_t enough_threads = 100'000;
  int sharers = 1;
  while (sharers < 16 && sums * sharers < enough_threads &&
         2 * sharers * MatrixView::row_unit <= summands)
    sharers *= 2;
  return sharers;
}

/// One thread's summands, in whole row units.
constexpr Stretch share_of(int summands, int share, int sharers) {
  const auto edge = [&](int i) {
    return summands / MatrixView::row_unit * i / sharers * MatrixView::row_unit;
  };
  return {edge(share), edge(share + 1) - edge(share)};
}

#ifdef __CUDACC__
template <class Variant, class Kernel>
__global__ void run_parts(const __grid_constant__ OnMatrices<Kernel> job, int parts) {
  cuda::wait_for_earlier_kernels();
  const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const std::size_t m = thread / parts;
  if (m < job.matrices.count)
    job.kernel(Variant{}, job.matrices.first + int(m), int(thread - m * parts));
}

/// A warp does a few consecutive parts, and its threads that are so many apart share one.
template <class Variant, class Kernel>
__global__ void run_shared_parts(const __grid_constant__ OnMatrices<Kernel> job, int parts,
                                 int sharers) {
  const int per_warp = cuda::warp_size / sharers;
  cuda::wait_for_earlier_kernels();
  const std::size_t warp = (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x) / cuda::warp_size;
  const int share = threadIdx.x % cuda::warp_size / per_warp;
  const std::size_t item = warp * per_warp + threadIdx.x % per_warp;
  const bool active = item / parts < job.matrices.count;
  const int m = job.matrices.first + int(item / parts);
  const int part = int(item % parts);
  typename Variant::Sums sums{};
  if (active)
    sums = job.kernel.sum(Variant{}, m, part, share_of(job.kernel.summands(), share, sharers));
  for (int distance = per_warp; distance < cuda::warp_size; distance *= 2) {
    QL_UNROLL
    for (ThreadStrip& strip : sums)
      strip = strip + ThreadStrip::from(
                          [&](int l) { return __shfl_xor_sync(~0U, strip.parts[l], distance); });
  }
  if (active && share == 0) job.kernel.finish(Variant{}, m, part, sums);
}

template <Target For, class Kernel>
void Compiled<For, OnMatrices<Kernel>>::run(const Queue& queue, const Work& /*work*/,
                                            const OnMatrices<Kernel>& job) {
  job.kernel.template select_variant<ThreadStrip>([&]<class Variant>(Variant, int parts) {
    const std::size_t items = std::size_t(job.matrices.count) * parts;
    // Small blocks spread a small grid over all multiprocessors.
    const auto shape = [](std::size_t threads) {
      const unsigned block = threads < 16384 ? 32 : 128;
      return std::pair(unsigned((threads + block - 1) / block), block);
    };
    if constexpr (HasLongSum<Kernel>) {
      const int sharers = threads_to_share(items, job.kernel.summands());
      const auto [grid, block] = shape(items * sharers);
      cuda::launch<run_shared_parts<Variant, Kernel>>(queue, grid, block, job, parts, sharers);
    } else {
      const auto [grid, block] = shape(items);
      cuda::launch<run_parts<Variant, Kernel>>(queue, grid, block, job, parts);
    }
  });
}
#else
template <Target For, class Variant, class Kernel>
struct MatrixRunner {
  OnMatrices<Kernel> job;
  int parts;

  [[gnu::flatten]] static void run(const void* runner, int m) {
    const MatrixRunner self = *static_cast<const MatrixRunner*>(runner);
    const Kernel& kernel = self.job.kernel;
    m += self.job.matrices.first;
    for (int part = 0; part < self.parts; ++part) {
      if constexpr (HasLongSum<Kernel>) {
        kernel.finish(Variant{}, m, part, kernel.sum(Variant{}, m, part, {0, kernel.summands()}));
      } else {
        kernel(Variant{}, m, part);
      }
    }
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
