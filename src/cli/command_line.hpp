#pragma once

#include <span>

#include "cli/command.hpp"
#include "cli/common_options.hpp"

namespace quarkline::cli {

/// What the user asked for: a command to run with its settings, or else some text to read.
struct Request {
  const Command* command = nullptr;
  Settings settings;
  std::string help;
};

/// Sets the options of the chosen command. Throws InputError if the command line is wrong.
Request read_command_line(int argc, const char* const* argv,
                          std::span<const std::unique_ptr<Command>> commands);

}  // namespace quarkline::cli
