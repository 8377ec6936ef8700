#pragma once

#include <vector>

#include "quarkline/lattice/access.hpp"
#include "quarkline/lattice/field.hpp"

namespace quarkline {

/// Where a kernel leaves numbers for each site, indexed [list][t][z][y][x].
struct SliceSumsView {
  std::byte* data;
  std::size_t list_bytes;

  template <class Site>
  QL_INLINE void put(const Site& site, int list, const NumberOf<Site>& value) const {
    const Box all{{}, site.map->extents};
    Site::template scatter<double>(data + list * list_bytes, sizeof(double), index_in(all, site),
                                   inside(all, site), std::array{value});
  }
};

/// Lists of one number for each site of a field's lattice, to be summed over time slices. Sites
/// that the field does not cover count as zero.
class SliceSums {
 public:
  SliceSums(const Field& field, int lists);

  [[nodiscard]] SliceSumsView view() const { return {values_.data(), values_.size() / lists_}; }
  /// Over all ranks, indexed [list][t].
  [[nodiscard]] std::vector<double> read() const;

 private:
  Lattice lattice_;
  std::size_t lists_;
  Buffer values_;
};

}  // namespace quarkline
