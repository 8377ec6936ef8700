#include <random>

#include "quarkline/lattice/noise.hpp"
#include "support/fields.hpp"

namespace quarkline {
namespace {

constexpr Coordinates extents{4, 6, 8, 16};

/// Small integers, which every precision holds exactly.
Values integers(std::size_t count, std::mt19937& random) {
  std::uniform_int_distribution<int> part(-1000, 1000);
  Values values(count);
  for (auto& value : values) value = std::complex<double>(part(random), part(random));
  return values;
}

TEST(Field, TreatsTheLayersOfAColumnAsOneVector) {
  const Lattice lattice(test_context(), extents);
  const Field x = gaussian_noise(lattice, {.columns = 2, .layers = 3}, 1);
  EXPECT_TRUE(x.download() == gaussian_noise(lattice, {.columns = 6}, 1).download());
  EXPECT_TRUE(x.slice(1).overlaps(x.flat().slice(5)));
  EXPECT_FALSE(x.slice(0).overlaps(x.flat().slice(3)));

  Field y = x.copy();
  axpby(Values{1, 2}, x, Values{0, 0}, y);
  const std::vector<double> parts = norm2(x.flat());
  EXPECT_NEAR(dot(x, y)[0].real() / (parts[0] + parts[1] + parts[2]), 1, 1e-13);
  EXPECT_NEAR(dot(x, y)[1].real() / (parts[3] + parts[4] + parts[5]), 2, 1e-13);
  EXPECT_THAT([&] { dot(x, x.flat().slice(0, 2)); }, refuses_naming("3 layers"));
  EXPECT_THAT([&] { (void)x.in_layers(4); }, refuses_naming("4 layers"));
}

TEST(Field, KeepsItsValuesOnAnyEvenExtents) {
  const Context context = alone();
  std::mt19937 random(1);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  for (int trial = 0; trial < 60; ++trial) {
    const Coordinates size{2 + 2 * below(5), 2 + 2 * below(5), 2 + 2 * below(3), 2 + 2 * below(3)};
    const FieldShape shape{FieldKind(below(2)), Precision(below(3)), Sites(below(3)), 1 + below(3)};
    Field field = Field::uninitialised(Lattice(context, size), shape);
    const int per_site = components(shape.kind) * shape.columns;
    Values values = integers(volume(size) * per_site, random);
    field.upload(values);
    for (auto value = values.begin(); const Coordinates& x : sites_of(field.lattice().geometry())) {
      const bool held =
          shape.sites == Sites::all || Sites((x[0] + x[1] + x[2] + x[3]) % 2) == shape.sites;
      if (!held) std::fill_n(value, per_site, 0);
      value += per_site;
    }
    ASSERT_TRUE(field.to(Precision(below(3))).download() == values) << field.description();
  }
}

TEST(Field, WindowsShareStorageAndCopiesDoNot) {
  const Field field = gaussian_noise(Lattice(test_context(), extents), {.columns = 3}, 1);
  const Field copy = field.copy();
  Field window = field.slice(1).on(Sites::odd);
  set_zero(window);
  EXPECT_TRUE(window.overlaps(field));
  EXPECT_FALSE(window.overlaps(field.on(Sites::even)) || window.overlaps(field.slice(2)) ||
               copy.overlaps(field));
  EXPECT_EQ(norm2(field.on(Sites::odd))[1], 0);
  EXPECT_EQ(norm2(field.on(Sites::even)), norm2(copy.on(Sites::even)));
  EXPECT_EQ(norm2(field)[2], norm2(copy)[2]);
  EXPECT_THAT([&] { (void)field.slice(2, 2); }, refuses_naming("2 columns from 2"));
}

TEST(Field, MismatchesNameBothFieldsAndTheCaller) {
  const Context context = test_context();
  Field field(Lattice(context, extents), {});
  const Field narrow(field.lattice(), {.precision = Precision::f32});
  const Field longer(Lattice(context, {4, 6, 8, 32}), {});
  const Field elsewhere(
      Lattice(test_context({.backend = Backend::cpu, .instruction_set = InstructionSet::baseline}),
              extents),
      {});
  const auto line = [](Caller here = Caller::current()) {
    return "field_test.cpp:" + std::to_string(here.line());
  };
  EXPECT_THAT([&] { axpby(1, narrow, 1, field); }, refuses_naming("f32", "f64", line()));
  EXPECT_THAT([&] { dot(longer, field); }, refuses_naming("4x6x8x32", "4x6x8x16", line()));
  EXPECT_THAT([&] { assign(field, elsewhere); },
              refuses_naming("baseline", context.device().description()));
  EXPECT_THAT([&] { field.upload(Values(5)); }, refuses_naming("5 values", line()));
}

TEST(Field, SaysSoOnceMovedFrom) {
  std::vector<Field> fields;
  fields.emplace_back(Lattice(test_context(), extents), FieldShape{});
  const Field taker = std::move(fields[0]);
  EXPECT_THAT([&] { (void)fields[0].copy(); }, refuses_naming("moved from"));
}

TEST(Field, RunningOutOfMemoryGivesTheBytes) {
  const Lattice lattice(test_context({.memory = {.limit = 1 << 20}}), extents);
  EXPECT_THAT([&] { Field(lattice, {.columns = 100}); },
              refuses_naming<OutOfMemory>("bytes", "free"));
}

TEST(Blas, MatchesPlainLoopsForEveryColumnOfALargeBatch) {
  constexpr int columns = 70;
  const Lattice lattice(test_context(), extents);
  std::mt19937 random(2);
  const Values a = integers(columns, random);
  const Values b = integers(columns, random);
  Field x(lattice, {.kind = FieldKind::colour_vector, .columns = columns});
  Field y = x.copy();
  random.seed(lattice.context().communicator().rank());
  const Values xs = integers(x.download().size(), random);
  Values ys = integers(xs.size(), random);
  x.upload(xs);
  y.upload(ys);

  Values products(columns);
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const std::size_t c = i / 3 % columns;
    ys[i] = a[c] * xs[i] + b[c] * ys[i];
    products[c] += conj(xs[i]) * ys[i];
  }
  lattice.context().communicator().sum(
      {reinterpret_cast<double*>(products.data()), 2 * products.size()});
  axpby(a, x, b, y);
  EXPECT_TRUE(y.download() == ys);
  EXPECT_EQ(dot(x, y), products);
}

TEST(Blas, LargestEntryFindsANanOnOneRank) {
  Field field(Lattice(test_context(), extents), {.columns = 2});
  Values values = field.download();
  if (field.context().communicator().rank() == 0) {
    values[3] = {1, -7};
    values.back() = NAN;
  }
  field.upload(values);
  EXPECT_EQ(largest_entry(field), (std::vector{7.0, HUGE_VAL}));
}

TEST(Noise, HasUnitVarianceAndIgnoresTheRankGrid) {
  const Field noise = gaussian_noise(Lattice(test_context(), extents), {.columns = 2}, 7);
  const Field whole = gaussian_noise(Lattice(alone(), extents), noise.shape(), 7);
  EXPECT_TRUE(noise.download() == box_of(whole, noise.lattice().geometry()));
  const double reals = 24.0 * volume(extents);
  EXPECT_NEAR(norm2(noise)[0] / reals, 1, 4 * std::sqrt(2 / reals));
  EXPECT_LT(std::abs(dot(noise.slice(0), noise.slice(1))[0]), 6 * std::sqrt(reals));
}

}  // namespace
}  // namespace quarkline
