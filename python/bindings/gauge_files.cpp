#include "bindings/define.hpp"

namespace quarkline::python {

void bind_files(nb::module_& module) {
  using I = GaugeFileInfo;
  record<I>(module, "GaugeFileInfo",
            "A file that has passed every check. The observables are those of the links as stored.",
            member("format", &I::format), member("dims", &I::dims),
            member("precision", &I::precision), member("checksum", &I::checksum),
            member("boundary", &I::boundary), member("plaquette", &I::plaquette),
            member("link_trace", &I::link_trace),
            member("distance_from_su3", &I::distance_from_su3));

  const auto reading = keywords<ReadOptions>(
      member("dims", &ReadOptions::dims), member("ignore_checksum", &ReadOptions::ignore_checksum));
  define(module, "read_gauge", &read_gauge, reading, "context"_a, "path"_a,
         "Reads a gauge file of any known format, checks it, and makes the links ready for use.");
  define(module, "inspect_gauge", &inspect_gauge, reading, "context"_a, "path"_a,
         "Reads and checks a file as read_gauge does, and describes it.");

  const auto writing = keywords<WriteOptions>(member("format", &WriteOptions::format),
                                              member("precision", &WriteOptions::precision),
                                              member("overwrite", &WriteOptions::overwrite));
  define(module, "write_gauge", &write_gauge, writing, "links"_a, "path"_a,
         "Writes a file, which appears whole or not at all.");
  define(module, "require_writable", &require_writable, writing, "context"_a, "path"_a,
         "Raises what write_gauge would, and leaves no file. Call it before long work.");
}

}  // namespace quarkline::python
