#include "cli/command.hpp"
#include "cli/gauge_files.hpp"
#include "quarkline/io/ensemble.hpp"

namespace quarkline::cli {
namespace {

void add_ensemble(Output& output, const Ensemble& ensemble) {
  const auto or_null = [](const auto& value) { return value ? Json(*value) : Json(); };
  output.entry("checkpoint", ensemble.checkpoint.string());
  if (ensemble.resumed_at) output.entry("resumed_at", *ensemble.resumed_at);
  output.entry("plaquette", or_null(ensemble.members.back().plaquette));
  for (const EnsembleMember& member : ensemble.members) {
    output.json["files"].push_back({{"file", member.file.string()},
                                    {"sweep", member.sweep},
                                    {"plaquette", or_null(member.plaquette)}});
    output.line("{}", member.file.string());
  }
}

class Generate final : public Command {
 public:
  Description describe() override {
    return {
        "generate",
        "Make a quenched gauge field or ensemble from unit links, by heatbath and overrelaxation",
        "generate 'b6.{}.nersc' --dims 8,8,8,16 --beta 6.0 --sweeps 200 --count 10 --spacing 50",
        {
            value("OUT", "", file_,
                  "The file to write; in an ensemble's, {} or {:06} stands for the sweep")
                .required(),
            value("--beta", "B", chain_.beta, "The coupling of the Wilson action").required(),
            value("--sweeps", "N", chain_.sweeps, "The heatbath sweeps before the first file")
                .required(),
            value("--count", "N", count_,
                  "Write an ensemble of N files; the same command resumes it if interrupted"),
            value("--spacing", "N", spacing_, "The sweeps between the files of an ensemble"),
            value("--overrelaxations", "N", chain_.overrelaxations,
                  fmt::format("After each sweep (default: {})", chain_.overrelaxations)),
            value("--seed", "S", chain_.seed,
                  fmt::format("Fixes the field, on any rank grid (default: {})", chain_.seed)),
            format_option(write_, "The files' format (default: nersc)"),
            file_precision_option(write_, "The files' precision (default: f64, but f32 for milc)"),
            value("--checkpoint-interval", "SECONDS", checkpoint_seconds_,
                  "How often an ensemble's chain is saved between its files (default: 600)"),
            flag("--force", write_.overwrite, "Replace files that exist, and another chain"),
        }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    if (!read.dims) throw InputError("--dims is required (see --help)");
    if (count_.has_value() != spacing_.has_value() || (checkpoint_seconds_ && !count_)) {
      throw InputError("an ensemble needs both --count and --spacing (see --help)");
    }
    const Lattice lattice(context, *read.dims);
    Output output;
    if (!count_) output.entry("file", file_.string());
    output.entry("format", name(write_.format));
    output.entry("dims", lattice.extents());
    output.entry("device", context.device().description());
    output.entry("ranks", lattice.geometry().ranks());
    if (count_) {
      EnsembleOptions options{chain_, *count_, *spacing_, write_};
      if (checkpoint_seconds_) {
        options.checkpoint_interval = std::chrono::duration<double>(*checkpoint_seconds_);
      }
      add_ensemble(output, generate_ensemble(lattice, file_, options));
    } else {
      output.entry("plaquette", plaquette(generate_gauge(lattice, file_, chain_, write_)).mean());
    }
    return output;
  }

 private:
  std::filesystem::path file_;
  HeatbathOptions chain_;
  std::optional<int> count_;
  std::optional<int> spacing_;
  std::optional<double> checkpoint_seconds_;
  WriteOptions write_;
};

}  // namespace

std::unique_ptr<Command> generate_command() { return std::make_unique<Generate>(); }

}  // namespace quarkline::cli
