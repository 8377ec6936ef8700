#include "quarkline/io/link_survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace quarkline::io {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The square of the largest entry of U U^+ - 1 or det U - sign; infinite if U is not finite.
template <class N>
N squared_distance(const Matrix<N>& u, double sign) {
  N largest = magnitude(norm2(determinant(u) - Complex<N>{broadcast<N>(sign), N{}}));
  QL_UNROLL
  for (int i = 0; i < 3; ++i) {
    const N excess = norm2(u.row(i)) - 1;
    largest = larger(larger(excess * excess, norm2(dot(u.row(i), u.row((i + 1) % 3)))), largest);
  }
  return largest;
}

double distance_from_unitary(const Link& u, double sign) {
  return std::sqrt(squared_distance(u, sign));
}

/// Links are taken two at a time, as every processor has vectors of two doubles.
using Pair = Lanes<double, 2>;

Matrix<Pair> pair_at(std::span<const Link> line, std::size_t first) {
  // Memory is idle meanwhile, so it can fetch the next line, which is decoded into next.
  const auto* next = reinterpret_cast<const char*>(&line[first]) + line.size_bytes();
  QL_UNROLL
  for (std::size_t at = 0; at < 2 * sizeof(Link); at += 64) __builtin_prefetch(next + at, 1, 2);
  const Link& a = line[first];
  const Link& b = line[first + 1];
  return Matrix<Pair>::from(
      [&](int i) { return Complex<Pair>{Pair{a[i].re, b[i].re}, Pair{a[i].im, b[i].im}}; });
}

[[gnu::flatten]] double largest_distance(std::span<const Link> links) {
  Pair largest{};
  for (std::size_t i = 0; i < links.size(); i += 2)
    largest = larger(squared_distance(pair_at(links, i), 1), largest);
  return std::sqrt(std::max(largest[0], largest[1]));
}

/// The same, after setting the third rows. The determinants reuse those cross products.
[[gnu::flatten]] double complete_for_distance(std::span<Link> links) {
  Pair largest{};
  for (std::size_t i = 0; i < links.size(); i += 2) {
    Matrix<Pair> u = pair_at(links, i);
    u.set_row(2, conjugate_cross(u.row(0), u.row(1)));
    largest = larger(squared_distance(u, 1), largest);
    QL_UNROLL
    for (int j = 6; j < Link::size; ++j) {
      links[i][j] = {u[j].re[0], u[j].im[0]};
      links[i + 1][j] = {u[j].re[1], u[j].im[1]};
    }
  }
  return std::sqrt(std::max(largest[0], largest[1]));
}

std::size_t index(StoredBoundary boundary) { return std::to_underlying(boundary); }

}  // namespace

void LinkSurvey::Deviations::add(std::int64_t link, double deviation) {
  largest = std::max(largest, deviation);
  if (deviation > su3_tolerance) merge({deviation, 1, link, deviation});
}

void LinkSurvey::Deviations::merge(const Deviations& other) {
  largest = std::max(largest, other.largest);
  too_large += other.too_large;
  if (other.first_link < first_link) {
    first_link = other.first_link;
    at_first_link = other.at_first_link;
  }
}

void LinkSurvey::add_sites(std::int64_t first_site, std::span<Link> links, int rows) {
  const std::int64_t slice_volume = std::int64_t{extents_[0]} * extents_[1] * extents_[2];
  const bool last_slice = first_site >= slice_volume * (extents_[time_direction] - 1);
  const double largest = rows == 2 ? complete_for_distance(links) : largest_distance(links);
  if (largest <= su3_tolerance && !last_slice) {
    return bulk_.add(first_site * dimensions, largest);
  }
  for (std::int64_t i = 0; i < std::ssize(links); ++i) {
    const Link& u = links[i];
    const std::int64_t link = first_site * dimensions + i;
    const double deviation = distance_from_unitary(u, 1);
    if (!last_slice || i % dimensions != time_direction) {
      bulk_.add(link, deviation);
      continue;
    }
    // Only an exact zero is open: reunitarising would blow a nearly zero link up to SU(3).
    const bool zero = std::isfinite(deviation) && largest_entry(u) == 0;
    boundary_[index(StoredBoundary::periodic)].add(link, deviation);
    boundary_[index(StoredBoundary::antiperiodic)].add(link, distance_from_unitary(u, -1));
    boundary_[index(StoredBoundary::open)].add(link, zero ? 0 : std::max(deviation, 1.0));
  }
}

void LinkSurvey::merge(const LinkSurvey& other) {
  bulk_.merge(other.bulk_);
  for (std::size_t i = 0; i < boundary_.size(); ++i) boundary_[i].merge(other.boundary_[i]);
}

StoredBoundary LinkSurvey::boundary() const {
  const auto* const best = std::ranges::min_element(boundary_, {}, &Deviations::too_large);
  return static_cast<StoredBoundary>(best - boundary_.begin());
}

LinkSurvey::Deviations LinkSurvey::against(StoredBoundary boundary) const {
  Deviations all = bulk_;
  all.merge(boundary_[index(boundary)]);
  return all;
}

void LinkSurvey::require_su3() const {
  const Deviations found = against(boundary());
  if (found.too_large == 0) return;

  Coordinates x{};
  std::int64_t rest = found.first_link / dimensions;
  for (int mu = 0; mu < dimensions; ++mu) {
    x[mu] = static_cast<int>(rest % extents_[mu]);
    rest /= extents_[mu];
  }
  std::string fault = fmt::format("deviates from SU(3) by {:.3g}, where rounding explains {:g}",
                                  found.at_first_link, su3_tolerance);
  if (found.at_first_link == infinity) {
    fault = "is not finite: it holds a NaN, an infinity or a huge number";
  } else if (boundary() != StoredBoundary::periodic && found.first_link != bulk_.first_link) {
    fault = fmt::format("deviates by {:.3g} from the {} boundary that most of its slice has",
                        found.at_first_link, name(boundary()));
  }
  throw InputError(fmt::format(
      "not an SU(3) gauge field: the {} link at site (x,y,z,t) = ({},{},{},{}) {} (bad links: {} "
      "of {})",
      "xyzt"[found.first_link % dimensions], x[0], x[1], x[2], x[3], fault, found.too_large,
      dimensions * volume(extents_)));
}

}  // namespace quarkline::io
