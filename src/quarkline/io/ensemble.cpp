#include "quarkline/io/ensemble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "quarkline/io/chain.hpp"
#include "quarkline/io/collective.hpp"
#include "quarkline/io/file_pattern.hpp"
#include "quarkline/io/pending_file.hpp"
#include "quarkline/lattice/blas.hpp"

namespace quarkline {
namespace io {
namespace {

constexpr int max_ensemble_files = 100'000;

Metadata heatbath_parameters(const HeatbathOptions& chain) {
  return {{"action", "wilson"},
          {"beta", fmt::format("{}", chain.beta)},
          {"overrelaxations", std::to_string(chain.overrelaxations)},
          {"seed", std::to_string(chain.seed)}};
}

/// Lets a file say how it was made, if its format can.
WriteOptions with_origin(WriteOptions write, const HeatbathOptions& chain, int sweep) {
  if (!holds_metadata(write.format)) return write;
  write.metadata.merge(heatbath_parameters(chain));
  write.metadata.emplace("sweep", std::to_string(sweep));
  return write;
}

/// All that two jobs must share to make one ensemble. The count is free to grow.
Metadata ensemble_parameters(const Lattice& lattice, const FilePattern& names,
                             const EnsembleOptions& options) {
  const WriteOptions& write = options.write;
  const Precision widest = write.format == GaugeFormat::milc ? Precision::f32 : Precision::f64;
  Metadata parameters = heatbath_parameters(options.chain);
  parameters.insert({{"checkpoint revision", "1"},
                     {"lattice", to_string(lattice.extents())},
                     {"thermalisation", std::to_string(options.chain.sweeps)},
                     {"spacing", std::to_string(options.spacing)},
                     {"format", std::string(name(write.format))},
                     {"precision", std::string(name(write.precision.value_or(widest)))},
                     {"number of digits", std::to_string(names.digits())}});
  return parameters;
}

void require_cold_start(const HeatbathOptions& chain) {
  if (chain.first_sweep != 0) throw InputError("a chain from unit links has a first_sweep of 0");
  if (chain.sweeps < 0) throw InputError("the number of sweeps cannot be negative");
}

std::vector<EnsembleMember> list_members(const FilePattern& names, const EnsembleOptions& options) {
  require_cold_start(options.chain);
  if (options.count < 1 || options.count > max_ensemble_files) {
    throw InputError(
        fmt::format("an ensemble has 1 to {} files, not {}", max_ensemble_files, options.count));
  }
  if (options.spacing < 1) {
    throw InputError(fmt::format("the spacing is at least 1 sweep, not {}", options.spacing));
  }
  constexpr int max_sweeps = std::numeric_limits<int>::max();
  if (options.count - 1 > (max_sweeps - options.chain.sweeps) / options.spacing) {
    throw InputError(fmt::format("a chain has at most {} sweeps", max_sweeps));
  }
  if (!(options.checkpoint_interval.count() >= 0)) {
    throw InputError("the time between checkpoints cannot be negative");
  }
  if (!options.write.lfn.empty()) throw InputError("an ensemble's files cannot share one lfn");
  std::vector<EnsembleMember> members;
  for (int i = 0; i < options.count; ++i) {
    const int sweep = options.chain.sweeps + i * options.spacing;
    members.push_back({names.with(sweep), sweep});
  }
  return members;
}

/// Refuses now what would stop the chain hours later, and tells of files that have gone.
void check_members(const Chain& chain, const std::vector<EnsembleMember>& members,
                   const WriteOptions& write) {
  const Context& context = chain.links().context();
  std::vector<std::filesystem::path> gone;
  for (const EnsembleMember& member : members) {
    const bool taken = is_taken(context, member.file);
    if (!chain.is_saved() || member.sweep > chain.sweep()) {
      if (taken || &member == &members.back()) require_writable(context, member.file, write);
    } else if (!taken && member.sweep < chain.sweep()) {
      gone.push_back(member.file);
    }
  }
  if (gone.empty()) return;
  context.log(
      fmt::format("{} files that the chain has passed, first {}, are not there, and are not "
                  "made again",
                  gone.size(), gone.front().string()));
}

/// For the file of the checkpoint's own sweep, which a killed job may or may not have written.
bool is_written(const Chain& chain, const std::filesystem::path& file) {
  const Context& context = chain.links().context();
  if (!is_taken(context, file)) return false;
  GaugeField stored = read_gauge(context, file, {.dims = chain.links().lattice().extents()});
  axpby(-1, chain.links(), 1, stored);
  constexpr double single_rounding = 1e-6;
  return std::ranges::max(largest_entry(stored)) < single_rounding;
}

/// A file that a shell pattern would take for a member must be of this chain, or be replaced by it.
void require_no_strangers(const Chain& chain, const FilePattern& names,
                          const EnsembleOptions& options) {
  const Context& context = chain.links().context();
  const int first = options.chain.sweeps;
  const int last = first + (options.count - 1) * options.spacing;
  int reached = chain.is_saved() ? chain.sweep() : -1;
  if (reached > last && !is_written(chain, names.with(reached))) --reached;
  on_first_rank(context.communicator(), [&] {
    std::map<std::filesystem::path, int> strangers = names.existing();
    std::erase_if(strangers, [&](const auto& entry) {
      const auto& [file, sweep] = entry;
      return sweep >= first && sweep <= std::max(last, reached) &&
             (sweep - first) % options.spacing == 0 && file == names.with(sweep);
    });
    if (strangers.empty()) return;
    throw InputError(fmt::format(
        "{}: this chain has not written it and will not replace it, yet its name is like those of "
        "the ensemble (such files: {}). Chains are never mixed, so move them away or give another "
        "file name",
        strangers.begin()->first.string(), strangers.size()));
  });
}

}  // namespace
}  // namespace io

GaugeField generate_gauge(const Lattice& lattice, const std::filesystem::path& path,
                          const HeatbathOptions& chain, const WriteOptions& write) {
  io::require_cold_start(chain);
  const WriteOptions options = io::with_origin(write, chain, chain.sweeps);
  if (io::FilePattern::is_meant_by(path)) {
    throw InputError(fmt::format(
        "{}: braces stand for the sweep only in an ensemble, which has a `count` and a `spacing`",
        path.string()));
  }
  io::remove_partial_files(lattice.context().communicator(), {path});
  require_writable(lattice.context(), path, options);
  GaugeField links(lattice);
  heatbath(links, chain);
  write_gauge(links, path, options);
  return links;
}

// The chain is saved before each file is written. So wherever a job is killed, all files before the
// checkpoint's sweep are whole, and none after it exists.
Ensemble generate_ensemble(const Lattice& lattice, const std::filesystem::path& pattern,
                           const EnsembleOptions& options) {
  const Context& context = lattice.context();
  const io::FilePattern names(pattern);
  Ensemble ensemble{io::list_members(names, options), names.checkpoint()};
  io::Chain chain(lattice, ensemble.checkpoint, io::ensemble_parameters(lattice, names, options),
                  options);
  if (chain.is_saved()) ensemble.resumed_at = chain.sweep();
  io::check_members(chain, ensemble.members, io::with_origin(options.write, options.chain, 0));
  io::require_no_strangers(chain, names, options);
  std::vector files{ensemble.checkpoint, names.with(chain.sweep())};
  for (const EnsembleMember& member : ensemble.members) files.push_back(member.file);
  io::remove_partial_files(context.communicator(), files);

  for (EnsembleMember& member : ensemble.members) {
    if (member.sweep < chain.sweep()) continue;
    const bool reached_before = ensemble.resumed_at == member.sweep;
    if (!reached_before) chain.advance_to(member.sweep);
    member.plaquette = plaquette(chain.links()).mean();
    if (reached_before && !options.write.overwrite && io::is_written(chain, member.file)) continue;
    write_gauge(chain.links(), member.file,
                io::with_origin(options.write, options.chain, member.sweep));
    context.log(fmt::format("{}: plaquette {:.8f}", member.file.string(), *member.plaquette));
  }
  return ensemble;
}

}  // namespace quarkline
