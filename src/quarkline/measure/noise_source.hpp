#pragma once

#include <optional>

#include "quarkline/dirac/dirac.hpp"

namespace quarkline {

enum class Noise : std::uint8_t {
  z2,  ///< 1 or -1.
  z4,  ///< 1, i, -1 or -i.
};
inline constexpr std::array all_noises{Noise::z2, Noise::z4};

constexpr std::string_view name(Noise noise) { return noise == Noise::z2 ? "z2" : "z4"; }

/// How one noise vector is cut into pieces that add up to it. Spins and colours become the columns
/// of a source. Times and parities, which could fill any memory, become parts to ask for in turn.
struct Dilution {
  int time = 1;       ///< Part k has the slices with t mod time = k; T dilutes fully.
  bool spin = false;  ///< Staggered fermions have none to dilute.
  bool colour = false;
  bool even_odd = false;  ///< Splits part k into 2k on even sites and 2k + 1 on odd ones.

  [[nodiscard]] int parts() const { return even_odd ? 2 * time : time; }
};

struct NoiseOptions {
  Noise noise = Noise::z4;
  std::uint64_t seed = 0;
  int hit = 0;                    ///< Each gives independent noise.
  std::optional<int> time_slice;  ///< The only one that is not zero; by default all are filled.
  Dilution dilution;
};

/// One part of a noise vector, which depends on the seed, the hit and the global site alone.
Field noise_source(const Dirac& dirac, const NoiseOptions& options, int part = 0);

}  // namespace quarkline
