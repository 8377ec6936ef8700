#pragma once

#include <map>

#include "quarkline/comm/exchange.hpp"
#include "quarkline/lattice/field.hpp"
#include "quarkline/lattice/site_map.hpp"

namespace quarkline {

/// Halos with corners, for kernels that follow paths: a rank's box, grown by copies of its
/// neighbours' sites. A kernel runs on the grown lattice as on any other, and is right wherever its
/// paths stay inside. With no partitioned direction, nothing is grown or copied.
class Border {
 public:
  static constexpr int width = 2;

  explicit Border(const Lattice& lattice);

  [[nodiscard]] const Lattice& grown() const { return grown_; }
  /// The directions in which the box has grown.
  [[nodiscard]] const Directions& partitioned() const { return lattice_.geometry().partitioned(); }
  /// The rank's own sites within the grown lattice.
  [[nodiscard]] const Box& own_box() const { return own_box_; }

  /// The field on the grown lattice, with its border filled. It may share the argument's storage.
  [[nodiscard]] Field extend(const Field& field);
  /// Fills the border again from the neighbours' own sites.
  void refresh(Field& extended);
  /// The rank's own sites. The result may share the argument's storage.
  [[nodiscard]] Field crop(const Field& extended) const;

 private:
  Exchange& exchange(int mu, std::size_t bytes);

  Lattice lattice_;
  Lattice grown_;
  Box own_box_;
  std::map<std::pair<int, std::size_t>, Exchange> exchanges_;
};

}  // namespace quarkline
