#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "quarkline/algebra/matrix.hpp"
#include "quarkline/io/gauge_file.hpp"

namespace quarkline::io {

using Link = Matrix<double>;

inline std::span<Link> as_links(std::span<Complex<double>> values) {
  return {reinterpret_cast<Link*>(values.data()), values.size() / Link::size};
}

/// How far from SU(3) a link may be. Single-precision files in use reach 2e-6.
inline constexpr double su3_tolerance = 1e-5;

/// Finds the links that are not SU(3), and the boundary convention that explains them if one does.
/// Surveys of disjoint sets of sites merge in any order to the same verdict.
class LinkSurvey {
 public:
  explicit LinkSurvey(const Coordinates& extents = {}) : extents_(extents) {}

  /// Consecutive sites of one time slice, by their global running numbers with x fastest.
  /// Links that come with two rows are given their third.
  void add_sites(std::int64_t first_site, std::span<Link> links, int rows = 3);
  void merge(const LinkSurvey& other);

  /// The convention that the most time links at t = T-1 follow.
  [[nodiscard]] StoredBoundary boundary() const;
  /// The largest deviation of any link from what that convention asks of it.
  [[nodiscard]] double distance() const { return against(boundary()).largest; }
  /// Throws InputError, naming the first such link, if any deviates by more than the tolerance.
  void require_su3() const;

 private:
  struct Deviations {
    double largest = 0;
    std::int64_t too_large = 0;
    std::int64_t first_link = std::numeric_limits<std::int64_t>::max();  // Of those too large.
    double at_first_link = 0;

    void add(std::int64_t link, double deviation);
    void merge(const Deviations& other);
  };

  [[nodiscard]] Deviations against(StoredBoundary boundary) const;

  Coordinates extents_;
  Deviations bulk_;
  std::array<Deviations, 3> boundary_;  // The last time links, against each StoredBoundary.
};

}  // namespace quarkline::io
