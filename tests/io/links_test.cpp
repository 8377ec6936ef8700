// Intact files whose links are not all SU(3).

#include "io/file_test.hpp"

namespace quarkline::testing::stored_links {
namespace {

constexpr Coordinates extents{4, 6, 4, 8};

class StoredLinks : public FileTest {
 protected:
  void scale(const Coordinates& x, int mu, reference::Complex factor) {
    auto& link = links_(links_.torus().site(x), mu);
    link = factor * link;
  }

  void scale_time_links(int t, double factor) {
    for (int site = 0; site < links_.torus().volume(); ++site) {
      const Coordinates x = links_.torus().coordinates(site);
      if (x[time_direction] == t) scale(x, time_direction, factor);
    }
  }

  [[nodiscard]] std::string file() const { return lime_file(ildg_records(links_)); }

  Links links_ = random_links(extents);
};

TEST_F(StoredLinks, TheFirstBadLinkIsNamedOnEveryRankGrid) {
  scale({3, 5, 2, 1}, 2, 1.001);
  scale({0, 0, 0, 2}, 0, 2);
  scale({1, 1, 1, 7}, 3, 3);
  const auto path = save(file());
  const std::string message = refusal_of(path);
  EXPECT_THAT(message, says("SU(3)", "z link", "(3,5,2,1)", "by 0.003", "3 of 3072"));
  for (const Coordinates& ranks : rank_grids(extents)) {
    const Context context = test_context({.ranks = ranks});
    EXPECT_EQ(message_of([&] { read_gauge(context, path); }), path.string() + message);
  }
}

TEST_F(StoredLinks, RoundingIsAcceptedAndNoMore) {
  const Links exact = links_;
  scale({1, 2, 3, 4}, 1, 1 + 2e-6);
  EXPECT_LT(difference(read_gauge(context_, save(file())), exact), 1e-14);
  scale({1, 2, 3, 4}, 1, 1 + 2e-6);
  EXPECT_THAT(refusal(file()), says("y link", "(1,2,3,4)", "1.2e-05"));
}

TEST_F(StoredLinks, AUnitaryLinkWithTheWrongDeterminantIsRefused) {
  scale({0, 1, 0, 0}, 0, std::polar(1.0, 0.1));
  EXPECT_THAT(refusal(file()), says("x link", "(0,1,0,0)", "by 0.299"));
}

TEST_F(StoredLinks, NanOrInfinityInAnyEntryIsRefused) {
  for (int entry = 0; entry < 9; ++entry) {
    links_ = random_links(extents);
    links_(links_.torus().site({2, 0, 3, 7}), entry % 4)(entry / 3, entry % 3)
        .imag(entry % 2 == 0 ? std::nan("") : -HUGE_VAL);
    EXPECT_THAT(refusal(file()), says("(2,0,3,7)", "not finite", "NaN"));
  }
  EXPECT_THAT(refusal(nersc_file(links_), {.ignore_checksum = true}), says("not finite"));
}

TEST_F(StoredLinks, AnOpenBoundaryIsKeptAndReported) {
  scale_time_links(7, 0);
  for (const int rows : {2, 3}) {
    const auto path = save(nersc_file(links_, {.rows = rows}));
    EXPECT_LT(difference(read_gauge(context_, path), links_), 1e-14);
    const GaugeFileInfo info = inspect_gauge(context_, path);
    EXPECT_EQ(info.boundary, StoredBoundary::open);
    EXPECT_NEAR(info.plaquette.mean(), mean_plaquette(links_), 1e-14);
  }
  EXPECT_THAT(log_, says("open boundary"));
}

TEST_F(StoredLinks, AnAntiperiodicSignIsRemovedAndReported) {
  const Links periodic = links_;
  scale_time_links(7, -1);
  const auto path = save(nersc_file(links_));
  for (const Coordinates& ranks : rank_grids(extents)) {
    const Context context = test_context({.ranks = ranks});
    EXPECT_LT(difference(read_gauge(context, path), periodic), 1e-14);
  }
  const GaugeFileInfo info = inspect_gauge(context_, path);
  EXPECT_EQ(info.boundary, StoredBoundary::antiperiodic);
  EXPECT_NEAR(info.link_trace, mean_link_trace(links_), 1e-14);
  EXPECT_LT(info.distance_from_su3, 1e-14);
  EXPECT_THAT(log_, says("antiperiodic"));
}

TEST_F(StoredLinks, ASignThatTwoRowsCannotHoldShowsInThePlaquette) {
  scale_time_links(7, -1);
  EXPECT_THAT(refusal(nersc_file(links_, {.rows = 2})), says("plaquette"));
}

TEST_F(StoredLinks, OneZeroOrNegatedLinkIsNoConvention) {
  scale({1, 0, 2, 7}, time_direction, -1);
  EXPECT_THAT(refusal(file()), says("t link", "(1,0,2,7)", "by 2,"));
  scale({1, 0, 2, 7}, time_direction, 0);
  EXPECT_THAT(refusal(file()), says("t link", "(1,0,2,7)", "by 1,"));
}

TEST_F(StoredLinks, OneLinkThatBreaksAConventionIsNamed) {
  scale_time_links(7, -1);
  scale({3, 4, 1, 7}, time_direction, -1);
  EXPECT_THAT(refusal(file()), says("t link", "(3,4,1,7)", "antiperiodic", "1 of"));
}

TEST_F(StoredLinks, ConventionsHoldOnlyOnTheLastSliceAndOnlyExactly) {
  scale_time_links(7, 1e-9);
  EXPECT_THAT(refusal(file()), says("t link", "(0,0,0,7)"));
  links_ = random_links(extents);
  scale_time_links(3, -1);
  EXPECT_THAT(refusal(file()), says("t link", "(0,0,0,3)"));
}

}  // namespace
}  // namespace quarkline::testing::stored_links
