#include "quarkline/solve/multigrid/multigrid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "quarkline/lattice/noise.hpp"
#include "quarkline/solve/multigrid/cycle.hpp"
#include "quarkline/solve/multigrid/smoother.hpp"
#include "quarkline/solve/orthonormalise.hpp"

namespace quarkline {
namespace {

/// Each round starts from a fixed norm, so that the vectors stay within the range of 16 bits.
constexpr int relaxation_rounds = 3;
constexpr int relaxation_degree = 7;

void require_suitable(const Dirac& dirac) {
  if (!suits_multigrid(dirac))
    throw InputError("multigrid needs a Wilson, clover or twisted operator of one flavour");
}

bool all_finite(const Field& field) {
  return std::ranges::all_of(norm2(field), [](double norm) { return std::isfinite(norm); });
}

FieldShape near_null_shape(const MultigridOptions& plan) {
  return {FieldKind::spinor, Precision::f32, Sites::even, plan.vectors.value_or(0)};
}

}  // namespace

bool suits_multigrid(const Dirac& dirac) {
  return dirac.traits().kind == FieldKind::spinor && dirac.traits().layers == 1;
}

/// Each step of the set-up does nothing after a failure.
struct Multigrid::State {
  Dirac dirac;
  MultigridOptions plan;
  std::vector<Blocking> blockings;
  std::shared_ptr<const Field> vectors;
  std::shared_ptr<CoarseLevel> coarse;
  std::optional<LinearOperator> cycle;
  std::string failure;

  /// With no vectors yet.
  static State planned(const Dirac& dirac, const MultigridOptions& options) {
    require_suitable(dirac);
    State state{dirac, plan_multigrid(dirac.lattice().geometry(), options)};
    state.blockings.emplace_back(dirac.lattice(), state.plan.blocks[0]);
    if (state.plan.levels == 3) {
      const Blocking second(*state.blockings[0].grid(), state.plan.blocks[1]);
      state.blockings.push_back(second);
    }
    return state.for_operator(dirac);
  }

  /// With no coarse levels yet.
  [[nodiscard]] State for_operator(const Dirac& other) const {
    require_suitable(other);
    if (vectors) require_shape(*vectors, other.lattice(), vectors->shape(), Caller::current());
    State state{other, plan, blockings, vectors};
    if (!other.reducible()) state.failure = "the operator has no even-odd form";
    return state;
  }

  [[nodiscard]] const Context& context() const { return dirac.lattice().context(); }

  /// Keeping the vectors orthogonal stops them from all turning into the lowest mode.
  void adopt(Field found) {
    if (!all_finite(found)) {
      failure = "its vectors are not finite";
      return;
    }
    orthonormalise(found, found.columns());
    vectors = std::make_shared<Field>(std::move(found));
  }

  void relax_noise() {
    vectors =
        std::make_shared<Field>(gaussian_noise(dirac.lattice(), near_null_shape(plan), plan.seed));
    if (!failure.empty()) return;
    const Smoother smoother(dirac, relaxation_degree, fitting_noise(dirac.lattice(), plan));
    Field relaxed = vectors->copy();
    for (int first = 0; first < relaxed.columns(); first += cycle_batch) {
      Field some = relaxed.slice(first, std::min(cycle_batch, relaxed.columns() - first));
      for (int round = 0; round < relaxation_rounds; ++round) smoother.relax(some);
    }
    adopt(std::move(relaxed));
  }

  void build_levels() {
    coarse.reset();
    if (!failure.empty()) return;
    coarse = coarse_levels(dirac, *vectors, blockings, plan);
    if (!coarse->finite()) failure = "its coarse levels are not finite";
  }

  /// One step of inverse iteration, with these coarse levels.
  void refine(const std::shared_ptr<CoarseLevel>& levels) {
    if (failure.empty()) adopt(multigrid_cycle(dirac, levels, plan)(*vectors));
  }

  void finish() {
    build_levels();
    if (failure.empty()) cycle = multigrid_cycle(dirac, coarse, plan);
    if (!failure.empty()) context().log(fmt::format("the multigrid set-up failed: {}", failure));
    context().progress("multigrid set-up", 1);
  }
};

Multigrid::Multigrid(State state) {
  state.finish();
  state_ = std::make_shared<State>(std::move(state));
}

Multigrid::Multigrid(const Dirac& dirac, const MultigridOptions& options)
    : Multigrid([&] {
        State state = State::planned(dirac, options);
        state.relax_noise();
        for (int done = 0; done < options.refinements; ++done) {
          state.context().progress("multigrid set-up", (done + 1.0) / (options.refinements + 2));
          state.build_levels();
          state.refine(state.coarse);
        }
        return state;
      }()) {}

Multigrid::Multigrid(const Dirac& dirac, const Field& vectors, MultigridOptions options)
    : Multigrid([&] {
        if (!options.vectors) options.vectors = vectors.columns();
        State state = State::planned(dirac, options);
        require_shape(vectors, dirac.lattice(),
                      near_null_shape(state.plan).with(vectors.precision()), Caller::current());
        state.vectors = std::make_shared<Field>(vectors.to(Precision::f32));
        if (!all_finite(*state.vectors))
          throw InputError("the near-null vectors hold a NaN or an infinity");
        return state;
      }()) {}

Multigrid Multigrid::for_operator(const Dirac& dirac) const {
  if (&dirac.stencil() == &state_->dirac.stencil()) return *this;
  return Multigrid(state_->for_operator(dirac));
}

Multigrid Multigrid::refreshed(const Dirac& dirac) const {
  State state = state_->for_operator(dirac);
  // The old levels are near enough to improve the vectors, which saves building new ones twice.
  if (!state_->cycle) state.build_levels();
  state.refine(state_->cycle ? state_->coarse : state.coarse);
  return Multigrid(std::move(state));
}

const MultigridOptions& Multigrid::options() const { return state_->plan; }

const Field& Multigrid::vectors() const { return *state_->vectors; }

const std::string& Multigrid::failure() const { return state_->failure; }

LinearOperator Multigrid::cycle() const {
  if (!state_->cycle) throw Error(fmt::format("the multigrid set-up failed: {}", failure()));
  return *state_->cycle;
}

}  // namespace quarkline
