#include "quarkline/check/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "quarkline/check/verify_operators.hpp"
#include "quarkline/check/verify_problem.hpp"

namespace quarkline {
namespace {

void check_options(const VerifyOptions& options) {
  if (options.columns < 1 || options.columns > max_verify_columns)
    throw InputError(
        fmt::format("verify takes 1 to {} columns, not {}", max_verify_columns, options.columns));
  if (options.actions.empty() || options.forms.empty() || options.daggers.empty() ||
      options.precisions.empty() || options.link_formats.empty())
    throw InputError("verify needs at least one action, form, dagger, precision and link format");
}

/// Where a form's input can live.
std::vector<Sites> domains(Form form) {
  if (form == Form::full || form == Form::normal_full) return {Sites::all};
  return {Sites::even, Sites::odd};
}

Field apply_form(const Dirac& dirac, Form form, Dagger dagger, const Field& in) {
  if (form == Form::hop) {
    Field out = Field::uninitialised(in.lattice(), in.shape().with(opposite(in.sites())));
    dirac.hop(out, in, dagger);
    return out;
  }
  if (form == Form::balanced) return dirac.balanced_schur(in.sites())(in, dagger);
  const LinearOperator op = in.sites() == Sites::all ? static_cast<const LinearOperator&>(dirac)
                                                     : dirac.schur(in.sites());
  const bool squared = form == Form::normal || form == Form::normal_full;
  return squared ? normal(op)(in, dagger) : op(in, dagger);
}

/// Adds the cases that share one reference result.
void add_cases(std::vector<VerifyCase>& cases, const VerifyProblem& problem,
               const std::string& action, Form form, Dagger dagger, const VerifyOptions& options) {
  if (form == Form::balanced && problem.dirac(options.link_formats[0]).is_staggered()) return;
  const auto answer = problem.answer(form, dagger);
  for (const Sites sites : domains(form)) {
    for (const Precision precision : options.precisions) {
      const Field in = problem.input(precision, sites);
      const auto expected =
          problem.expected(answer, precision, form == Form::hop ? opposite(sites) : sites);
      for (const LinkFormat format : options.link_formats) {
        Field out = apply_form(problem.dirac(format), form, dagger, in);
        if (options.plant_error) options.plant_error(out);
        cases.push_back(
            {fmt::format("{}/{}/{}/{}/{}/{}", action, name(form), name(sites),
                         dagger == Dagger::yes ? "dagger" : "plain", name(precision), name(format)),
             compare(out, expected)});
      }
    }
  }
}

}  // namespace

int VerifyReport::failures() const {
  return std::ranges::count_if(cases, [](const VerifyCase& c) { return !c.comparison.passed; });
}

VerifyReport verify(const Context& context, const VerifyOptions& options) {
  check_options(options);
  VerifyReport report{verify_geometry(context, options.extents)};
  const Lattice lattice(context, report.geometry);

  std::vector<VerifiedOperator> operators;
  for (const Action action : options.actions)
    std::ranges::move(operators_to_verify(action, options), std::back_inserter(operators));
  const double steps = operators.size() * options.forms.size();
  int done = 0;
  context.progress("verify", 0);
  for (const auto& [name, choice] : operators) {
    const VerifyProblem problem(choice, lattice, options);
    for (const Form form : options.forms) {
      for (const Dagger dagger : options.daggers)
        add_cases(report.cases, problem, name, form, dagger, options);
      context.progress("verify", ++done / steps);
    }
  }
  if (report.cases.empty()) throw InputError("staggered types have no balanced form to verify");
  return report;
}

}  // namespace quarkline
