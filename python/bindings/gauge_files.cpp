#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

using std::filesystem::path;

auto write_keywords() {
  using O = WriteOptions;
  return keywords<O>(member("format", &O::format), member("precision", &O::precision),
                     member("overwrite", &O::overwrite), member("metadata", &O::metadata),
                     member("lfn", &O::lfn));
}

void bind_reading(nb::module_& module) {
  using I = GaugeFileInfo;
  record<I>(module, "GaugeFileInfo",
            "A file that has passed every check. The observables are those of the links as stored.",
            member("format", &I::format), member("dims", &I::dims),
            member("precision", &I::precision), member("checksum", &I::checksum),
            member("boundary", &I::boundary), member("plaquette", &I::plaquette),
            member("link_trace", &I::link_trace),
            member("distance_from_su3", &I::distance_from_su3), member("metadata", &I::metadata));
  define(module, "read_gauge", &read_gauge, read_keywords(), "context"_a, "path"_a,
         "Reads a gauge file of any known format, checks it, and makes the links ready for use.");
  define(module, "inspect_gauge", &inspect_gauge, read_keywords(), "context"_a, "path"_a,
         "Reads and checks a file as read_gauge does, and describes it.");
}

void bind_writing(nb::module_& module) {
  module.def("holds_metadata", &holds_metadata, "format"_a, "Whether a format can hold metadata.");
  define(module, "write_gauge", &write_gauge, write_keywords(), "links"_a, "path"_a,
         "Writes a file, which appears whole or not at all. lfn is ILDG's logical file name.");
  define(module, "require_writable", &require_writable, write_keywords(), "context"_a, "path"_a,
         "Raises what write_gauge would, and leaves no file. Call it before long work.");
  using Both = std::pair<WriteOptions, ReadOptions>;
  define(
      module, "convert_gauge",
      [](const Context& context, const path& from, const path& to, const Both& options) {
        return convert_gauge(context, from, to, options.first, options.second);
      },
      within(&Both::first, write_keywords()) + within(&Both::second, read_keywords()), "context"_a,
      "source"_a, "to"_a, "Copies the links as stored to another format, and inspects the copy.");
}

void bind_generating(nb::module_& module) {
  using Both = std::pair<HeatbathOptions, WriteOptions>;
  define(
      module, "generate_gauge",
      [](const Lattice& lattice, const path& file, const Both& options) {
        return generate_gauge(lattice, file, options.first, options.second);
      },
      within(&Both::first, heatbath_keywords()) + within(&Both::second, write_keywords()),
      "lattice"_a, "path"_a, "Sweeps from unit links, writes one file, and returns its links.");

  using M = EnsembleMember;
  record<M>(module, "EnsembleMember", "The plaquette is None for a file from an earlier call.",
            member("file", &M::file), member("sweep", &M::sweep),
            member("plaquette", &M::plaquette));
  record<Ensemble>(module, "Ensemble", "Files of one chain, and the sweep that it resumed at.",
                   member("members", &Ensemble::members),
                   member("checkpoint", &Ensemble::checkpoint),
                   member("resumed_at", &Ensemble::resumed_at));
  using O = EnsembleOptions;
  define(module, "generate_ensemble", &generate_ensemble,
         keywords<O>(member("count", &O::count), member("spacing", &O::spacing),
                     member("checkpoint_interval", &O::checkpoint_interval)) +
             within(&O::chain, heatbath_keywords()) + within(&O::write, write_keywords()),
         "lattice"_a, "pattern"_a,
         "Writes count files, the first after `sweeps` and the others `spacing` sweeps apart.\n\n"
         "In the pattern, {} or {:06} stands for the sweeps made. Called again, it continues the\n"
         "same chain from a checkpoint beside the files.");
}

}  // namespace

void bind_gauge_files(nb::module_& module) {
  bind_reading(module);
  bind_writing(module);
  bind_generating(module);
}

}  // namespace quarkline::python
