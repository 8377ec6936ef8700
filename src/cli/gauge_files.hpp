#pragma once

#include "cli/option.hpp"
#include "cli/output.hpp"
#include "quarkline/io/gauge_file.hpp"

// What the commands that read or write gauge files share.

namespace quarkline::cli {

inline Option format_option(WriteOptions& write, std::string help) {
  return one_of("--format", named(writable_gauge_formats), write.format, std::move(help));
}

inline Option file_precision_option(WriteOptions& write, std::string help) {
  return one_of("--precision", auto_or_named(std::array{Precision::f64, Precision::f32}),
                write.precision, std::move(help));
}

Output gauge_file_output(const GaugeFileInfo& info);

}  // namespace quarkline::cli
