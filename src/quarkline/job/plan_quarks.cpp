#include "quarkline/job/plan.hpp"
#include "quarkline/lattice/halo_plan.hpp"

namespace quarkline::job {
namespace {

/// KEY is one number or a list, and KEY_imaginary may go with it.
SliceCoefficients read_slices(const Section& section, const std::string& key) {
  const std::string second_key = key + "_imaginary";
  const auto real = section.get_if_given<std::vector<double>>(key).value_or(std::vector<double>{});
  const auto imaginary = section.get_if_given<std::vector<double>>(second_key)
                             .value_or(std::vector<double>(real.size()));
  if (imaginary.size() != real.size()) section.fail(second_key, "needs as many numbers as " + key);
  SliceCoefficients values;
  for (std::size_t s = 0; s < real.size(); ++s) values.emplace_back(real[s], imaginary[s]);
  return values;
}

void record_slices(const Section& section, const std::string& key,
                   const SliceCoefficients& values) {
  std::vector<double> real;
  std::vector<double> imaginary;
  for (const std::complex<double> value : values) {
    real.push_back(value.real());
    imaginary.push_back(value.imag());
  }
  section.record(key, real);
  section.record(key + "_imaginary", imaginary);
}

}  // namespace

ActionChoice read_quark(const Section& section, const Names& further_keys) {
  Names keys{"action", "time_boundary", "ls", "b", "b_imaginary", "c", "c_imaginary"};
  for (const RealParameter& parameter : real_parameters()) keys.push_back(parameter.key());
  keys.insert(keys.end(), further_keys.begin(), further_keys.end());
  section.allow(keys);

  ActionChoice choice{.action = section.choice("action", all_actions),
                      .ls = section.get_if_given<int>("ls"),
                      .b = read_slices(section, "b"),
                      .c = read_slices(section, "c")};
  for (const RealParameter& parameter : real_parameters())
    choice.*parameter.value = section.get_if_given<double>(parameter.key());
  if (choice.action == Action::laplacian) section.fail("action", "must be that of a quark");
  if (choice.epsilon) section.fail("epsilon", "makes a doublet, which no job takes");
  const std::map<std::string, double> boundaries{
      {"antiperiodic", -1}, {"periodic", 1}, {"open", 0}};
  choice.boundary[time_direction] =
      boundaries.at(section.one_of("time_boundary", names_in(boundaries), "antiperiodic"));

  choice = section.checked("", [&] { return completed(choice); });
  for (const RealParameter& parameter : real_parameters())
    if (choice.*parameter.value) section.record(parameter.key(), *(choice.*parameter.value));
  if (choice.ls) {
    record_slices(section, "b", choice.b);
    record_slices(section, "c", choice.c);
  }
  return choice;
}

void require_wide_boxes(const Geometry& geometry, const ActionChoice& quark) {
  if (quark.action == Action::asqtad || quark.action == Action::hisq)
    require_halo_depth(geometry, 3);
}

}  // namespace quarkline::job
