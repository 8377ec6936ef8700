#pragma once

#include <optional>
#include <vector>

#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/device_sums.hpp"
#include "quarkline/lattice/field.hpp"
#include "quarkline/lattice/work.hpp"

namespace quarkline {

/// A stencil with a halo is two launches, which share one reduction. The interior does not depend
/// on the launch before it, which packs the faces.
enum class Part : std::uint8_t { whole, interior, boundary };

/// The sites and columns that a kernel runs on.
struct Range {
  Range(const Lattice& of, Sites on, int column_count = 1, int layer_count = 1)
      : lattice(&of), sites(on), columns(column_count), layers(layer_count) {}
  Range(const Field& field)
      : Range(field.lattice(), field.sites(), field.columns(), field.layers()) {}
  Range(const Field& field, SiteList some_sites, Part which = Part::whole) : Range(field) {
    list = some_sites;
    part = which;
  }

  const Lattice* lattice;
  Sites sites;
  int columns;
  int layers;                    ///< A sum runs over all layers of a column.
  std::optional<SiteList> list;  ///< By default all sites, in storage order.
  Part part = Part::whole;
  int first_sum = 0;  ///< The column of the sums that the first column here belongs to.
};

inline FormatChoice format_of(const Field& field) {
  return {field.shape().kind, field.precision()};
}

Work plan_work(const Range& range, const DeviceSums* sums, Combine combine);
void combine_partials(const Queue& queue, const Reduction& reduction);
/// Combines the partial results of this rank, and then sums over the ranks.
void finish_reduction(const Range& range, const Reduction& reduction);

template <class Kernel>
void run_on_device(const Queue& queue, const Work& work, const Kernel& kernel) {
  const Device& device = queue.device();
  if constexpr (QUARKLINE_HAS_CUDA) {
    if (device.backend() == Backend::cuda) {
      return Compiled<Target::cuda, Kernel>::run(queue, work, kernel);
    }
  }
  if constexpr (QUARKLINE_HAS_AVX512) {
    // An orbit of 8 sites fills a 64-byte vector of doubles, but not one of singles.
    bool fills_vector = false;
    kernel.select_variant(
        [&]<class V>(V) { fills_vector = sizeof(typename V::Real) << work.map.orbit_bits >= 64; });
    if (device.instruction_set() == InstructionSet::avx512 && fills_vector) {
      return Compiled<Target::avx512, Kernel>::run(queue, work, kernel);
    }
  }
  if constexpr (QUARKLINE_HAS_AVX2) {
    if (device.instruction_set() != InstructionSet::baseline) {
      return Compiled<Target::avx2, Kernel>::run(queue, work, kernel);
    }
  }
  Compiled<Target::baseline, Kernel>::run(queue, work, kernel);
}

/// Queues a kernel. What it returns is summed into `sums`, if given, and stays on the device.
template <class Kernel>
void launch(const Range& range, const Kernel& kernel, const DeviceSums* sums = nullptr) {
  const Work work = plan_work(range, sums, combine_of<Kernel>);
  if (work.list.sites > 0) run_on_device(range.lattice->context().queue(), work, kernel);
  if (sums != nullptr) finish_reduction(range, work.reduction);
}

/// Runs a kernel that returns `Kernel::results` numbers, and gives their totals over all ranks,
/// indexed [column][number]. Maxima are of numbers that are not negative.
template <class Kernel>
std::vector<double> reduce(const Range& range, const Kernel& kernel) {
  const DeviceSums sums(*range.lattice, range.columns, Kernel::results);
  launch(range, kernel, &sums);
  std::vector<double> totals = sums.read();
  if (combine_of<Kernel> == Combine::maximum)
    range.lattice->context().communicator().maximum(totals);
  return totals;
}

}  // namespace quarkline
