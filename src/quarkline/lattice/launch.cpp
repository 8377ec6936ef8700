#include "quarkline/lattice/launch.hpp"

#include "quarkline/lattice/layout.hpp"

namespace quarkline {

Work plan_work(const Range& range, const DeviceSums* sums, Combine combine) {
  const Layout& layout = range.lattice->layout();
  Work work{.map = layout.map(),
            .list = range.list.value_or(SiteList{.sites = layout.sites_per_parity()}),
            .first_parity = range.sites == Sites::odd ? 1 : 0,
            .parities = range.sites == Sites::all ? 2 : 1,
            .columns = range.columns};
  work.groups_per_parity = layout.groups(work.list.sites);
  if (sums != nullptr) {
    work.reduction = {.partials = sums->partials(),
                      .results = sums->data(),
                      .values = range.columns * sums->per_column(),
                      .groups = work.groups_per_parity * work.parities,
                      .combine = combine,
                      .continues = range.part == Part::last};
  }
  return work;
}

void finish_reduction(const Range& range, const Reduction& reduction) {
  const Context& context = range.lattice->context();
  if (context.device().backend() == Backend::cpu) {
    cpu::combine_partials(reduction);
  } else if constexpr (QUARKLINE_HAS_CUDA) {
    cuda::combine_partials(context.queue(), reduction);
  }
  if (range.part != Part::first && reduction.combine == Combine::sum) {
    context.network().sum({reduction.results, static_cast<std::size_t>(reduction.values)});
  }
}

}  // namespace quarkline
