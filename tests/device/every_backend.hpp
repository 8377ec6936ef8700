#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "quarkline/device/buffer.hpp"
#include "quarkline/device/trigger.hpp"

/// Ends the test with a reported skip unless the capability is there.
#define SKIP_WITHOUT(capability)                                          \
  if (const quarkline::Capability needed = capability; !needed.available) \
  GTEST_SKIP() << "no " << needed.name << ": " << needed.reason

#define INSTANTIATE_ON_EVERY_BACKEND(Suite)                                       \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Backend::cpu, Backend::cuda), \
                           [](const auto& test) { return std::string(name(test.param)); })

namespace quarkline {

inline Device make_device(Backend backend, MemoryOptions memory = {}) {
  return backend == Backend::cpu ? Device::cpu({}, memory) : Device::cuda(0, memory);
}

/// The contents of device memory, once the queue's work is done.
inline std::vector<std::byte> download(const Queue& queue, const std::byte* data,
                                       std::size_t bytes) {
  std::vector<std::byte> result(bytes);
  queue.copy(result.data(), data, bytes);
  queue.wait();
  return result;
}

inline std::vector<std::byte> download(const Queue& queue, const Buffer& buffer) {
  return download(queue, buffer.data(), buffer.size());
}

inline std::vector<std::byte> filled(std::size_t bytes, int value) {
  return std::vector<std::byte>(bytes, static_cast<std::byte>(value));
}

/// Matches a call that throws this type of error, with all these words in its message.
template <class ErrorType, class... Words>
auto throws(const Words&... words) {
  return testing::ThrowsMessage<ErrorType>(testing::AllOf(testing::HasSubstr(words)...));
}

class BackendTest : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    SKIP_WITHOUT(capability(GetParam()));
    device_ = make_device(GetParam());
  }

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] Queue make_queue() const { return {device(), QueueKind::non_blocking}; }

 private:
  std::optional<Device> device_;
};

}  // namespace quarkline
