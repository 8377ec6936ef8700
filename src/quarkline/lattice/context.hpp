#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "quarkline/comm/network.hpp"
#include "quarkline/core/progress.hpp"
#include "quarkline/core/types.hpp"
#include "quarkline/device/buffer.hpp"

namespace quarkline {

struct ContextOptions {
  std::optional<Backend> backend;                 ///< By default CUDA, if every rank has a GPU.
  std::optional<InstructionSet> instruction_set;  ///< By default the widest that runs here.
  std::optional<Communicator> communicator;       ///< By default Communicator::world().
  std::optional<Coordinates> ranks;               ///< The rank grid; by default the least surface.
  Directions partition{};                         ///< Sent through the halo path even on one rank.
  std::optional<Transport> transport;             ///< By default the best that works.
  std::optional<std::chrono::duration<double>> timeout;  ///< How long to wait for another rank.
  MemoryOptions memory;
  Progress progress;
  Log log;
};

/// A device, its queue and its ranks. Copies refer to the same context, and fields keep theirs
/// alive. One thread at a time may use a context and what was made from it.
class Context {
 public:
  explicit Context(ContextOptions options = {});

  [[nodiscard]] const ContextOptions& options() const;
  [[nodiscard]] const Device& device() const;
  /// Where all kernels run: blocking on the CPU, and non-blocking on a GPU.
  [[nodiscard]] const Queue& queue() const;
  [[nodiscard]] const Communicator& communicator() const;
  [[nodiscard]] const Network& network() const;

  void progress(std::string_view task, double fraction) const;
  void log(std::string_view message) const;

  bool operator==(const Context&) const = default;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace quarkline
