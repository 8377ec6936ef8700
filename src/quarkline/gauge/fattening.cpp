#include "quarkline/gauge/fattening.hpp"

#include <algorithm>
#include <utility>

#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/path_follower.hpp"
#include "quarkline/gauge/staple_kernels.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"
#include "quarkline/lattice/layout.hpp"

namespace quarkline {
namespace {

/// The column of a level for the k-th of its directions mu, and the n-th direction other than that.
int level_column(int k, int n) { return 3 * k + n % 3; }

Staple staple_across(int mu, int n, int around) {
  return {other_direction(mu, n % 3), other_direction(mu, n % 3), around};
}

Field sum_nested_staples(const Field& u, const Fattening& c) {
  if (c.c3 == 0 && c.c5 == 0 && c.c7 == 0 && c.lepage == 0) {
    Field scaled = u.copy();
    axpby(c.c1, u, 0, scaled);
    return scaled;
  }
  Field fat = Field::uninitialised(u.lattice(), u.shape());
  // The four directions share their loads if they go together, but that takes six fields more.
  const auto field_bytes =
      4.0 * sizeof(Matrix<double>) * 2 * u.lattice().layout().sites_per_parity();
  const Device& device = u.context().device();
  const bool roomy = static_cast<double>(device.free_bytes()) > 16 * field_bytes;
  const int together = device.backend() == Backend::cuda && roomy ? dimensions : 1;
  const NestedStaples levels(u.lattice(), together);
  for (int lowest = 0; lowest < dimensions; lowest += together) {
    levels.compute(u, u, c, lowest);
    levels.finish(fat.slice(lowest, together), u, u, c, lowest);
  }
  return fat;
}

}  // namespace

NestedStaples::NestedStaples(const Lattice& lattice, int count)
    : inner(Field::uninitialised(lattice, GaugeField::links.with_columns(3 * count))),
      middle(Field::uninitialised(lattice, inner.shape())) {}

void NestedStaples::compute(const Field& sides, const Field& core, const Fattening& c,
                            int lowest) const {
  if (c.c5 != 0 && c.c7 == 0) throw InputError("fat links with 5-link staples need 7-link ones");
  const double ratio = c.c5 == 0 ? 0 : c.c5 / c.c7;
  SumStaples first{{}, core.view(), {sides.view()}, {core.view()}, inner.view(), ratio, 1};
  SumStaples second{
      {},   core.view(), {sides.view()}, {inner.view()}, middle.view(), c.c3 - c.lepage * ratio,
      c.c7, c.lepage};
  for (int k = 0; k < inner.columns() / 3; ++k) {
    const int mu = lowest + k;
    for (int n = 0; n < 3; ++n) {
      const int column = level_column(k, n);
      first.recipes[column] = {mu, 1, {staple_across(mu, n, mu)}};
      second.recipes[column] = {mu,
                                2,
                                {staple_across(mu, n + 1, level_column(k, n + 2)),
                                 staple_across(mu, n + 2, level_column(k, n + 1))},
                                column};
    }
  }
  launch(inner, first);
  launch(middle, second);
}

void NestedStaples::finish(const Field& fat, const Field& sides, const Field& core,
                           const Fattening& c, int lowest) const {
  SumStaples last{{}, core.view(), {sides.view()}, {middle.view()}, fat.view(), c.c1 - 6 * c.lepage,
                  1};
  for (int k = 0; k < fat.columns(); ++k) {
    last.recipes[k].mu = lowest + k;
    for (int n = 0; n < 3; ++n)
      last.recipes[k].add(staple_across(lowest + k, n, level_column(k, n)));
  }
  launch(fat, last);
}

Field fatten(Border& border, const Field& u, Fattening c) {
  const DistanceFromU3 distance{{}, u.view(), border.own_box()};
  if (c.lepage == 0 || std::ranges::max(reduce(u, distance)) < 1e-14) {
    return sum_nested_staples(u, c);
  }
  const double lepage = std::exchange(c.lepage, 0);
  Field fat = sum_nested_staples(u, c);
  for (int mu = 0; mu < dimensions; ++mu) {
    Field column = fat.slice(mu);
    for (int n = 0; n < 6; ++n) {
      const Step nu = step_across(mu, n);
      axpby(lepage, follow_path(border, u, {nu, nu, {mu, 1}, -nu, -nu}), 1, column);
    }
  }
  return fat;
}

ImprovedLinks improve(Border& border, const Field& u, const Fattening& c) {
  GaugeField fat(border.crop(fatten(border, u, c)));
  const Field naik = Field::uninitialised(u.lattice(), u.shape());
  launch(naik, NaikLinks{{}, {u.view()}, naik.view(), c.naik});
  return {std::move(fat), GaugeField(border.crop(naik)), c.naik};
}

}  // namespace quarkline
