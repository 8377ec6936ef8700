#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/option.hpp"
#include "quarkline/io/gauge_file.hpp"

namespace quarkline::cli {

struct Output;

/// A subcommand. Its options set its own members, and then it runs on every rank.
class Command {
 public:
  struct Description {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
  };

  virtual ~Command() = default;
  virtual Description describe() = 0;
  /// `read` holds the common options --dims and --ignore-checksum.
  [[nodiscard]] virtual Output run(const Context& context, const ReadOptions& read) const = 0;
};

std::unique_ptr<Command> info_command();
std::unique_ptr<Command> inspect_command();
std::unique_ptr<Command> convert_command();
std::unique_ptr<Command> generate_command();
std::unique_ptr<Command> propagator_command();
std::unique_ptr<Command> eigen_command();
std::unique_ptr<Command> flow_command();
std::unique_ptr<Command> run_command();
std::unique_ptr<Command> hmc_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> bench_command();

}  // namespace quarkline::cli
