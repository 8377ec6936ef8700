#include "quarkline/io/chain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/io/collective.hpp"
#include "quarkline/io/field_file.hpp"
#include "quarkline/io/pending_file.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

/// What the rounding of the sweeps depends on.
std::string arithmetic_of(const Device& device) {
  return std::string(device.backend() == Backend::cpu ? name(device.instruction_set())
                                                      : name(device.backend()));
}

/// Such as `beta is "6", not "5.7"`; empty if there are none.
std::string differences(Metadata stored, const Metadata& wanted) {
  std::string list;
  for (const auto& [key, value] : wanted) {
    if (stored[key] == value) continue;
    list += fmt::format("{}{} is {}, not {}", list.empty() ? "" : "; ", key, shown(stored[key]),
                        shown(value));
  }
  return list;
}

}  // namespace

bool is_taken(const Context& context, const std::filesystem::path& path) {
  return on_first_rank(context.communicator(), [&] {
    std::error_code ignored;  // Writing will name the cause.
    return exists(std::filesystem::symlink_status(path, ignored));
  });
}

Chain::Chain(const Lattice& lattice, std::filesystem::path checkpoint, Metadata parameters,
             const EnsembleOptions& options)
    : checkpoint_(std::move(checkpoint)),
      parameters_(std::move(parameters)),
      options_(options),
      links_(first_links(lattice)) {
  HeatbathOptions none = options.chain;
  none.sweeps = 0;
  heatbath(links_, none);  // Checks the parameters before any are saved.
}

GaugeField Chain::first_links(const Lattice& lattice) {
  const Context& context = lattice.context();
  require_writable(context, checkpoint_, {.overwrite = true});
  if (!is_taken(context, checkpoint_)) return GaugeField(lattice);

  try {
    return saved_links(lattice);
  } catch (const InputError& obstacle) {
    if (!options_.write.overwrite) {
      throw InputError(fmt::format(
          "{}. Another file name, or the option `overwrite`, starts a new chain", obstacle.what()));
    }
    context.log(fmt::format("{}. A new chain replaces it", obstacle.what()));
    return GaugeField(lattice);
  }
}

GaugeField Chain::saved_links(const Lattice& lattice) {
  const Context& context = lattice.context();
  Metadata stored = describe_field(context, checkpoint_).metadata;
  if (const std::string list = differences(stored, parameters_); !list.empty()) {
    throw InputError(fmt::format("{}: this is the checkpoint of another chain, whose {}",
                                 checkpoint_.string(), list));
  }
  GaugeField links(read_field(context, checkpoint_, {.file = {.dims = lattice.extents()}}).flat());
  sweep_ = naming_path(checkpoint_, [&] { return parse_integer(stored["sweep"], "its sweep"); });
  saved_ = true;
  context.log(fmt::format("{}: going on from sweep {}", checkpoint_.string(), sweep_));
  if (stored["arithmetic"] != arithmetic_of(context.device())) {
    context.log(
        fmt::format("the chain so far was computed with {} and goes on with {}, which rounds "
                    "differently: it is as valid, but its bits will not be those of an "
                    "uninterrupted run",
                    shown(stored["arithmetic"]), shown(arithmetic_of(context.device()))));
  }
  return links;
}

void Chain::advance_to(int sweep) {
  using Clock = std::chrono::steady_clock;
  const Context& context = links_.context();
  const double interval = options_.checkpoint_interval.count();
  double unsaved_seconds = 0;
  while (sweep_ < sweep) {
    HeatbathOptions stretch = options_.chain;
    stretch.first_sweep = sweep_;
    // The first sweep of a job is timed alone.
    const double fitting =
        sweeps_per_second_ ? (interval - unsaved_seconds) * *sweeps_per_second_ : 1;
    stretch.sweeps = static_cast<int>(std::clamp<double>(fitting, 1, sweep - sweep_));

    const Clock::time_point start = Clock::now();
    heatbath(links_, stretch);
    const double seconds = on_first_rank(context.communicator(), [&] {
      return std::max(std::chrono::duration<double>(Clock::now() - start).count(), 1e-9);
    });
    sweep_ += stretch.sweeps;
    sweeps_per_second_ = stretch.sweeps / seconds;
    unsaved_seconds += seconds;
    if (sweep_ < sweep && unsaved_seconds + seconds / stretch.sweeps > interval) {
      save();
      unsaved_seconds = 0;
    }
  }
  save();
}

void Chain::save() {
  Metadata state = parameters_;
  state["sweep"] = std::to_string(sweep_);
  state["arithmetic"] = arithmetic_of(links_.context().device());
  // In one record, the links are an ordinary SciDAC gauge field.
  write_field(links_.in_layers(dimensions), checkpoint_,
              {.overwrite = saved_ || options_.write.overwrite, .metadata = state});
  saved_ = true;
}

}  // namespace quarkline::io
