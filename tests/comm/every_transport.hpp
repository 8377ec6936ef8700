#pragma once

#include <algorithm>
#include <optional>
#include <ostream>

#include "comm/ranks.hpp"
#include "quarkline/comm/routing.hpp"

#define INSTANTIATE_ON_EVERY_TRANSPORT(Suite) \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(setups), testing::PrintToStringParamName())

namespace quarkline {

struct NetworkSetup {
  const char* label;
  Backend backend;
  std::optional<Transport> forced;
  QueueKind kind = QueueKind::non_blocking;
  bool copies_on_cpu = false;  ///< Takes a GPU's path through pinned memory, without a GPU.

  friend std::ostream& operator<<(std::ostream& out, const NetworkSetup& setup) {
    return out << setup.label;
  }
};

inline constexpr std::array setups{
    NetworkSetup{"cpu_best", Backend::cpu, {}, QueueKind::blocking},
    NetworkSetup{"cpu_staged", Backend::cpu, Transport::staged},
    NetworkSetup{"cpu_copied", Backend::cpu, Transport::staged, QueueKind::non_blocking, true},
    NetworkSetup{"cuda_best", Backend::cuda, {}},
    NetworkSetup{"cuda_staged", Backend::cuda, Transport::staged},
    NetworkSetup{"cuda_gpu_aware", Backend::cuda, Transport::gpu_aware},
    NetworkSetup{"cuda_ipc", Backend::cuda, Transport::ipc},
    NetworkSetup{"cuda_nccl", Backend::cuda, Transport::nccl}};

class TransportTest : public testing::TestWithParam<NetworkSetup> {
 protected:
  void SetUp() override {
    const NetworkSetup& setup = GetParam();
    SKIP_WITHOUT(capability(setup.backend));
    const Communicator group = fresh_group();
    const Queue queue(rank_device(setup.backend, group), setup.kind);
    if (setup.forced) {
      // Only a known obstacle is a reason to skip: a transport that fails its trial is a fault.
      const std::string obstacle = Network::Impl(group, queue).routes.at(*setup.forced)->obstacle();
      if (!obstacle.empty()) GTEST_SKIP() << obstacle;
    }
    Network::Impl& routing = network_.emplace(group, queue, setup.forced).impl();
    if (setup.copies_on_cpu)
      routing.routes[Transport::staged] = staged_route(routing.endpoint, true);
  }

  [[nodiscard]] const Network& network() const { return *network_; }
  [[nodiscard]] const Communicator& group() const { return network_->communicator(); }
  [[nodiscard]] const Queue& queue() const { return network_->compute_queue(); }

  [[nodiscard]] Capability manual_trigger() const {
    if (queue().kind() == QueueKind::blocking) return {"manual trigger", false, "a blocking queue"};
    return ManualTrigger::capability(queue().device());
  }

 private:
  std::optional<Network> network_;
};

}  // namespace quarkline
