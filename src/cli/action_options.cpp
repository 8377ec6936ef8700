#include "cli/action_options.hpp"

#include <algorithm>
#include <memory>
#include <numbers>

namespace quarkline::cli {
namespace {

const Choices<std::complex<double>>& time_boundaries() {
  static const Choices<std::complex<double>> choices{
      {"antiperiodic", -1}, {"periodic", 1}, {"open", 0}};
  return choices;
}

/// exp(i pi angle), which is exactly 1 or -1 for a whole number.
std::complex<double> phase_of(double angle) {
  const double reduced = std::remainder(angle, 2);
  return std::abs(reduced) == 1 ? -1 : std::polar(1.0, std::numbers::pi * reduced);
}

/// A real number, or each as a pair where any is complex.
Json numbers(const std::vector<std::complex<double>>& values) {
  const bool real = std::ranges::all_of(values, [](auto z) { return z.imag() == 0; });
  Json list = Json::array();
  for (const auto z : values) list.push_back(real ? Json(z.real()) : Json{z.real(), z.imag()});
  return real && values.size() == 1 ? list[0] : list;
}

}  // namespace

std::vector<Option> boundary_options(BoundaryPhases& boundary) {
  const auto set_time = [&boundary, is_set = std::make_shared<bool>()](std::complex<double> phase) {
    if (std::exchange(*is_set, true))
      throw InputError("give either --time-boundary or an angle for t, not both");
    boundary[time_direction] = phase;
  };
  const auto set_angles = [&boundary, set_time](const std::string& text) {
    std::vector<double> angles;
    parse(text, angles);
    if (angles.size() != 3 && angles.size() != 4)
      throw InputError(fmt::format("'{}' is not three or four numbers X,Y,Z[,T]", text));
    std::transform(angles.begin(), angles.begin() + time_direction, boundary.begin(), phase_of);
    if (angles.size() == 4) set_time(phase_of(angles.back()));
  };
  return {choice_option("--time-boundary", time_boundaries(),
                        "For the fermions (default: antiperiodic)", set_time),
          {"--boundary-angles", "X,Y,Z[,T]",
           "A hop across a boundary takes exp(i pi angle) (default: 0,0,0,1)", set_angles}};
}

std::vector<Option> action_options(ActionChoice& choice) {
  std::vector options{
      one_of("--action", named(all_actions), choice.action, "The fermion action").required()};
  for (const RealParameter& parameter : real_parameters()) {
    const auto initial = static_cast<char>(std::toupper(parameter.name.front()));
    options.push_back(value(fmt::format("--{}", parameter.name), {initial}, choice.*parameter.value,
                            std::string(parameter.meaning)));
  }
  return options +
         std::vector{
             value("--ls", "N", choice.ls,
                   "Domain walls: the even number of slices, which must be given"),
             value("--b", "B[,B...]", choice.b,
                   "Mobius: one number, or one for each slice, as in 1.5+0.2i (default: 1.5)"),
             value("--c", "C[,C...]", choice.c, "Mobius: likewise (default: b - 1)"),
             value("--dimensions", "3|4", choice.dimensions, "The Laplacian's (default: 3)"),
             one_of("--link-format", named(all_link_formats), choice.link_format,
                    "How the operator stores its links (default: compressed)")} +
         boundary_options(choice.boundary);
}

void add_action(Output& output, const ActionChoice& choice) {
  output.entry("action", name(choice.action));
  for (const RealParameter& parameter : real_parameters()) {
    if (const std::optional<double>& number = choice.*parameter.value)
      output.entry(parameter.key(), *number);
  }
  if (choice.ls) {
    output.entry("ls", *choice.ls);
    output.entry("b", numbers(choice.b));
    output.entry("c", numbers(choice.c));
  }
  if (choice.dimensions) output.entry("dimensions", *choice.dimensions);
  for (const auto& [word, phase] : time_boundaries())
    if (choice.boundary[time_direction] == phase) output.entry("time_boundary", word);
  output.entry("boundary_phases", numbers({choice.boundary.begin(), choice.boundary.end()}));
  output.entry("link_format", name(choice.link_format));
}

}  // namespace quarkline::cli
