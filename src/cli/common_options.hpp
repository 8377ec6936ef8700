#pragma once

#include "cli/option.hpp"
#include "quarkline/io/gauge_file.hpp"

namespace quarkline::cli {

inline constexpr std::array all_instruction_sets{InstructionSet::baseline, InstructionSet::avx2,
                                                 InstructionSet::avx512};

/// What the options that every command takes have set.
struct Settings {
  bool json = false;
  ContextOptions context;
  ReadOptions read;
};

std::vector<Option> common_options(Settings& settings);

/// Such as "xt".
std::string letters(const Directions& directions);

}  // namespace quarkline::cli
