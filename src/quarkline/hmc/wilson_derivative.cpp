#include "quarkline/hmc/wilson_derivative.hpp"

#include "quarkline/dirac/blocks.hpp"
#include "quarkline/hmc/plaquette_kernels.hpp"
#include "quarkline/hmc/wilson_kernels.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline::hmc {
namespace {

Field chiral_basis(const Dirac& dirac) {
  Field basis = Field::uninitialised(dirac.lattice(),
                                     dirac.shape(Precision::f64, chiral_size).with(Sites::odd));
  launch(basis, SetChiralBasis{{}, basis.view()});
  return basis;
}

/// For the series of UndoStoutRotation to reach rounding: six plaquettes bound ad X by 12 rho.
int stout_terms(double rho) {
  int terms = 1;
  for (double size = 1; size > 1e-16; ++terms) size *= 12 * rho / terms;
  return terms;
}

}  // namespace

double log_diagonal_determinant(const Dirac& dirac) {
  Field inverse = chiral_basis(dirac);
  dirac.divide_by_diagonal(inverse);
  return -reduce(inverse.slice(0), LogDeterminant{{}, inverse.view()})[0] / 2;
}

WilsonDerivative::WilsonDerivative(Border& border, const GaugeField& links, Dirac dirac,
                                   const ActionChoice& choice)
    : border_(&border),
      dirac_(std::move(dirac)),
      csw_(choice.csw.value_or(0)),
      boundary_(choice.boundary),
      links_(border.extend(links)),
      z_(border.grown(), GaugeField::links) {
  if (csw_ != 0) by_strength_.emplace(links.lattice(), GaugeField::links.with_columns(planes));
}

// With the odd sites A^-1 H x / 2, the derivative of the Schur complement is that of M itself.
Field WilsonDerivative::on_all_sites(const Field& even, Dagger dagger) const {
  Field whole = Field::uninitialised(even.lattice(), dirac_.shape());
  Field half = whole.on(Sites::even);
  assign(half, even);
  half = whole.on(Sites::odd);
  const std::shared_ptr<Stencil> borrowed(std::shared_ptr<void>(), &dirac_.stencil());
  blocks_of(borrowed)->hop_then_divide(half, 0.5, even, nullptr, dagger);
  return whole;
}

void WilsonDerivative::add_normal(double weight, const Field& x_even) {
  // The change is 2 weight Re y^+ dM x for y = D x, and M = A - H / 2.
  const Field x = on_all_sites(x_even, Dagger::no);
  const Field y = on_all_sites(dirac_.schur()(x_even), Dagger::yes);
  const Field grown_x = border_->extend(x);
  const Field grown_y = border_->extend(y);
  AddHopDerivative hop{{}, {links_.view()}, grown_x.view(), grown_y.view(), z_.view(), -weight};
  for (int mu = 0; mu < dimensions; ++mu)
    hop.phases.at(mu) = {boundary_.at(mu).real(), boundary_.at(mu).imag()};
  launch(z_, hop);
  if (!by_strength_) return;
  launch(*by_strength_,
         AddCloverDerivative{{}, x.view(), y.view(), 1, by_strength_->view(), -weight * csw_});
}

void WilsonDerivative::add_log_diagonal(double weight) {
  if (!by_strength_) return;
  // The change is weight Re tr dA A^-1.
  const Field basis = chiral_basis(dirac_);
  Field inverse = basis.copy();
  dirac_.divide_by_diagonal(inverse);
  const Field odd = by_strength_->on(Sites::odd);
  launch(odd, AddCloverDerivative{
                  {}, inverse.view(), basis.view(), chiral_size, odd.view(), -weight * csw_ / 2});
}

Field WilsonDerivative::finish() && {
  if (by_strength_) {
    const Field l = border_->extend(*by_strength_);
    launch(z_, AddPlaquetteDerivative{{}, {links_.view()}, l.view(), false, z_.view(), 0.25});
  }
  return std::move(z_);
}

void undo_stout_step(Border& border, const GaugeField& links, double rho, Field& z) {
  const Field u = border.extend(links);
  Field l = Field::uninitialised(u.lattice(), u.shape());
  launch(z, UndoStoutRotation{{}, {u.view()}, rho, stout_terms(rho), z.view(), l.view()});
  border.refresh(l);
  launch(z, AddPlaquetteDerivative{{}, {u.view()}, l.view(), true, z.view(), rho});
}

}  // namespace quarkline::hmc
