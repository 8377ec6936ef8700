#pragma once

#include "milc/host_arrays.hpp"
#include "quarkline/dirac/dirac.hpp"
#include "quarkline/dirac/dirac_data.hpp"

namespace quarkline::milc {

/// A copy of MILC's one-hop and three-hop links, packed once for all masses.
class QuarkLinks {
 public:
  /// `three_hops` may be null.
  QuarkLinks(HostArrays& host, int precision, const void* fat, const void* three_hops);

  [[nodiscard]] bool came_from(const void* fat, const void* three_hops) const {
    return origin_ == std::array{fat, three_hops};
  }
  [[nodiscard]] const Dirac& with_mass(double mass);

 private:
  std::array<const void*, 2> origin_;
  Dirac latest_;
};

}  // namespace quarkline::milc
