#include "cli/common_options.hpp"

#include <fmt/core.h>

#include <cmath>

namespace quarkline::cli {
namespace {

constexpr std::string_view axes = "xyzt";

Directions parse_directions(const std::string& text) {
  Directions directions{};
  for (const char letter : text) {
    const std::size_t mu = axes.find(letter);
    if (mu == std::string_view::npos)
      throw InputError(fmt::format("'{}' is not made of the letters x, y, z and t", text));
    directions.at(mu) = true;
  }
  return directions;
}

std::size_t parse_bytes(const std::string& text) {
  const std::size_t end = std::min(text.find_first_of("KMGT"), text.size());
  const std::string unit = text.substr(end);
  double bytes = 0;
  parse(text.substr(0, end), bytes);
  if (unit.size() > 1 && unit.substr(1) != "B" && unit.substr(1) != "iB")
    throw InputError(fmt::format("'{}' is none of the units K, M, G and T", unit));
  if (!unit.empty()) bytes *= std::pow(1024, std::string_view("KMGT").find(unit[0]) + 1);
  if (bytes < 0 || bytes >= 0x1p63) throw InputError(fmt::format("'{}' is out of range", text));
  return static_cast<std::size_t>(bytes);
}

std::chrono::duration<double> parse_seconds(const std::string& text) {
  double seconds = 0;
  parse(text, seconds);
  if (seconds <= 0) throw InputError("must be positive, not " + text);
  return std::chrono::duration<double>(seconds);
}

}  // namespace

std::vector<Option> common_options(Settings& settings) {
  ContextOptions& context = settings.context;
  constexpr std::array transports{Transport::local, Transport::staged, Transport::gpu_aware,
                                  Transport::ipc, Transport::nccl};
  return {
      flag("--json", settings.json, "Print one JSON object in place of text"),
      one_of("--device", auto_or_named(std::array{Backend::cpu, Backend::cuda}), context.backend,
             "Where to compute (default: CUDA if every rank has a GPU)"),
      one_of("--instruction-set", auto_or_named(all_instruction_sets), context.instruction_set,
             "The CPU kernels (default: the widest that run here)"),
      value("--ranks", "X,Y,Z,T", context.ranks, "The rank grid (default: the least surface)"),
      {"--partition", "LETTERS", "Directions, such as xt, that use halos even on one rank",
       [&](const std::string& text) { context.partition = parse_directions(text); }},
      one_of("--transport", auto_or_named(transports), context.transport,
             "How halos travel (default: the best that works)"),
      {"--timeout", "SECONDS", "How long to wait for another rank (default: 600)",
       [&](const std::string& text) { context.timeout = parse_seconds(text); }},
      {"--memory-limit", "BYTES", "The most device memory for each rank, such as 512M or 40G",
       [&](const std::string& text) { context.memory.limit = parse_bytes(text); }},
      value("--dims", "X,Y,Z,T", settings.read.dims,
            "The extents of a new lattice, or of a file that stores none"),
      flag("--ignore-checksum", settings.read.ignore_checksum,
           "Read a gauge file even if its checksum is wrong"),
  };
}

std::string letters(const Directions& directions) {
  std::string text;
  for (int mu = 0; mu < dimensions; ++mu)
    if (directions.at(mu)) text += axes[mu];
  return text;
}

}  // namespace quarkline::cli
