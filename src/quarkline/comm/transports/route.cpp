#include "quarkline/comm/transports/route.hpp"

namespace quarkline {

void Route::sum(std::span<double> values) {
  const Queue& queue = endpoint_.compute;
  if (!endpoint_.on_gpu()) {
    queue.wait();
    endpoint_.communicator.sum(values);
    return;
  }
  const Buffer on_host(queue, values.size_bytes(), MemorySpace::pinned);
  queue.copy(on_host.data(), values.data(), values.size_bytes());
  queue.wait();
  endpoint_.communicator.sum({on_host.data<double>(), values.size()});
  queue.copy(values.data(), on_host.data(), values.size_bytes());
}

}  // namespace quarkline
