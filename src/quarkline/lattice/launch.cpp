#include "quarkline/lattice/launch.hpp"

#include "quarkline/lattice/layout.hpp"

namespace quarkline {

Work plan_work(const Range& range, const DeviceSums* sums, Combine combine) {
  Layout& layout = range.lattice->layout();
  Work work{.map = layout.map(),
            .list = range.list.value_or(SiteList{.sites = layout.sites_per_parity()}),
            .first_parity = range.sites == Sites::odd ? 1 : 0,
            .parities = range.sites == Sites::all ? 2 : 1,
            .columns = range.columns,
            .layers = range.layers,
            .independent = range.part == Part::interior,
            .backward = layout.next_pass_is_backward()};
  work.groups_per_parity = layout.groups(work.list.sites);
  if (sums != nullptr) {
    work.reduction = {
        .partials = sums->partials(range.layers),
        .results = sums->data() + std::ptrdiff_t{range.first_sum} * sums->per_column(),
        .values = range.columns * sums->per_column(),
        .groups = work.groups_per_parity * work.parities * work.layers,
        .combine = combine,
        .continues = range.part == Part::boundary};
  }
  return work;
}

void combine_partials(const Queue& queue, const Reduction& reduction) {
  if (queue.device().backend() == Backend::cpu) {
    cpu::combine_partials(reduction);
  } else if constexpr (QUARKLINE_HAS_CUDA) {
    cuda::combine_partials(queue, reduction);
  }
}

void finish_reduction(const Range& range, const Reduction& reduction) {
  const Context& context = range.lattice->context();
  combine_partials(context.queue(), reduction);
  if (range.part != Part::interior && reduction.combine == Combine::sum) {
    context.network().sum({reduction.results, static_cast<std::size_t>(reduction.values)});
  }
}

}  // namespace quarkline
