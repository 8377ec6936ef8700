#include "quarkline/measure/site_values.hpp"

#include <map>
#include <utility>

#include "quarkline/lattice/device_table.hpp"
#include "quarkline/measure/arguments.hpp"
#include "quarkline/measure/fourier_step.hpp"
#include "quarkline/measure/profile.hpp"

namespace quarkline {
namespace {

void run_step(const Queue& queue, const FourierStep& step) {
  if constexpr (QUARKLINE_HAS_CUDA) {
    if (queue.device().backend() == Backend::cuda) return cuda::run_fourier_step(queue, step);
  }
  // A spin matrix at a time, which is a run of memory.
  choose<Static<1>, Static<16>>(step.values % 16 == 0, [&](auto count) {
#pragma omp parallel for schedule(static) num_threads(queue.device().processors())
    for (std::int64_t result = 0; result < step.results; result += count.value) step(result, count);
  });
}

/// Sums over the first few axes, indexed [line][wave][value]. A wave is the part of a momentum
/// along those axes, which several momenta can share.
struct PartialSums {
  Buffer sums;
  std::int64_t lines = 0;
  int waves = 1;
  int values = 0;
  std::vector<int> wave_of_momentum;
};

PartialSums sum_along(int mu, PartialSums partial, const Lattice& lattice,
                      const Projection& projection) {
  const Geometry& geometry = lattice.geometry();
  const int period = geometry.extents()[mu];
  const int extent = geometry.local_extents()[mu];
  const int offset = geometry.origin()[mu] - projection.origin[mu];
  std::map<std::pair<int, int>, int> numbers;
  std::vector<int> earlier_wave;
  std::vector<std::complex<double>> phases;
  for (std::size_t i = 0; int& wave : partial.wave_of_momentum) {
    const int n = (projection.momenta[i++][mu] % period + period) % period;
    const auto [known, is_new] = numbers.try_emplace({wave, n}, numbers.size());
    if (is_new) {
      earlier_wave.push_back(wave);
      for (int x = 0; x < extent; ++x) phases.push_back(root_of_unity(-n * (x + offset), period));
    }
    wave = known->second;
  }

  const Context& context = lattice.context();
  const Buffer in = partial.sums;
  const int earlier_waves = std::exchange(partial.waves, static_cast<int>(numbers.size()));
  partial.lines /= extent;
  const std::int64_t results = partial.lines * partial.waves * partial.values;
  partial.sums = Buffer(context.queue(), results * sizeof(Complex<double>));
  const Buffer phase_table = device_table(context, phases);
  const Buffer wave_table = device_table(context, earlier_wave);
  run_step(context.queue(), {in.data<Complex<double>>(), partial.sums.data<Complex<double>>(),
                             phase_table.data<Complex<double>>(), wave_table.data<int>(), extent,
                             earlier_waves, partial.waves, partial.values, results});
  return partial;
}

}  // namespace

SiteValues::SiteValues(const Lattice& lattice, int count)
    : lattice_(lattice),
      count_(count),
      values_(lattice.context().queue(),
              volume(lattice.geometry().local_extents()) * count * sizeof(Complex<double>)) {}

CorrelatorArray SiteValues::project(const Projection& projection) const {
  if (projection.momenta.empty()) throw InputError("the list of momenta is empty");
  require_site(lattice_.extents(), projection.origin);
  const Geometry& geometry = lattice_.geometry();
  const int momenta = static_cast<int>(projection.momenta.size());
  PartialSums partial{values_, volume(geometry.local_extents()), 1, count_,
                      std::vector<int>(momenta)};
  for (int mu = 0; mu < time_direction; ++mu)
    partial = sum_along(mu, std::move(partial), lattice_, projection);

  const Queue& queue = lattice_.context().queue();
  const Buffer on_host(queue, partial.sums.size(), MemorySpace::pinned);
  queue.copy(on_host.data(), partial.sums.data(), on_host.size());
  queue.wait();

  const int times = geometry.extents()[time_direction];
  CorrelatorArray result({count_, momenta, times});
  auto* row = result.values.data() + geometry.origin()[time_direction];
  for (int value = 0; value < count_; ++value) {
    for (const int wave : partial.wave_of_momentum) {
      for (std::int64_t t = 0; t < partial.lines; ++t)
        row[t] = on_host.data<std::complex<double>>()[(t * partial.waves + wave) * count_ + value];
      row += times;
    }
  }
  lattice_.context().communicator().sum(
      {reinterpret_cast<double*>(result.values.data()), 2 * result.values.size()});
  return result;
}

}  // namespace quarkline
