#pragma once

#include <chrono>
#include <vector>

#include "quarkline/gauge/heatbath.hpp"
#include "quarkline/io/gauge_file.hpp"

// Quenched gauge files, from a chain of heatbath sweeps that starts at unit links. Collective.

namespace quarkline {

/// Writes one file, and returns its links. The path is checked before the first sweep.
GaugeField generate_gauge(const Lattice& lattice, const std::filesystem::path& path,
                          const HeatbathOptions& chain, const WriteOptions& write = {});

struct EnsembleOptions {
  HeatbathOptions chain;  ///< Its sweeps are the thermalisation, which ends with the first file.
  int count = 1;          ///< Of files.
  int spacing = 1;        ///< The sweeps from one file to the next.
  /// With `overwrite`, files that are in the way are replaced, and so is a checkpoint that is
  /// damaged or of another chain.
  WriteOptions write;
  /// The most work that an interruption costs. The chain is saved with each file, too.
  std::chrono::duration<double> checkpoint_interval = std::chrono::minutes(10);
};

struct EnsembleMember {
  std::filesystem::path file;
  int sweep = 0;
  std::optional<double> plaquette;  ///< Unless this call never held the file's links.
};

struct Ensemble {
  std::vector<EnsembleMember> members;
  std::filesystem::path checkpoint;
  std::optional<int> resumed_at;  ///< The sweep of the checkpoint that this call went on from.
};

/// Writes files named by a pattern, in which {} or {:06} stands for the number of sweeps made.
/// Called again after an interruption, or with a larger count, it continues the same chain from a
/// checkpoint beside the files, on any rank grid. It refuses one that has other parameters, and a
/// folder in which files of another chain would be left among its own.
Ensemble generate_ensemble(const Lattice& lattice, const std::filesystem::path& pattern,
                           const EnsembleOptions& options);

}  // namespace quarkline
