#pragma once

#include <optional>

#include "milc/host_arrays.hpp"
#include "quarkline/dirac/dirac.hpp"

namespace quarkline::milc {

/// MILC's one-hop and three-hop links. The latter may be null.
struct HopArrays {
  int precision = 0;
  const void* fat = nullptr;
  const void* three_hops = nullptr;

  bool operator==(const HopArrays&) const = default;
};

/// Packed copies of the last two sets of such links. MILC goes back and forth between those with
/// and without a Naik epsilon, and each time says that they have changed; their hashes tell if they
/// have.
class QuarkLinks {
 public:
  [[nodiscard]] const Dirac& dirac(HostArrays& host, const HopArrays& arrays, bool maybe_changed,
                                   double mass);

 private:
  struct Packed {
    HopArrays arrays;
    std::vector<std::size_t> hashes;
    std::optional<Dirac> dirac;
  };
  Packed latest_;
  Packed earlier_;
};

}  // namespace quarkline::milc
