#include "quarkline/algebra/lanes.hpp"
#include "quarkline/dirac/action_choice.hpp"
#include "quarkline/lattice/device_table.hpp"
#include "quarkline/lattice/noise.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

constexpr Coordinates extents{4, 4, 8, 8};

Dirac make(const GaugeField& links, Action action) {
  ActionChoice choice{.action = action, .mass = 0.1};
  if (action == Action::clover || action == Action::twisted_clover) choice.csw = 1;
  if (action == Action::twisted || action == Action::twisted_clover) choice.mu = 0.1;
  if (action == Action::shamir || action == Action::mobius) choice.ls = 2;
  return make_dirac(links, choice);
}

TEST(Operator, LeavesTheLinksAloneAndIgnoresLaterChangesToThem) {
  const Lattice lattice(test_context(), extents);
  for (const Action action : all_actions) {
    for (const Precision precision : all_precisions) {
      GaugeField links = random_gauge(lattice, 1);
      const Values before = links.download();
      const Dirac dirac = make(links, action);
      EXPECT_TRUE(links.download() == before) << name(action);

      assign(links, random_gauge(lattice, 2));
      const Field in = gaussian_noise(lattice, dirac.shape(precision), 3);
      EXPECT_TRUE(dirac(in).download() == make(random_gauge(lattice, 1), action)(in).download())
          << name(action);
    }
  }
}

TEST(Operator, KeepsLinksThatAreNotUnitaryAsTheyAre) {
  std::string logged;
  const Lattice lattice(test_context({.log = [&](std::string_view text) { logged = text; }}),
                        extents);
  const GaugeField links(gaussian_noise(lattice, GaugeField::links, 1));
  const Dirac dirac = wilson(links, {});
  EXPECT_THAT(logged, testing::HasSubstr("stored in full"));
  const Field in = gaussian_noise(lattice, dirac.shape(), 2);
  EXPECT_EQ(relative_difference(dirac(in), wilson(links, {.link_format = LinkFormat::full})(in)),
            0);
}

TEST(Operator, IsRightOnUnitLinksInEveryFormat) {
  const GaugeField unit(Lattice(test_context(), extents));
  constexpr BoundaryPhases periodic{1.0, 1.0, 1.0, 1.0};
  for (const LinkFormat format : all_link_formats) {
    for (const auto& [precision, bound] :
         {std::pair{Precision::f64, 1e-13}, {Precision::f32, 1e-5}, {Precision::f16, 2e-3}}) {
      // Each multiplies a constant field by one.
      for (const Dirac& dirac :
           {wilson(unit, {1, periodic, format}), hisq(unit, {0.5, 0, periodic, format})}) {
        Field constant(unit.lattice(), dirac.shape(precision));
        constant.upload(Values(constant.download().size(), {1, 2}));
        EXPECT_LT(relative_difference(dirac(constant), constant), bound);
      }
    }
  }
}

TEST(Operator, GivesEachColumnOfAnyBatchItsOwnResult) {
  const GaugeField links = random_gauge(Lattice(test_context(), extents), 1);
  for (const Action action : {Action::clover, Action::hisq}) {
    const LinearOperator schur = make(links, action).schur();
    for (const int columns : {2, 3, 5, 7, 12, 49}) {
      const Field in = gaussian_noise(links.lattice(), schur.shape(Precision::f32, columns), 2);
      Field out = Field::uninitialised(links.lattice(), in.shape());
      const DeviceSums sums(links.lattice(), columns, Overlap::per_column);
      schur.apply(out, in, Dagger::no, {&in, &sums});
      const std::vector<double> fused = sums.read();
      for (int c = 0; c < columns; ++c) {
        ASSERT_LT(relative_difference(out.slice(c), schur(in.slice(c))), 1e-6);
        const std::complex<double> product = dot(in.slice(c), out.slice(c))[0];
        const double* of_column = &fused.at(std::size_t{3} * c);
        ASSERT_LT(std::abs(std::complex(of_column[0], of_column[1]) / product - 1.0), 1e-6);
        ASSERT_NEAR(of_column[2] / norm2(out.slice(c))[0], 1, 1e-6);
      }
    }
  }
}

void expect_update_as_in_plain_passes(const LinearOperator& op, const FieldShape& shape,
                                      double bound, double shift = 0) {
  const Lattice& lattice = op.lattice();
  const Field p = gaussian_noise(lattice, shape, 2);
  const Field old = gaussian_noise(lattice, shape, 3).to(Precision::f64);
  std::vector<Coefficient> steps(shape.columns);
  for (int c = 0; c < shape.columns; ++c) steps[c] = 0.1 / (1 + c);
  const Buffer table = device_table(lattice.context(), steps);
  const DeviceSums of_p(lattice, shape.columns, Overlap::per_column);
  const DeviceSums of_r(lattice, shape.columns, Overlap::per_column);
  Field r = old.to(shape.precision);
  const auto find_steps = [&] { return Overlap{&r, &of_r, table.data<Coefficient>()}; };
  ASSERT_TRUE(op.try_update({&r, &p, &of_p, find_steps, shift}));

  const std::vector<double> curvatures = of_p.read();
  const std::vector<double> overlaps = of_r.read();
  for (int c = 0; c < shape.columns; ++c) {
    const Field direction = p.slice(c).to(Precision::f64);
    const std::size_t first = std::size_t{Overlap::per_column} * c;
    Field plain = op(direction);
    axpby(shift, direction, 1, plain);
    EXPECT_NEAR(curvatures[first + 2] / dot(direction, plain)[0].real(), 1, bound);
    axpby(1, old.slice(c), -steps[c].wide, plain);
    EXPECT_LT(relative_difference(r.slice(c).to(Precision::f64), plain), bound);
    EXPECT_NEAR(overlaps[first] / norm2(plain)[0],
                dot(old.slice(c), plain)[0].real() / norm2(plain)[0], bound);
    EXPECT_NEAR(overlaps[first + 2] / norm2(plain)[0], 1, bound);
  }
}

TEST(Operator, UpdatesAResidualAsItIsApplied) {
  const GaugeField links = random_gauge(Lattice(test_context(), extents), 1);
  const Dirac twisted = make(links, Action::twisted_clover);
  for (const LinearOperator& op :
       {make(links, Action::hisq).schur(), make(links, Action::staggered).schur(Sites::odd),
        normal(adjoint(twisted.schur())), normal(twisted.balanced_schur())}) {
    expect_update_as_in_plain_passes(op, op.shape(Precision::f64, 1), 1e-13);
    expect_update_as_in_plain_passes(op, op.shape(Precision::f32, 17), 1e-5);
    expect_update_as_in_plain_passes(op, op.shape(Precision::f16, 5), 2e-3);
  }
  const LinearOperator staggered = make(links, Action::hisq).schur();
  expect_update_as_in_plain_passes(staggered, staggered.shape(), 1e-13, 0.3);
  EXPECT_FALSE(normal(twisted.schur()).try_update({.shift = 0.3}));
  EXPECT_FALSE(normal(twisted).try_update({}));
  EXPECT_FALSE(normal(make(links, Action::mobius).schur()).try_update({}));
}

TEST(Operator, RefusesBadArgumentsByName) {
  GaugeField links = random_gauge(Lattice(test_context(), extents), 1);
  const Dirac dirac = wilson(links, {});
  Field field(links.lattice(), dirac.shape());
  Field even = field.on(Sites::even);
  EXPECT_THAT([&] { dirac.apply(field, field); },
              refuses_naming("over its input", "operator_test.cpp"));
  EXPECT_THAT([&] { dirac.hop(even, even.copy()); }, refuses_naming("even sites", "odd sites"));
  EXPECT_THAT([&] { hisq(links, {})(field); }, refuses_naming("spinor", "colour-vector"));
  EXPECT_THAT([&] { wilson(links, {.mass = NAN}); }, refuses_naming("mass"));
  EXPECT_THAT([&] { wilson(links, {.boundary = {1.0, 1.0, 1.0, 2.0}}); },
              refuses_naming("modulus"));
  EXPECT_THAT([&] { (void)wilson(links, {.mass = -4}).schur(); }, refuses_naming("singular"));
  axpby(NAN, links, 0, links);
  EXPECT_THAT([&] { hisq(links, {}); }, refuses_naming("NaN"));
}

TEST(Operator, MemoryIsFlatOverAHundredRebuilds) {
  const GaugeField links = random_gauge(Lattice(test_context(), extents), 1);
  const Device& device = links.context().device();
  const auto held_after = [&](int rebuilds) {
    for (int i = 0; i < rebuilds; ++i) {
      const Dirac dirac = make(links, i % 2 == 0 ? Action::clover : Action::staggered);
      dirac(Field(links.lattice(), dirac.shape()));
    }
    links.context().queue().wait();
    return std::pair(device.used_bytes(), device.used_bytes() + device.idle_bytes());
  };
  const auto early = held_after(10);
  const auto late = held_after(100);
  EXPECT_EQ(late.first, early.first);
  EXPECT_LE(late.second, early.second);
}

}  // namespace
}  // namespace quarkline
