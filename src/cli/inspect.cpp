#include <utility>

#include "cli/command.hpp"
#include "cli/gauge_files.hpp"
#include "quarkline/io/field_file.hpp"

namespace quarkline::cli {
namespace {

Output field_file_output(const FieldFileCheck& check) {
  constexpr std::array kinds{"colour-vector", "spinor", "colour-matrix"};
  const FieldFileInfo& info = check.info;
  Output output;
  output.entry("format", name(info.format));
  output.entry("dims", info.dims);
  output.entry("precision", name(info.shape.precision));
  output.entry("checksum", name(check.checksum));
  output.entry("kind", kinds.at(std::to_underlying(info.shape.kind)));
  output.entry("sites", name(info.shape.sites));
  output.entry("columns", info.shape.columns);
  output.entry("layers", info.shape.layers);
  output.entry("norm2", check.norm2);
  if (info.sources > 0) output.entry("source_norm2", check.source_norm2);
  if (!info.metadata.empty()) output.entry("metadata", info.metadata);
  return output;
}

class Inspect final : public Command {
 public:
  Description describe() override {
    return {"inspect",
            "Read and check a gauge file, and show the values of its links as stored",
            "inspect ensemble.1000.ildg",
            {value("FILE", "", file_, "A NERSC, ILDG, SciDAC, MILC or openQCD file").required(),
             flag("--field", field_,
                  "FILE holds a propagator or another field, as SciDAC, USQCD or ETMC")}};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    return field_ ? field_file_output(inspect_field(context, file_, read))
                  : gauge_file_output(inspect_gauge(context, file_, read));
  }

 private:
  std::filesystem::path file_;
  bool field_ = false;
};

}  // namespace

Output gauge_file_output(const GaugeFileInfo& info) {
  Output output;
  output.entry("format", name(info.format));
  output.entry("dims", info.dims);
  output.entry("precision", name(info.precision));
  output.entry("checksum", name(info.checksum));
  output.entry("stored_boundary", name(info.boundary));
  output.entry("plaquette", info.plaquette.mean());
  output.entry("plaquette_spatial", info.plaquette.spatial);
  output.entry("plaquette_temporal", info.plaquette.temporal);
  output.entry("link_trace", info.link_trace);
  output.entry("distance_from_su3", info.distance_from_su3);
  if (!info.metadata.empty()) output.entry("metadata", info.metadata);
  return output;
}

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace quarkline::cli
