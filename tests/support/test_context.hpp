#pragma once

#include <cstdlib>
#include <string_view>

#include "quarkline/lattice/context.hpp"

namespace quarkline {

/// A context on all ranks. It is on the CPU unless QUARKLINE_TEST_DEVICE is "cuda", and fills new
/// memory with NaN, so that a read of something unwritten fails a test.
inline Context test_context(ContextOptions options = {}) {
  const char* device = std::getenv("QUARKLINE_TEST_DEVICE");
  const bool on_gpu = device != nullptr && std::string_view(device) == "cuda";
  if (!options.backend) options.backend = on_gpu ? Backend::cuda : Backend::cpu;
  options.memory.poison = true;
  return Context(std::move(options));
}

}  // namespace quarkline
