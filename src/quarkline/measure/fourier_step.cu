#include "quarkline/device/cuda/launch.cuh"
#include "quarkline/measure/fourier_step.hpp"

namespace quarkline::cuda {
namespace {

constexpr int fourier_threads = 256;

__global__ void one_fourier_sum_per_thread(const FourierStep step) {
  wait_for_earlier_kernels();
  const std::int64_t result = std::int64_t{blockIdx.x} * fourier_threads + threadIdx.x;
  if (result < step.results) step(result);
}

}  // namespace

void run_fourier_step(const Queue& queue, const FourierStep& step) {
  const auto blocks = static_cast<unsigned>((step.results + fourier_threads - 1) / fourier_threads);
  launch<one_fourier_sum_per_thread>(queue, {blocks, fourier_threads}, step);
}

}  // namespace quarkline::cuda
