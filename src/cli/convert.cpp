#include "cli/command.hpp"
#include "cli/gauge_files.hpp"

namespace quarkline::cli {
namespace {

class Convert final : public Command {
 public:
  Description describe() override {
    return {"convert",
            "Copy a gauge file's links to another format, and check the copy",
            "convert ensemble.1000.ildg ensemble.1000.milc --format milc",
            {
                value("IN", "", from_, "A NERSC, ILDG, SciDAC, MILC or openQCD file").required(),
                value("OUT", "", to_, "The file to write").required(),
                format_option(write_, "The format of OUT").required(),
                file_precision_option(write_, "Of OUT (default: that of IN, if the format has it)"),
                value("--lfn", "NAME", write_.lfn, "The logical file name of an ILDG file"),
                flag("--force", write_.overwrite, "Replace OUT if it exists"),
            }};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    return gauge_file_output(convert_gauge(context, from_, to_, write_, read));
  }

 private:
  std::filesystem::path from_;
  std::filesystem::path to_;
  WriteOptions write_;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<Convert>(); }

}  // namespace quarkline::cli
