#include "quarkline/solve/eigen/eigen.hpp"

#include <utility>

#include "cli/action_options.hpp"
#include "cli/command.hpp"
#include "quarkline/io/eigen_file.hpp"

namespace quarkline::cli {
namespace {

enum class EigenOperator : std::uint8_t { normal, even_odd, dirac };
constexpr std::array all_eigen_operators{EigenOperator::normal, EigenOperator::even_odd,
                                         EigenOperator::dirac};

constexpr std::string_view name(EigenOperator form) {
  return std::array{"normal", "even-odd", "dirac"}.at(std::to_underlying(form));
}

LinearOperator in_form(const Dirac& dirac, EigenOperator form) {
  if (form == EigenOperator::normal) return normal(dirac);
  return form == EigenOperator::even_odd ? cg_operator(dirac) : LinearOperator(dirac);
}

Json eigenvalue_json(double value) { return value; }
Json eigenvalue_json(std::complex<double> value) { return {value.real(), value.imag()}; }
std::string eigenvalue_text(double value) { return fmt::format("{:.12e}", value); }
std::string eigenvalue_text(std::complex<double> value) {
  return fmt::format("{: .12e} {:+.12e}i", value.real(), value.imag());
}

template <class Value>
void add_spectrum(Output& output, const Spectrum<Value>& pairs) {
  const EigenReport& report = pairs.report;
  output.entry("polynomial_degree", report.degree);
  if (report.degree > 1) output.entry("window", report.window);
  output.entry("restarts", report.restarts);
  output.entry("applications", report.applications);
  output.entry("status", name(report.status));
  output.entry("converged", report.converged());
  output.entry("seconds", report.seconds);
  output.line("\n     i   residual  eigenvalue");
  for (std::size_t i = 0; i < pairs.values.size(); ++i) {
    output.json["eigenvalues"].push_back(eigenvalue_json(pairs.values[i]));
    output.line("{:6}  {:.3e}  {}", i, pairs.residuals[i], eigenvalue_text(pairs.values[i]));
  }
  output.json["residuals"] = pairs.residuals;
  if (!report.converged()) {
    output.failure = fmt::format(
        "the eigenvalues did not converge: the status is '{}', and the largest residual {:.3e}",
        name(report.status), std::ranges::max(pairs.residuals));
  }
}

class EigenCommand final : public Command {
 public:
  Description describe() override {
    return {
        "eigen", "Find the lowest eigenvalues; for staggered actions, of -D^2 on even sites",
        "eigen b6.nersc --action hisq --count 32 --save b6.modes",
        std::vector{
            value("FILE", "", file_, "A gauge file").required(),
            positive_value("--count", "N", eigen_.count, "How many eigenvalues").required()} +
            action_options(action_) +
            std::vector{
                one_of("--operator", auto_or_named(all_eigen_operators), form_,
                       "M^+ M; what CG iterates on, for deflation; or M itself (default: normal)"),
                one_of("--wanted", auto_or_named(all_wanted), wanted_,
                       "Which complex eigenvalues of M (default: smallest-real)"),
                tolerance_value(eigen_.tolerance,
                                "On |Av - lambda v| (default: 1e-10; 1e-4 in f32; 0.1 in f16)"),
                one_of("--precision", named(all_precisions), eigen_.precision,
                       "In which the operator is applied (default: f64)"),
                positive_value("--block-size", "N", eigen_.block_size,
                               fmt::format("Columns in a batch (default: {})", eigen_.block_size)),
                positive_value("--basis-size", "N", eigen_.basis_size,
                               "Vectors to hold (default: twice the count, or 16 blocks more)"),
                positive_value("--max-restarts", "N", eigen_.max_restarts,
                               fmt::format("When to give up (default: {})", eigen_.max_restarts)),
                value("--seed", "S", eigen_.seed, "Of the starting vectors (default: 1)"),
                value("--save", "OUT", save_, "Write the eigenvectors to a SciDAC file"),
                flag("--force", overwrite_, "Replace OUT if it exists")}};
  }

  [[nodiscard]] Output run(const Context& context, const ReadOptions& read) const override {
    const ActionChoice action = chosen_action(context);
    if (save_) require_writable(context, *save_, {.overwrite = overwrite_});
    const Dirac dirac = make_dirac(read_gauge(context, file_, read), action);
    const EigenOperator usual =
        dirac.traits().positive ? EigenOperator::dirac : EigenOperator::normal;
    const EigenOperator form = is_staggered() ? EigenOperator::even_odd : form_.value_or(usual);
    const LinearOperator op = is_staggered() ? dirac.schur() : in_form(dirac, form);
    if (wanted_ && op.traits().positive)
      throw InputError("--wanted is for the complex eigenvalues of --operator dirac");

    Output output;
    output.entry("dims", dirac.lattice().extents());
    output.entry("device", context.device().description());
    output.entry("ranks", dirac.lattice().geometry().ranks());
    add_action(output, action);
    output.entry("operator", name(form));
    const auto finish = [&](const auto& pairs) {
      const Metadata notes{{"operator", to_text(output.json)}};
      add_spectrum(output, pairs);
      if (save_) write_eigenpairs(pairs, *save_, {.overwrite = overwrite_, .metadata = notes});
    };
    if (op.traits().positive) {
      finish(lanczos(op, eigen_));
    } else {
      finish(arnoldi(op, eigen_, wanted_.value_or(Wanted::smallest_real)));
    }
    return output;
  }

 private:
  [[nodiscard]] bool is_staggered() const {
    return action_.action == Action::staggered || action_.action == Action::asqtad ||
           action_.action == Action::hisq;
  }

  [[nodiscard]] ActionChoice chosen_action(const Context& context) const {
    if (!is_staggered()) return completed(action_);
    if (form_.value_or(EigenOperator::even_odd) != EigenOperator::even_odd) {
      throw InputError(
          "a staggered action has only --operator even-odd: each eigenvalue lambda of -D^2 gives M "
          "the pair 2m +- i sqrt(lambda)");
    }
    ActionChoice massless = action_;
    if (std::exchange(massless.mass, 0).value_or(0) != 0)
      context.log("the eigenvalues are those of -D^2, which does not depend on the mass");
    return completed(massless);
  }

  std::filesystem::path file_;
  ActionChoice action_;
  std::optional<EigenOperator> form_;
  std::optional<Wanted> wanted_;
  EigenOptions eigen_;
  std::optional<std::filesystem::path> save_;
  bool overwrite_ = false;
};

}  // namespace

std::unique_ptr<Command> eigen_command() { return std::make_unique<EigenCommand>(); }

}  // namespace quarkline::cli
