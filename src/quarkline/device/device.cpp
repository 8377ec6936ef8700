#include "quarkline/device/device.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "quarkline/core/error.hpp"
#include "quarkline/device/backend.hpp"
#include "quarkline/device/trigger.hpp"

namespace quarkline {
namespace {

InstructionSet widest_instruction_set() {
  for (const InstructionSet wide : {InstructionSet::avx512, InstructionSet::avx2}) {
    if (capability(wide).available) return wide;
  }
  return InstructionSet::baseline;
}

}  // namespace

std::string_view name(Backend backend) { return backend == Backend::cpu ? "cpu" : "cuda"; }

std::string_view name(InstructionSet instruction_set) {
  return std::array{"baseline", "avx2", "avx512"}.at(std::to_underlying(instruction_set));
}

Capability capability(Backend backend) {
  return capability_unless(name(backend), backend == Backend::cuda ? cuda_obstacle() : "");
}

Device Device::cpu(std::optional<InstructionSet> instruction_set, MemoryOptions memory,
                   int ranks_sharing_cores) {
  const InstructionSet chosen = instruction_set.value_or(widest_instruction_set());
  if (const Capability runs = capability(chosen); !runs.available) {
    throw InputError(fmt::format("cannot use {}: {}", runs.name, runs.reason));
  }
  if (ranks_sharing_cores < 1) {
    throw InputError(fmt::format("{} ranks cannot share the cores", ranks_sharing_cores));
  }
  return Device(make_cpu_device(chosen, memory, ranks_sharing_cores));
}

Device Device::cuda(int ordinal, MemoryOptions memory) {
  return Device(make_cuda_device(ordinal, memory));
}

Backend Device::backend() const { return impl_->properties().backend; }
int Device::ordinal() const { return impl_->properties().ordinal; }
InstructionSet Device::instruction_set() const { return impl_->properties().instruction_set; }
std::string Device::description() const { return impl_->properties().description; }
int Device::processors() const { return impl_->properties().processors; }
std::size_t Device::cache_bytes() const { return impl_->properties().cache_bytes; }
std::size_t Device::free_bytes() const { return impl_->pool(MemorySpace::device).free_bytes(); }
std::size_t Device::used_bytes() const { return impl_->pool(MemorySpace::device).used_bytes(); }
std::size_t Device::idle_bytes() const { return impl_->pool(MemorySpace::device).idle_bytes(); }

void Device::trim() const {
  for (const MemorySpace space : all_memory_spaces) impl_->pool(space).trim();
}

std::vector<Capability> Device::capabilities() const { return {ManualTrigger::capability(*this)}; }

void Device::activate() const { impl_->activate(); }

}  // namespace quarkline
