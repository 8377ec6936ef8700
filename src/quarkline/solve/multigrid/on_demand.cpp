#include "quarkline/solve/multigrid/on_demand.hpp"

#include <algorithm>
#include <utility>

namespace quarkline {
namespace {

/// Times are in iterations of one column of a batch of BiCGStab or CG, which take about equally
/// long. All hold for blocks of about 4^4 sites, and are rounded up.
constexpr double set_up_cost = 2500;
constexpr double decade_cost = 15;
/// At the peak of a set-up, with what the host's pool keeps idle.
constexpr double set_up_site_bytes_on_cpu = 30e3;
constexpr double set_up_site_bytes_on_gpu = 15e3;
/// A smaller lattice leaves a GPU idle in much of a set-up.
constexpr std::int64_t least_sites_on_gpu = 1 << 19;
constexpr std::int64_t least_measured_volume = 1 << 16;
constexpr double column_bytes_per_site = 2e3;

bool is_on_gpu(const Dirac& dirac) {
  return dirac.lattice().context().device().backend() == Backend::cuda;
}

}  // namespace

bool asks_for_multigrid(const SolveOptions& options) {
  return options.solver == Solver::multigrid || options.multigrid != nullptr;
}

bool may_turn_to_multigrid(const Dirac& dirac, const SolveOptions& options) {
  return options.solver == Solver::automatic && !options.preconditioner &&
         options.deflation == nullptr && !options.inner_precision && suits_multigrid(dirac) &&
         dirac.reducible() && volume(dirac.lattice().extents()) >= least_measured_volume;
}

SolveOptions without_multigrid(SolveOptions options) {
  if (!asks_for_multigrid(options)) return options;
  options.solver = Solver::automatic;
  options.multigrid = nullptr;
  options.preconditioner.reset();
  return options;
}

MultigridOnDemand::MultigridOnDemand(Dirac dirac, const SolveOptions& options)
    : dirac_(std::move(dirac)), asked_for_(asks_for_multigrid(options)) {
  if (options.multigrid != nullptr) set_up_ = *options.multigrid;
}

bool MultigridOnDemand::pays(const Outlook& krylov) {
  if (asked_for_ || (set_up_ && !set_up_->failure().empty())) return false;
  // What is left to do only grows when the next batch has begun.
  if (krylov.decades > std::exchange(decades_left_, krylov.decades))
    missed_earlier_ += std::exchange(missed_now_, 0);
  const double saving = krylov.iterations - decade_cost * krylov.decades;
  missed_now_ = std::max(missed_now_, saving);
  const double to_recover = set_up_ ? 0 : std::max(set_up_cost - missed_earlier_, 0.0);
  const double set_up_bytes =
      is_on_gpu(dirac_) ? set_up_site_bytes_on_gpu : set_up_site_bytes_on_cpu;
  return saving > to_recover &&
         is_practical((set_up_ ? 0 : set_up_bytes) + column_bytes_per_site * krylov.columns);
}

bool MultigridOnDemand::is_practical(double site_bytes) const {
  const Context& context = dirac_.lattice().context();
  const Geometry& geometry = dirac_.lattice().geometry();
  const std::int64_t sites = volume(geometry.local_extents());
  // With halos, each of the many small coarse hops waits for its messages.
  if (is_on_gpu(dirac_) && (geometry.has_halos() || sites < least_sites_on_gpu)) return false;
  if (sites > MultigridOptions::max_local_sites) return false;
  const auto is_usual = [](int extent) { return extent >= 3 && extent <= 5; };
  if (!std::ranges::all_of(plan_multigrid(geometry).blocks[0], is_usual)) return false;

  const bool fits =
      site_bytes * static_cast<double>(sites * context.communicator().size_on_node()) <
      static_cast<double>(context.device().free_bytes());
  std::array objection{fits ? 0.0 : 1.0};
  context.communicator().maximum(objection);
  return objection[0] == 0;
}

SolveOptions MultigridOnDemand::with_cycle(SolveOptions options) {
  set_up_ = set_up_ ? set_up_->for_operator(dirac_) : Multigrid(dirac_);
  if (!set_up_->failure().empty()) {
    dirac_.lattice().context().log("multigrid has no set-up, so a Krylov solver takes over");
    return without_multigrid(options);
  }
  options.solver = Solver::multigrid;
  options.preconditioner = set_up_->cycle();
  return options;
}

}  // namespace quarkline
