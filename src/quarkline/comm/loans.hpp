#pragma once

#include <memory>
#include <vector>

#include "quarkline/comm/communicator.hpp"
#include "quarkline/device/buffer.hpp"

namespace quarkline {

/// Buffers that other ranks have mapped. CUDA forbids freeing one before they unmap it, but an
/// exchange may end at another moment on each rank. So they are kept until all have said so.
class Loans {
 public:
  /// What this rank holds until it has unmapped its peers' buffers.
  using Lease = std::shared_ptr<std::vector<Buffer>>;

  /// Collective. Until then there is nothing to agree on.
  void allow() { allowed_ = true; }
  [[nodiscard]] bool allowed() const { return allowed_; }

  /// Collective. Frees what no rank holds any more, and starts a loan with no buffers yet.
  Lease start(const Communicator& communicator) {
    if (!allowed_) return nullptr;
    std::vector<double> held;
    held.reserve(leases_.size());
    for (const Lease& lease : leases_) held.push_back(lease.use_count() > 1 ? 1 : 0);
    if (!held.empty()) communicator.maximum(held);
    for (std::size_t i = 0; i < held.size(); ++i)
      if (held[i] == 0) leases_[i].reset();
    std::erase(leases_, nullptr);
    return leases_.emplace_back(std::make_shared<std::vector<Buffer>>());
  }

 private:
  bool allowed_ = false;
  std::vector<Lease> leases_;
};

}  // namespace quarkline
