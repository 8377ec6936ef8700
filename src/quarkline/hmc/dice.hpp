#pragma once

#include <array>
#include <random>

#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/noise.hpp"

namespace quarkline::hmc {

/// The random numbers of one trajectory. They depend on the seed, its number and the order of the
/// draws alone, so a restart needs no state of theirs.
class Dice {
 public:
  Dice(std::uint64_t seed, int trajectory) : seed_(seed), trajectory_(trajectory) {}

  std::uint64_t next_seed() {
    // The standard fixes this mixing, so it is the same everywhere.
    std::seed_seq mixer{seed_, seed_ >> 32, trajectory_, draws_++};
    std::array<std::uint32_t, 2> words{};
    mixer.generate(words.begin(), words.end());
    return std::uint64_t{words[0]} << 32 | words[1];
  }

  /// From 0 up to 1.
  double uniform() { return static_cast<double>(next_seed() >> 11) * 0x1p-53; }

  /// With the weight exp(-|eta|^2).
  Field noise(const Lattice& lattice, const FieldShape& shape) {
    Field eta = gaussian_noise(lattice, shape, next_seed());
    axpby(std::sqrt(0.5), eta, 0, eta);
    return eta;
  }

 private:
  std::uint64_t seed_;
  std::uint64_t trajectory_;
  std::uint64_t draws_ = 0;
};

}  // namespace quarkline::hmc
