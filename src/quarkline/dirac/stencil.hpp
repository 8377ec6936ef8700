#pragma once

#include <map>
#include <optional>

#include "quarkline/dirac/clover_term.hpp"
#include "quarkline/dirac/linear_operator.hpp"
#include "quarkline/dirac/packed_links.hpp"
#include "quarkline/lattice/halo_plan.hpp"
#include "quarkline/lattice/traversal.hpp"

namespace quarkline {

/// All that defines M = A + c H.
struct DiracData {
  FieldKind kind = FieldKind::spinor;
  LinkFormat format = LinkFormat::compressed;
  double diagonal = 0;  ///< A, unless there is a clover term.
  PackedLinks links;
  std::optional<PackedLinks> naik;
  std::optional<CloverTerm> clover;

  [[nodiscard]] bool staggered() const { return kind == FieldKind::colour_vector; }
  [[nodiscard]] double hop_coefficient() const { return staggered() ? 1 : -0.5; }
  [[nodiscard]] int depth() const { return naik ? 3 : 1; }
  [[nodiscard]] int link_bytes(Precision precision) const {
    return links.site_bytes(precision) + (naik ? naik->site_bytes(precision) : 0);
  }
};

/// hop * clover_on_hop * H in + x_scale * clover_on_x * x, where a null pointer drops its factor,
/// or for x its term.
struct HopTerms {
  double hop = 1;
  const PackedClover* clover_on_hop = nullptr;
  const Field* x = nullptr;
  double x_scale = 1;
  const PackedClover* clover_on_x = nullptr;
};

/// Runs an action's hop in one pass over the sites of one parity, with its halo exchange.
class Stencil {
 public:
  Stencil(const Lattice& lattice, DiracData action);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const DiracData& action() const { return action_; }

  void apply(Field& out, const Field& in, Dagger dagger, const HopTerms& terms,
             Overlap overlap = {});

 private:
  template <class Family>
  void run(const Family& family, Field& out, const Field& in, const HopTerms& terms,
           Overlap overlap);
  [[nodiscard]] bool outgrows_cache(const Field& in) const;
  const Traversal& traversal_for(const Field& in);
  HaloPlan& plan_for(const Field& in, int face_size);

  Lattice lattice_;
  DiracData action_;
  std::map<Sweep, Traversal> traversals_;
  ByPrecision<std::optional<HaloPlan>> plans_;
};

}  // namespace quarkline
