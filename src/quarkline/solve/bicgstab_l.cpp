#include <algorithm>

#include "quarkline/solve/bicgstab_l_kernels.hpp"
#include "quarkline/solve/per_column.hpp"
#include "quarkline/solve/shadowed_krylov.hpp"

namespace quarkline {
namespace {

static_assert(BicgstabLState::max_degree == SolveOptions::max_degree);

/// An iteration is one step of BiCG, with two applications of the operator.
class BicgstabL : public ShadowedKrylov {
 public:
  BicgstabL(const LinearOperator& op, Precision precision, int columns, int degree)
      : ShadowedKrylov(op, precision, columns, degree),
        gram_(op.lattice(), columns * degree * (degree + 1), 2),
        polynomials_(r_.context().queue(), columns * sizeof(BicgstabLState::Polynomial)) {
    rs_.push_back(active(r_));
    us_.push_back(active(p_));
    for (int i = 1; i <= degree; ++i) {
      rs_.push_back(new_vector());
      us_.push_back(i == 1 ? active(ap_) : new_vector());
    }
  }

  [[nodiscard]] int shortest_run() const override { return period_; }

 private:
  void iterate() override {
    const Field shadow = active(shadow_);
    Field next_u = active(us_[step_ + 1]);
    Field next_r = active(rs_[step_ + 1]);
    const BicgstabLState all = whole_state();

    op_.apply(next_u, active(us_[step_]), Dagger::no, {&shadow, &of_ap_});
    launch(shadow, BicgstabLResiduals{all});
    op_.apply(next_r, active(rs_[step_]), Dagger::no, {&shadow, &of_top_});
    if (step_ == period_ - 1) {
      launch(with_columns(shadow, columns_ * period_ * (period_ + 1)), BicgstabLGram{all}, &gram_);
      launch(once_per_column(r_.lattice(), columns_), BicgstabLMinimise{all});
      launch(shadow, BicgstabLPolynomial{all}, &of_r_);
    }
    launch(shadow, BicgstabLDirections{all});
  }

  [[nodiscard]] BicgstabLState whole_state() const {
    BicgstabLState all{state(), period_, step_, shadow_.view()};
    std::ranges::transform(rs_, all.rs.begin(), &Field::view);
    std::ranges::transform(us_, all.us.begin(), &Field::view);
    all.of_top = reinterpret_cast<const OverlapSums*>(of_top_.data());
    all.gram = reinterpret_cast<const Complex<double>*>(gram_.data());
    all.polynomials = polynomials_.data<BicgstabLState::Polynomial>();
    return all;
  }

  std::vector<Field> rs_;
  std::vector<Field> us_;
  DeviceSums of_top_ = new_sums();
  DeviceSums gram_;
  Buffer polynomials_;
};

}  // namespace

std::unique_ptr<Krylov> make_bicgstab_l(const LinearOperator& op, Precision precision, int columns,
                                        int degree) {
  // Higher powers of the operator overflow 16 bits.
  if (precision == Precision::f16) degree = std::min(degree, 2);
  return std::make_unique<BicgstabL>(op, precision, columns, degree);
}

}  // namespace quarkline
