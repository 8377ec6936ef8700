#pragma once

#include <memory>

#include "quarkline/lattice/context.hpp"
#include "quarkline/lattice/geometry.hpp"

namespace quarkline {

class Layout;

/// A geometry laid out on a context's device and ranks. Copies are cheap and share their tables.
class Lattice {
 public:
  Lattice(const Context& context, const Coordinates& extents);
  Lattice(const Context& context, const Geometry& geometry);
  /// A move copies, so that a field that was moved from can still say what it was.
  Lattice(const Lattice&) = default;
  Lattice& operator=(const Lattice&) = default;

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] const Coordinates& extents() const { return geometry_.extents(); }
  [[nodiscard]] Layout& layout() const { return *layout_; }

  bool operator==(const Lattice& other) const {
    return context_ == other.context_ && geometry_ == other.geometry_;
  }

 private:
  Context context_;
  Geometry geometry_;
  std::shared_ptr<Layout> layout_;
};

}  // namespace quarkline
