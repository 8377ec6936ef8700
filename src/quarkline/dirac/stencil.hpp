#pragma once

#include <map>
#include <optional>

#include "quarkline/dirac/dirac_data.hpp"
#include "quarkline/dirac/linear_operator.hpp"
#include "quarkline/lattice/halo_plan.hpp"
#include "quarkline/lattice/traversal.hpp"

namespace quarkline {

/// A matrix between layers plus any clover matrix, which multiplies one term of a hop.
struct Mixing {
  const LayerMixer* matrix = nullptr;
  const PackedClover* clover = nullptr;
  bool on_hop = true;  ///< Or else on x.
};

/// hop * on_hop * H in + on_x * x, where a null x drops its term.
struct HopTerms {
  double hop = 1;
  SiteFactor on_hop;
  const Field* x = nullptr;
  SiteTerm on_x;
  Mixing mixing;  ///< It needs on_x to be 1.
  /// Staggered types add this multiple of |with|^2 to the norm of an Overlap, on either parity.
  double with_in_norm = 0;
};

template <class Family>
struct Hop;

/// Runs an action's hop in one pass over the sites of one parity, with its halo exchange. The
/// layers of a field are hopped on as columns are.
class Stencil {
 public:
  Stencil(const Lattice& lattice, DiracData action);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const DiracData& action() const { return action_; }

  void apply(Field& out, const Field& in, Dagger dagger, const HopTerms& terms,
             Overlap overlap = {});
  /// Whether a hop on such a field takes HopTerms::mixing. MixingHop takes it always.
  [[nodiscard]] bool can_mix(const Field& in) const;
  /// The order in which a hop visits the sites of such a field, unless halos split it in two. A
  /// neighbouring pass that takes the same order finds more in the cache.
  std::optional<SiteList> order_of(const Field& field);

 private:
  template <class Family>
  void run(const Family& family, Field& out, const Field& in, const HopTerms& terms,
           Overlap overlap);
  template <class Family>
  void run_with_halos(Hop<Family>& hop, const Field& out, const Field& in, const DeviceSums* sums);
  [[nodiscard]] double hop_unit(const HopTerms& terms) const;
  [[nodiscard]] bool outgrows_cache(const Field& in) const;
  const Traversal& traversal_for(const Field& in);
  HaloPlan& plan_for(const Field& in, int face_size);

  Lattice lattice_;
  DiracData action_;
  std::map<Sweep, Traversal> traversals_;
  ByPrecision<std::optional<HaloPlan>> plans_;
};

}  // namespace quarkline
