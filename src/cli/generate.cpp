#include "cli/command.hpp"
#include "cli/output.hpp"
#include "quarkline/gauge/heatbath.hpp"

namespace quarkline::cli {
namespace {

class Generate final : public Command {
 public:
  Description describe() override {
    constexpr std::array formats{GaugeFormat::nersc};
    constexpr std::array precisions{Precision::f64, Precision::f32};
    return {
        "generate",
        "Make a quenched gauge field from unit links, by heatbath and overrelaxation",
        "generate b6.nersc --dims 8,8,8,16 --beta 6.0 --sweeps 100 --seed 1",
        {
            value("OUT", "", file_, "The file to write; --dims gives its extents").required(),
            value("--beta", "B", heatbath_.beta, "The coupling of the Wilson action").required(),
            value("--sweeps", "N", heatbath_.sweeps, "The number of heatbath sweeps").required(),
            value("--overrelaxations", "N", heatbath_.overrelaxations,
                  fmt::format("After each sweep (default: {})", heatbath_.overrelaxations)),
            value("--seed", "S", heatbath_.seed,
                  fmt::format("Fixes the field, on any rank grid (default: {})", heatbath_.seed)),
            one_of("--format", named(formats), write_.format, "The file's format"),
            one_of("--precision", named(precisions), write_.precision,
                   "The file's precision (default: f64)"),
            flag("--force", write_.overwrite, "Replace OUT if it exists"),
        }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    if (!read.dims) throw InputError("--dims is required (see --help)");
    const Lattice lattice(context, *read.dims);
    require_writable(context, file_, write_);

    GaugeField links(lattice);
    heatbath(links, heatbath_);
    write_gauge(links, file_, write_);

    Output output;
    output.entry("file", file_.string());
    output.entry("format", name(write_.format));
    output.entry("dims", lattice.extents());
    output.entry("device", context.device().description());
    output.entry("ranks", lattice.geometry().ranks());
    output.entry("plaquette", plaquette(links).mean());
    return output;
  }

 private:
  std::filesystem::path file_;
  HeatbathOptions heatbath_;
  WriteOptions write_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace quarkline::cli
