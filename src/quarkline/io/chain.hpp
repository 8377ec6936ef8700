#pragma once

#include <chrono>

#include "quarkline/io/ensemble.hpp"

namespace quarkline::io {

/// Whether the name is taken, as rank 0 sees it. Collective.
bool is_taken(const Context& context, const std::filesystem::path& path);

/// A heatbath chain that is saved to a checkpoint: its links in full and not reunitarised, and its
/// number of sweeps, which is all the state that the random numbers have. Its calls are collective.
class Chain {
 public:
  /// Goes on from the checkpoint if that has the same `parameters`, and else starts at unit links.
  /// Throws InputError if it has others or is damaged, and may not be replaced.
  Chain(const Lattice& lattice, std::filesystem::path checkpoint, Metadata parameters,
        const EnsembleOptions& options);

  [[nodiscard]] const GaugeField& links() const { return links_; }
  [[nodiscard]] int sweep() const { return sweep_; }
  [[nodiscard]] bool is_saved() const { return saved_; }

  /// Saves at intervals on the way, and at the end.
  void advance_to(int sweep);

 private:
  [[nodiscard]] GaugeField first_links(const Lattice& lattice);
  [[nodiscard]] GaugeField saved_links(const Lattice& lattice);
  void save();

  std::filesystem::path checkpoint_;
  Metadata parameters_;
  EnsembleOptions options_;
  int sweep_ = 0;
  bool saved_ = false;
  std::optional<double> sweeps_per_second_;
  GaugeField links_;
};

}  // namespace quarkline::io
