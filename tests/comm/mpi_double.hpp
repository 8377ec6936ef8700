#pragma once

#include <optional>

#include "quarkline/device/queue.hpp"

namespace quarkline {

/// Steers a stand-in for MPI's persistent requests, which sits in front of the real library.
struct MpiDouble {
  /// With this, the library claims to take GPU memory, and moves it by copies on this queue.
  std::optional<Queue> gpu_queue;
  bool damages_gpu_messages = false;
  int gpu_messages = 0;  ///< How many were started.
};

MpiDouble& mpi_double();

}  // namespace quarkline
