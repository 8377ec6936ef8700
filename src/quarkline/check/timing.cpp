#include "quarkline/check/timing.hpp"

#include <algorithm>
#include <chrono>

#include "quarkline/check/ceiling_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

double seconds_each(const Context& context, const std::function<void()>& work, int repeats) {
  context.queue().wait();
  context.communicator().barrier();
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < repeats; ++i) work();
  context.queue().wait();
  std::array elapsed{
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()};
  context.communicator().maximum(elapsed);
  return elapsed[0] / repeats;
}

/// The same box on every rank.
Lattice box_on_each_rank(const Context& context, Coordinates box) {
  const Communicator& ranks = context.communicator();
  box[time_direction] *= ranks.size();
  return {context, Geometry(box, ranks.rank(), ranks.size(), Coordinates{1, 1, 1, ranks.size()})};
}

}  // namespace

double median_seconds(const Context& context, const std::function<void()>& work, int samples) {
  constexpr double shortest_sample = 0.01;
  int repeats = 1;
  if (seconds_each(context, work, 1) < 10 * shortest_sample) {
    repeats = static_cast<int>(std::ceil(shortest_sample / seconds_each(context, work, 2)));
  }
  std::vector<double> times(samples);
  for (double& time : times) time = seconds_each(context, work, repeats);
  std::ranges::sort(times);
  return times[samples / 2];
}

double measure_bandwidth(const Context& context) {
  const Lattice lattice = box_on_each_rank(context, {32, 32, 32, 64});
  const Field arrays(lattice, {.columns = 3});
  const std::size_t array_bytes =
      volume(lattice.geometry().local_extents()) * sizeof(Spinor<double>);
  const double gigabytes = 1e-9 * static_cast<double>(array_bytes) * context.communicator().size();
  if (context.device().backend() == Backend::cpu) {
    return 3 * gigabytes / median_seconds(context, [&] {
             launch({lattice, Sites::all}, Triad{{}, arrays.view()});
           });
  }
  return 2 * gigabytes / median_seconds(context, [&] {
           context.queue().copy(arrays.view().data, arrays.slice(1).view().data, array_bytes);
         });
}

double measure_peak(const Context& context) {
  const Lattice lattice = box_on_each_rank(context, {32, 32, 16, 16});
  const double seconds =
      median_seconds(context, [&] { reduce({lattice, Sites::all}, MultiplyAdds{0.5, 1}); });
  return 1e-9 * MultiplyAdds::flops_per_site * static_cast<double>(volume(lattice.extents())) /
         seconds;
}

}  // namespace quarkline
