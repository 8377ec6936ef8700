#include "cli/command.hpp"
#include "cli/output.hpp"

namespace quarkline::cli {
namespace {

class Inspect final : public Command {
 public:
  Description describe() override {
    return {"inspect",
            "Read and check a gauge file, and show the values of its links as stored",
            "inspect ensemble.1000.ildg",
            {value("FILE", "", file_, "A MILC, NERSC, ILDG or SciDAC file").required()}};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const GaugeFileInfo info = inspect_gauge(context, file_, read);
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
    return output;
  }

 private:
  std::filesystem::path file_;
};

}  // namespace

std::unique_ptr<Command> inspect_command() { return std::make_unique<Inspect>(); }

}  // namespace quarkline::cli
