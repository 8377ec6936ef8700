#include "quarkline/gauge/fat_links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "quarkline/gauge/link_kernels.hpp"
#include "quarkline/gauge/path_follower.hpp"
#include "quarkline/gauge/staple_kernels.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/launch.hpp"

namespace quarkline {
namespace {

/// The weights of the link itself, of paths with 3, 5 and 7 links, and of the straight paths.
struct Smearing {
  double c1, c3, c5, c7, lepage, naik;
};

/// The four directions share their loads if they go together, which takes room for six fields.
int directions_at_once(const Field& u) {
  const std::size_t field_bytes = dimensions * u.view().column_bytes;
  return u.context().device().free_bytes() > 16 * field_bytes ? dimensions : 1;
}

// With S_nu[X] for the two staples around X, and nu, rho, sigma all different, the fat link is
//   c1 U + sum_nu S_nu[ c3 U + sum_rho S_rho[ c5 U + c7 S_sigma[U] ] ] + Lepage's term,
// which is evaluated from the inside out, with one column for each direction other than mu.
// For unitary links, Lepage's term is sum_nu (S_nu[S_nu[U]] - 2 U), and needs no product of its
// own.
Field sum_nested_staples(const Field& u, const Smearing& c) {
  Field fat = Field::uninitialised(u.lattice(), u.shape());
  const int together = directions_at_once(u);
  const Field inner = Field::uninitialised(u.lattice(), u.shape().with_columns(3 * together));
  const Field middle = Field::uninitialised(u.lattice(), inner.shape());
  const auto level = [&](const Field& from, const Field& to, double link, double staple) {
    return SumStaples{{}, u.view(), {u.view()}, {from.view()}, to.view(), link, staple};
  };
  for (int lowest = 0; lowest < dimensions; lowest += together) {
    const Field outer = fat.slice(lowest, together);
    SumStaples first = level(u, inner, c.c5 / c.c7, 1);
    SumStaples second = level(inner, middle, c.c3 - c.lepage * c.c5 / c.c7, c.c7);
    SumStaples third = level(middle, outer, c.c1 - 6 * c.lepage, 1);
    second.local_weight = c.lepage;
    for (int k = 0; k < together; ++k) {
      const int mu = lowest + k;
      const auto column = [&](int n) { return 3 * k + n % 3; };
      const auto staple = [&](int n, int around) {
        return Staple{other_direction(mu, n % 3), other_direction(mu, n % 3), around};
      };
      for (int n = 0; n < 3; ++n) {
        first.recipes[column(n)] = {mu, 1, {staple(n, mu)}};
        second.recipes[column(n)] = {
            mu, 2, {staple(n + 1, column(n + 2)), staple(n + 2, column(n + 1))}, column(n)};
        third.recipes[k].mu = mu;
        third.recipes[k].add(staple(n, column(n)));
      }
    }
    launch(inner, first);
    launch(middle, second);
    launch(outer, third);
  }
  return fat;
}

Field fatten(Border& border, const Field& u, Smearing c) {
  const DistanceFromU3 distance{{}, u.view(), border.own_box()};
  if (c.lepage == 0 || std::ranges::max(reduce(u, distance)) < 1e-14) {
    return sum_nested_staples(u, c);
  }
  const double lepage = std::exchange(c.lepage, 0);
  Field fat = sum_nested_staples(u, c);
  for (int mu = 0; mu < dimensions; ++mu) {
    Field column = fat.slice(mu);
    for (int n = 0; n < 6; ++n) {
      const Step nu{other_direction(mu, n / 2), n % 2 == 0 ? 1 : -1};
      axpby(lepage, follow_path(border, u, {nu, nu, {mu, 1}, -nu, -nu}), 1, column);
    }
  }
  return fat;
}

ImprovedLinks improve(Border& border, const Field& u, const Smearing& c) {
  GaugeField fat(border.crop(fatten(border, u, c)));
  const Field naik = Field::uninitialised(u.lattice(), u.shape());
  launch(naik, NaikLinks{{}, {u.view()}, naik.view(), c.naik});
  return {std::move(fat), GaugeField(border.crop(naik)), c.naik};
}

}  // namespace

ImprovedLinks asqtad_links(const GaugeField& links, double u0) {
  if (!std::isfinite(u0) || u0 <= 0) {
    throw InputError(fmt::format("u0 must be finite and positive, but is {}", u0));
  }
  const double u2 = u0 * u0;
  Border border(links.lattice());
  return improve(border, border.extend(links),
                 {.c1 = 5.0 / 8,
                  .c3 = 1 / (16 * u2),
                  .c5 = 1 / (64 * u2 * u2),
                  .c7 = 1 / (384 * u2 * u2 * u2),
                  .lepage = -1 / (16 * u2 * u2),
                  .naik = -1 / (24 * u2)});
}

ImprovedLinks hisq_links(const GaugeField& links, double naik_epsilon) {
  if (!std::isfinite(naik_epsilon)) throw InputError("the Naik epsilon is not finite");
  constexpr Smearing fat7{.c1 = 1.0 / 8, .c3 = 1.0 / 16, .c5 = 1.0 / 64, .c7 = 1.0 / 384};
  Smearing second = fat7;
  second.c1 = 1 + naik_epsilon / 8;
  second.lepage = -1.0 / 8;
  second.naik = -(1 + naik_epsilon) / 24;

  Border border(links.lattice());
  GaugeField w(fatten(border, border.extend(links), fat7));
  project_to_u3(w);
  border.refresh(w);
  return improve(border, w, second);
}

void project_to_u3(GaugeField& links) { launch(links, ProjectToU3{.links = links.view()}); }

}  // namespace quarkline
