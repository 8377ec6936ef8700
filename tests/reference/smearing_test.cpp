#include "quarkline/reference/smearing.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "quarkline/reference/random.hpp"

namespace quarkline::reference {
namespace {

/// Reads 4^4 links of little-endian numbers that follow a header.
template <class Real>
Links read_links(const std::filesystem::path& path, int header_bytes) {
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit);
  file.seekg(header_bytes);
  return make_links(Torus({4, 4, 4, 4}), [&](int, int) {
    std::array<std::complex<Real>, 9> stored{};
    file.read(reinterpret_cast<char*>(stored.data()), sizeof stored);
    ColourMatrix link;
    for (int k = 0; k < 9; ++k) link(k / 3, k % 3) = stored[k];
    return link;
  });
}

void expect_near(const Links& a, const Links& b) {
  for (int x = 0; x < a.torus().volume(); ++x)
    for (int mu = 0; mu < dimensions; ++mu) ASSERT_LT(norm(a(x, mu) - b(x, mu)), 1e-13);
}

TEST(Smearing, HisqLinksAreMilcs) {
  const char* data = std::getenv("QUARKLINE_TEST_DATA");
  if (data == nullptr) GTEST_SKIP() << "QUARKLINE_TEST_DATA is not set";
  const auto files = std::filesystem::path(data) / "files";
  const Links stored = read_links<float>(files / "milc/lat.sample.l4444", 96);
  const StaggeredLinks hisq = hisq_links(
      make_links(stored.torus(), [&](int x, int mu) { return reunitarised(stored(x, mu)); }), 0);
  expect_near(hisq.one_hop, read_links<double>(files / "links/l4444.hisq.fat.f64", 0));
  expect_near(hisq.three_hop, read_links<double>(files / "links/l4444.hisq.long.f64", 0));
}

TEST(Smearing, ProjectionFindsThePolarFactor) {
  const auto g = RandomFields(1).gauge_transformation(Torus({2, 2, 2, 2}));
  const ColourMatrix w = std::polar(1.0, 0.7) * g[0];
  for (const double smallest : {1.0, 1e-2, 1e-5}) {
    const ColourMatrix singular_values{{{{2, 0, 0}, {0, 0.5, 0}, {0, 0, smallest}}}};
    const ColourMatrix v = w * g[1] * singular_values * adjoint(g[1]);
    EXPECT_LT(norm(projected_to_u3(v) - w), 1e-14 / smallest);
  }
}

TEST(Smearing, AnOpenBoundaryStaysOpen) {
  const Links open = with_open_time(RandomFields(1).rough_links(Torus({2, 2, 2, 4})));
  const Links fat = hisq_links(open, 0).one_hop;
  expect_near(fat, with_open_time(fat));
  EXPECT_GT(norm(fat(0, time_direction)), 1);
}

}  // namespace
}  // namespace quarkline::reference
