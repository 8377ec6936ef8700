#include "quarkline/lattice/context.hpp"

#include <array>

namespace quarkline {
namespace {

Device choose_device(const ContextOptions& options, const Communicator& communicator) {
  std::array<double, 1> some_rank_has_no_gpu{};
  if (!options.backend) {
    some_rank_has_no_gpu[0] = options.instruction_set || cuda_device_count() == 0 ? 1 : 0;
    communicator.maximum(some_rank_has_no_gpu);
  }
  const bool on_cpu = options.backend == Backend::cpu || some_rank_has_no_gpu[0] > 0;
  const int ranks_sharing_cores = communicator.ranks_sharing_cores();
  std::optional<Device> device;
  communicator.together([&] {
    device = on_cpu ? Device::cpu(options.instruction_set, options.memory, ranks_sharing_cores)
                    : Device::cuda(communicator.rank_on_node() % std::max(cuda_device_count(), 1),
                                   options.memory);
  });
  return *device;
}

}  // namespace

struct Context::State {
  ContextOptions options;
  Queue queue;
  Network network;
};

Context::Context(ContextOptions options) {
  const Communicator communicator =
      options.communicator ? *options.communicator : Communicator::world();
  if (options.timeout) communicator.set_timeout(*options.timeout);
  const Device device = choose_device(options, communicator);
  const Queue queue(
      device, device.backend() == Backend::cpu ? QueueKind::blocking : QueueKind::non_blocking);
  const Network network(communicator, queue, options.transport);
  state_ = std::make_shared<State>(State{std::move(options), queue, network});
}

const ContextOptions& Context::options() const { return state_->options; }
const Device& Context::device() const { return state_->queue.device(); }
const Queue& Context::queue() const { return state_->queue; }
const Communicator& Context::communicator() const { return state_->network.communicator(); }
const Network& Context::network() const { return state_->network; }

void Context::progress(std::string_view task, double fraction) const {
  if (options().progress) options().progress(task, fraction);
}

void Context::log(std::string_view message) const {
  if (options().log) options().log(message);
}

}  // namespace quarkline
