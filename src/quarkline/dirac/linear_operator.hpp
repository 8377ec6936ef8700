#pragma once

#include <functional>
#include <memory>

#include "quarkline/lattice/blas.hpp"

namespace quarkline {

/// CG's r -= step A p. If A is a shift plus B^+ B, the step is known once B is applied, and A p
/// need never be stored.
struct ResidualUpdate {
  Field* r;
  const Field* p;
  const DeviceSums* curvature;  ///< Takes <p, A p> where an Overlap has its norm.
  /// Works out the steps from that, and gives the request for the pass that writes r.
  std::function<Overlap()> find_steps;
  double shift = 0;  ///< To be added to A.
};

/// A linear map of batches of any size and precision. Copies share the map.
class LinearOperator {
 public:
  struct Traits {
    FieldKind kind = FieldKind::spinor;
    Sites sites = Sites::all;
    bool positive = false;  ///< Hermitian with no negative eigenvalue, so that CG applies.
    bool replayable =
        false;  ///< After its first use it only queues kernels, so a graph can hold it.
    int layers = 1;
    /// Its eigenvalues are far from the positive real axis, where BiCGStab is slow or fails.
    bool needs_normal_equations = false;
    /// The first and last time slices are cut off from the rest, and are no part of its spectrum.
    bool open_in_time = false;
  };

  /// What a new operator implements. Its arguments have been checked.
  class Map {
   public:
    virtual ~Map() = default;
    virtual void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) = 0;
    /// Whether apply() meets Overlap::steps.
    [[nodiscard]] virtual bool takes_steps() const { return false; }
    /// False, with nothing done, if the operator cannot do that as it is applied.
    virtual bool try_update(const ResidualUpdate& /*update*/) { return false; }
  };

  LinearOperator(const Lattice& lattice, Traits traits, std::shared_ptr<Map> map);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] const Traits& traits() const { return traits_; }
  /// The shape of the fields that it acts on.
  [[nodiscard]] FieldShape shape(Precision precision = Precision::f64, int columns = 1) const {
    return {traits_.kind, precision, traits_.sites, columns, traits_.layers};
  }

  /// `out` and `in` are alike, and share no storage.
  void apply(Field& out, const Field& in, Dagger dagger = Dagger::no, Overlap overlap = {},
             Caller caller = Caller::current()) const;
  Field operator()(const Field& in, Dagger dagger = Dagger::no,
                   Caller caller = Caller::current()) const;
  [[nodiscard]] bool takes_steps() const { return map_->takes_steps(); }
  [[nodiscard]] bool try_update(const ResidualUpdate& update) const {
    return map_->try_update(update);
  }

 private:
  Lattice lattice_;
  Traits traits_;
  std::shared_ptr<Map> map_;
};

/// A^+
LinearOperator adjoint(const LinearOperator& a);
/// A^+ A
LinearOperator normal(const LinearOperator& a);

}  // namespace quarkline
