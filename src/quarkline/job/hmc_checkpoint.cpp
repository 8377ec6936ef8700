#include "quarkline/job/hmc_checkpoint.hpp"

#include "quarkline/io/collective.hpp"
#include "quarkline/io/field_file.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::job {
namespace {

constexpr int checkpoint_format = 1;

void require_same_chain(Metadata stored, Parameters wanted) {
  for (const Metadata* side : {&wanted, &stored}) {
    for (const std::string& key : names_in(*side)) {
      if (stored[key] == wanted[key] || key.starts_with("hmc.")) continue;
      const auto shown = [](const std::string& value) { return value.empty() ? "absent" : value; };
      throw InputError(fmt::format(
          "this is the checkpoint of another chain: {} is {} there and {} in this job. Chains are "
          "never mixed, so give this job another output folder",
          key, shown(stored[key]), shown(wanted[key])));
    }
  }
}

}  // namespace

Checkpoint describe_checkpoint(const Context& context, const std::filesystem::path& path,
                               const HmcPlan& plan) {
  FieldFileInfo info = describe_field(context, path);
  Metadata& stored = info.metadata;
  return io::naming_path(path, [&] {
    if (stored["hmc.format"] != std::to_string(checkpoint_format)) {
      throw InputError(
          fmt::format("this release resumes checkpoints of format {}, not of format {}",
                      checkpoint_format, io::shown(stored["hmc.format"])));
    }
    require_same_chain(stored, plan.parameters);
    if (plan.extents && *plan.extents != info.dims) {
      throw InputError(fmt::format("its lattice is {}, but that of the job is {}",
                                   to_string(info.dims), to_string(*plan.extents)));
    }
    return Checkpoint{
        info.dims, io::parse_integer(stored["hmc.trajectories"], "its number of trajectories"),
        static_cast<std::uint64_t>(io::parse_real(stored["hmc.log_bytes"], "its size of the log"))};
  });
}

GaugeField read_checkpoint(const Context& context, const std::filesystem::path& path) {
  return GaugeField(read_field(context, path).flat());
}

void write_checkpoint(const GaugeField& links, const std::filesystem::path& path,
                      const HmcPlan& plan, int trajectories, std::uint64_t log_bytes) {
  Metadata state = plan.parameters;
  state["hmc.format"] = std::to_string(checkpoint_format);
  state["hmc.trajectories"] = std::to_string(trajectories);
  state["hmc.log_bytes"] = std::to_string(log_bytes);
  // In one record, the links are an ordinary SciDAC gauge field.
  write_field(links.in_layers(dimensions), path, {.overwrite = true, .metadata = state});
}

}  // namespace quarkline::job
