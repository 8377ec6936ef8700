#include "measure/host.hpp"
#include "quarkline/measure/bilinears.hpp"
#include "quarkline/measure/noise_source.hpp"
#include "quarkline/measure/sources.hpp"

namespace quarkline {
namespace {

class Sources : public testing::Test {
 public:
  /// The largest deviation from profile(x) times a unit vector in each column.
  template <class Profile>
  double distance(const Field& source, const Profile& profile) const {
    EXPECT_EQ(source.columns(), components(source.shape().kind));
    return relative_difference(source,
                               field_of(lattice, source.shape(), [&](int site, int column, int i) {
                                 return i == column ? profile(torus.coordinates(site)) : 0.0;
                               }));
  }

  reference::Torus torus{{4, 2, 8, 4}};
  Lattice lattice = lattice_on_ranks(torus.extents());
  std::array<Dirac, 2> operators{wilson(random_gauge(lattice, 1), {.mass = 0.5}),
                                 staggered(GaugeField(lattice), {.mass = 0.5})};
};

TEST_F(Sources, HoldWhatTheirNamesSay) {
  const Coordinates site{3, 0, 5, 2};
  const Momentum p{1, 1, -3};
  for (const Dirac& dirac : operators) {
    EXPECT_EQ(distance(point_source(dirac, site), [&](auto x) { return x == site; }), 0);
    EXPECT_EQ(distance(wall_source(dirac, 3), [&](auto x) { return x[3] == 3; }), 0);
    const auto on_corner = [](auto x) {
      return x[0] % 2 == 1 && x[1] % 2 == 0 && x[2] % 2 == 1 && x[3] == 2;
    };
    EXPECT_EQ(distance(corner_wall_source(dirac, site), on_corner), 0);
    const auto wave = [&](auto x) {
      return x[3] == 2 ? plane_wave(p, x, site, torus.extents()) : 0.0;
    };
    EXPECT_LT(distance(momentum_source(dirac, p, site), wave), 1e-14);
  }
}

TEST_F(Sources, NoiseIsTheSameOnEveryRankGridAndBackEnd) {
  const Context host = test_context({.backend = Backend::cpu, .communicator = Communicator()});
  const Dirac whole = wilson(GaugeField(Lattice(host, torus.extents())), {});
  const NoiseOptions options{.seed = 7, .hit = 2, .dilution = {.time = 2, .even_odd = true}};
  EXPECT_EQ(noise_source(operators[0], options, 3).download(),
            box_of(noise_source(whole, options, 3), lattice.geometry()));
}

TEST_F(Sources, NoiseIsUniformAndIndependent) {
  const Dirac& dirac = operators[0];
  const double count = 12 * torus.volume();
  const Field ones = field_of(lattice, dirac.shape(), [](int, int, int) { return 1.0; });
  const std::complex<double> i{0, 1};
  for (const Noise noise : all_noises) {
    const Field eta = noise_source(dirac, {.noise = noise});
    const Values roots = noise == Noise::z2 ? Values{1, -1} : Values{1, i, -1, -i};
    const Values values = eta.download();
    EXPECT_THAT(values, testing::Each(testing::AnyOfArray(roots)));
    EXPECT_THAT(values, testing::IsSupersetOf(roots));
    for (const Field& other :
         {ones.copy(), noise_source(dirac, {.noise = noise, .seed = 1}),
          noise_source(dirac, {.noise = noise, .hit = 1}), multiply_spin(gamma_t, eta)})
      EXPECT_LT(std::abs(dot(other, eta)[0]), 5 * std::sqrt(count));
  }
}

TEST_F(Sources, DilutedPiecesAddUpToTheNoise) {
  for (const Dirac& dirac : operators) {
    const NoiseOptions options{.dilution = {3, true, true, true}};
    Field rest = noise_source(dirac, {});
    for (int part = 0; part < options.dilution.parts(); ++part) {
      const Field piece = noise_source(dirac, options, part);
      const double slices = part < 2 ? 2 : 1;
      EXPECT_THAT(norm2(piece), testing::Each(slices * 32));
      for (int column = 0; column < piece.columns(); ++column)
        axpby(-1, piece.slice(column), 1, rest);
    }
    EXPECT_EQ(norm2(rest)[0], 0);
  }
  const Field wall = noise_source(operators[0], {.time_slice = 2, .dilution = {.spin = true}});
  EXPECT_EQ(wall.columns(), 4);
  EXPECT_EQ(bilinears(wall, wall).at({0, 0}), (Values{0, 0, 12 * 64, 0}));
}

TEST_F(Sources, NoiseAvoidsOpenBoundaries) {
  const Dirac open = wilson(GaugeField(lattice), {.boundary = open_in_time});
  EXPECT_THAT(pion(noise_source(open, {})), testing::ElementsAre(0, 12 * 64, 12 * 64, 0));
  EXPECT_THAT([&] { noise_source(open, {.time_slice = 3}); }, refuses_naming("from 1 to 2"));
}

// This dilution leaves no noise in the trace of an operator that reaches only its neighbours.
TEST_F(Sources, DilutedTracesOfTheWilsonOperatorAreExact) {
  const NoiseOptions options{.dilution = {.spin = true, .colour = true, .even_odd = true}};
  Values sum(std::size_t{16} * 4);
  for (int part = 0; part < 2; ++part) {
    const Field noise = noise_source(operators[0], options, part);
    const Values traces = stochastic_traces(noise, operators[0](noise)).values;
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += traces[i];
  }
  Values expected(sum.size());
  std::fill_n(expected.begin(), 4, 12 * 64 * 4.5);
  EXPECT_LT(deviation(sum, expected), 1e-14);
}

TEST_F(Sources, NameWhatIsWrong) {
  const Dirac& dirac = operators[0];
  EXPECT_THAT([&] { wall_source(dirac, 4); }, refuses_naming("time slice 4", "4x2x8x4"));
  EXPECT_THAT([&] { corner_wall_source(dirac, {0, -1, 0, 0}); }, refuses_naming("(0, -1, 0, 0)"));
  EXPECT_THAT([&] { noise_source(dirac, {}, 1); }, refuses_naming("parts 0 to 0"));
  EXPECT_THAT([&] { noise_source(dirac, {.dilution = {.time = 0}}); }, refuses_naming("diluted"));
}

}  // namespace
}  // namespace quarkline
