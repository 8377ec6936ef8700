#include <algorithm>
#include <map>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "cli/output.hpp"

namespace quarkline::cli {
namespace {

Device cpu(const Context& context) { return Device::cpu(context.options().instruction_set); }

std::vector<Device> devices(const Context& context) {
  std::vector<Device> found{cpu(context)};
  for (int ordinal = 0; ordinal < cuda_device_count(); ++ordinal)
    found.push_back(Device::cuda(ordinal));
  return found;
}

std::vector<Capability> capabilities(const Context& context) {
  constexpr bool has_mpi = QUARKLINE_HAS_MPI;
  std::vector<Capability> all{capability(Backend::cpu),
                              capability(Backend::cuda),
                              {"mpi", has_mpi, has_mpi ? "" : "this build has no MPI"}};
  for (const InstructionSet set : all_instruction_sets) all.push_back(capability(set));
  std::ranges::copy(context.device().capabilities(), std::back_inserter(all));
  std::ranges::copy(context.network().capabilities(), std::back_inserter(all));
  return all;
}

void add_devices(Output& output, const Context& context) {
  output.line("\nDevices");
  for (const Device& device : devices(context)) {
    const std::size_t free_bytes = device.free_bytes();
    output.json["devices"].push_back({{"name", device.description()},
                                      {"backend", name(device.backend())},
                                      {"free_bytes", free_bytes}});
    output.line("  {}, {:.1f} GiB free", device.description(), free_bytes / 0x1p30);
  }
}

void add_capabilities(Output& output, const Context& context) {
  output.line("\nCapabilities");
  for (const auto& [name, available, reason] : capabilities(context)) {
    output.json["capabilities"].push_back(
        {{"name", name}, {"available", available}, {"reason", reason}});
    output.line("  {:<16} {}", name, available ? "yes" : "no: " + reason);
  }
}

/// Rank 0's transport to each rank, itself included.
void add_transports(Output& output, const Context& context) {
  std::map<std::string_view, int> peers;
  for (int rank = 0; rank < context.communicator().size(); ++rank) {
    const std::string_view transport = name(context.network().transport_to(rank));
    output.json["transports"].push_back(transport);
    ++peers[transport];
  }
  output.line("\nTransports from rank 0");
  for (const auto& [transport, count] : peers)
    output.line("  {:<16} to {} rank{}", transport, count, count == 1 ? "" : "s");
}

class Info final : public Command {
 public:
  Description describe() override {
    return {"info", "Show the devices, and what this build and machine can do", "info --json"};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    Output output;
    output.entry("version", QUARKLINE_VERSION);
    output.entry("device", context.device().description());
    output.entry("instruction_set", name(cpu(context).instruction_set()));
    output.entry("rank_count", context.communicator().size());
    if (read.dims)
      output.entry(
          "ranks",
          Geometry(*read.dims, 0, context.communicator().size(), context.options().ranks).ranks());
    add_devices(output, context);
    add_capabilities(output, context);
    add_transports(output, context);
    return output;
  }
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<Info>(); }

}  // namespace quarkline::cli
