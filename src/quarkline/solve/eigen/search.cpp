#include "quarkline/solve/eigen/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "quarkline/lattice/block_blas.hpp"
#include "quarkline/solve/checks.hpp"
#include "quarkline/solve/orthonormalise.hpp"

namespace quarkline {
namespace {

/// Whole bases go through the operator in double precision, so many columns at a time.
constexpr int columns_at_once = 8;

class Counted : public LinearOperator::Map {
 public:
  Counted(LinearOperator op, std::shared_ptr<EigenReport> report)
      : op_(std::move(op)), report_(std::move(report)) {}

  void apply(Field& out, const Field& in, Dagger dagger, Overlap overlap) override {
    op_.apply(out, in, dagger, overlap);
    report_->applications += in.columns();
  }

 private:
  LinearOperator op_;
  std::shared_ptr<EigenReport> report_;
};

double dimension_of(const LinearOperator& op) {
  Coordinates extents = op.lattice().extents();
  if (op.traits().open_in_time) extents[time_direction] -= 2;
  return static_cast<double>(volume(extents)) * components(op.traits().kind) * op.shape().layers /
         (op.traits().sites == Sites::all ? 1 : 2);
}

void require_at_least(std::string_view what, int value, double least) {
  if (value < least)
    throw InputError(fmt::format("{} must be at least {}, but is {}", what, least, value));
}

FieldShape basis_shape(const LinearOperator& op, const EigenOptions& options) {
  require_at_least("the number of eigenvalues", options.count, 1);
  require_at_least("the block size", options.block_size, 1);
  require_at_least("the restart limit", options.max_restarts, 1);
  const double dimension = dimension_of(op);
  const double count = options.count;
  if (count > dimension) {
    throw InputError(fmt::format("asked for {} eigenvalues, but the operator has only {}",
                                 options.count, dimension));
  }
  if (options.basis_size)
    require_at_least("the basis size", *options.basis_size, count + 5.0 * options.block_size);
  const double usual = count + std::max({count, 16.0 * options.block_size, 32.0});
  const double size = std::min({options.basis_size ? *options.basis_size : usual, dimension, 1e9});
  return op.shape(options.precision == Precision::f64 ? Precision::f64 : Precision::f32,
                  static_cast<int>(size));
}

}  // namespace

EigenSearch::EigenSearch(OrderedOperator a, const EigenOptions& options)
    : a_(std::move(a)),
      options_(options),
      tolerance_(options.tolerance.value_or(
          std::array{1e-10, 1e-4, 1e-1}.at(std::to_underlying(options.precision)))),
      dimension_(dimension_of(a_.op)),
      basis_(Field::uninitialised(a_.op.lattice(), basis_shape(a_.op, options))),
      vectors_(Field::uninitialised(a_.op.lattice(), basis_.shape().with_columns(options.count))) {
  check_tolerance(tolerance_);
  a_.op = {a_.op.lattice(), a_.op.traits(), std::make_shared<Counted>(a_.op, report_)};
}

Field EigenSearch::noise() const {
  return basis_noise(basis_.lattice(), basis_.shape().with_columns(options_.block_size),
                     options_.seed, a_.open_in_time());
}

double EigenSearch::rounding() const { return basis_.precision() == Precision::f64 ? 1e-16 : 1e-8; }

// The residuals are summed in squares, which bounds that of every combination of the vectors.
bool EigenSearch::converge(const OrderedOperator& iterated, const Magnification& magnification,
                           int locked, int wanted) {
  constexpr int restarts_to_show_all = 4;
  KrylovSchur relation(iterated, basis_, locked, options_.block_size,
                       options_.seed + report_->restarts);
  for (int restart = 1; report_->restarts < options_.max_restarts; ++restart) {
    relation.extend();
    const std::vector<KrylovSchur::RitzValue> values = relation.restart(wanted);
    ++report_->restarts;
    const double size = std::max(std::abs(values.front().value), std::abs(values.back().value));
    bool in_window = true;
    double error = 0;
    double done = 0;
    for (const auto& [value, residual] : values) {
      const double factor = magnification(value);
      in_window = in_window && std::isfinite(factor);
      if (residual > rounding() * size) error = std::hypot(error, factor * residual);
      done += error < tolerance_ / 2 ? 1 : 0;
    }
    basis_.context().progress("eigenvectors", (locked + done) / (locked + wanted + 1));
    if (in_window && error < tolerance_ / 2) return true;
    if (!in_window && restart >= restarts_to_show_all && report_->restarts < options_.max_restarts)
      return false;
  }
  report_->status = Status::iteration_limit;
  return true;
}

// Rayleigh-Ritz with the true operator.
void EigenSearch::sort_subspace(int size) {
  Field subspace = basis_.slice(0, size);
  DenseMatrix projection(size, size);
  for (int first = 0; first < size; first += columns_at_once) {
    const Field some = subspace.slice(first, std::min(columns_at_once, size - first));
    const Field images = a_.op(some.to(Precision::f64)).to(some.precision());
    projection.add_block(0, first, inner_products(subspace, images));
  }
  const SchurForm form = a_.schur(projection);
  rotate(subspace, form.q);
  projection_ = form.t;
}

// The Krylov space of a block holds at most as many copies of a value as the block has columns.
bool EigenSearch::may_have_more_copies() const {
  const int count = options_.count;
  for (int i = 0; key(i) < key(count - 1) - resolution(); ++i) {
    int copies = 0;
    for (int j = 0; j < count; ++j)
      copies += std::abs(projection_(j, j) - projection_(i, i)) < resolution() ? 1 : 0;
    if (copies >= options_.block_size) return true;
  }
  return false;
}

bool EigenSearch::run(const OrderedOperator& iterated, const Magnification& magnification) {
  const int count = options_.count;
  if (!converge(iterated, magnification, 0, count)) return false;
  sort_subspace(count);
  // Fresh noise, kept orthogonal to what has been found, brings in further copies.
  while (report_->converged() && may_have_more_copies()) {
    const double last = key(count - 1);
    const auto ahead = [&] {
      int values = 0;
      while (values < projection_.rows() && key(values) < last - resolution()) ++values;
      return values;
    };
    const int before = ahead();
    if (!converge(iterated, magnification, count, options_.block_size)) return false;
    if (!report_->converged()) break;
    sort_subspace(count + options_.block_size);
    if (ahead() == before) break;
  }
  return true;
}

void EigenSearch::run() {
  if (is_dense()) {
    assign(basis_, basis_noise(basis_.lattice(), basis_.shape(), options_.seed, a_.open_in_time()));
    orthonormalise(basis_, basis_.columns(), a_.open_in_time());
    return sort_subspace(basis_.columns());
  }
  static_cast<void>(run(a_, [](std::complex<double> /*value*/) { return 1.0; }));
}

ComplexEigenpairs EigenSearch::result() {
  const int count = options_.count;
  const DenseMatrix t = projection_.block(0, 0, count, count);
  assign(vectors_, basis_.slice(0, count));
  if (!a_.hermitian) rotate(vectors_, eigenvectors_of_triangular(t, tolerance_ / 10));
  ComplexEigenpairs pairs{.vectors = std::move(vectors_)};
  for (int i = 0; i < count; ++i) pairs.values.push_back(t(i, i));
  for (int first = 0; first < count; first += columns_at_once) {
    const int some = std::min(columns_at_once, count - first);
    const Field v = pairs.vectors.slice(first, some).to(Precision::f64);
    Field residual = a_.op(v);
    axpby(std::span(pairs.values).subspan(first, some), v,
          std::vector<std::complex<double>>(some, -1), residual);
    std::ranges::copy(norms(residual), std::back_inserter(pairs.residuals));
  }
  pairs.report = *report_;
  if (pairs.report.converged() && !(std::ranges::max(pairs.residuals) <= tolerance_))
    pairs.report.status = Status::stagnated;
  pairs.report.seconds = stopwatch_.seconds();
  basis_.context().progress("eigenvectors", 1);
  return pairs;
}

}  // namespace quarkline
