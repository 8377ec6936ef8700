#include <map>

#include "measure/host.hpp"
#include "quarkline/measure/baryons.hpp"
#include "quarkline/measure/bilinears.hpp"
#include "quarkline/measure/mesons.hpp"
#include "quarkline/reference/wilson.hpp"

// Contractions of random matrices, against the formulas of docs/measurements.md index by index.

namespace quarkline {
namespace {

using HostSpin = reference::SpinMatrix;
using HostQuark = reference::SpinColourMatrix;

HostSpin host_gamma(int number) {
  HostSpin product = HostSpin::identity();
  for (int mu = 0; mu < dimensions; ++mu)
    if ((number >> mu & 1) != 0) product = product * reference::gamma_matrix(mu);
  return product;
}
HostSpin host_bar(const HostSpin& g) { return host_gamma(8) * adjoint(g) * host_gamma(8); }
HostQuark on_quarks(const HostSpin& g) { return tensor(g, reference::ColourMatrix::identity()); }

std::complex<double> trace_of_product(const HostQuark& a, const HostQuark& b) {
  std::complex<double> sum = 0;
  for (int i = 0; i < 144; ++i) sum += a(i / 12, i % 12) * b(i % 12, i / 12);
  return sum;
}

struct Permutation {
  std::array<int, 3> of;
  double sign;
};
const std::vector<Permutation> permutations{{{0, 1, 2}, 1},  {{1, 2, 0}, 1},  {{2, 0, 1}, 1},
                                            {{2, 1, 0}, -1}, {{1, 0, 2}, -1}, {{0, 2, 1}, -1}};

/// The terms of eps (q^T G q) q_spin: the components of the three quarks, and a weight.
auto baryon_operator(const HostSpin& g, int spin) {
  std::vector<std::pair<std::array<int, 3>, std::complex<double>>> terms;
  for (int i = 0; i < 16; ++i) {
    if (g(i / 4, i % 4) == 0.0) continue;
    for (const auto& [c, sign] : permutations)
      terms.push_back(
          {{i / 4 * 3 + c[0], i % 4 * 3 + c[1], spin * 3 + c[2]}, sign * g(i / 4, i % 4)});
  }
  return terms;
}

/// Sums over the given ways to join the quarks of the sink to those of the source.
HostSpin wick_sum(const HostQuark& up, const HostQuark& down, const HostSpin& sink,
                  const HostSpin& source, const std::vector<Permutation>& ways) {
  HostSpin creator;
  for (int i = 0; i < 16; ++i) creator(i / 4, i % 4) = host_bar(source)(i % 4, i / 4);
  HostSpin sum;
  for (int i = 0; i < 16; ++i) {
    const auto source_terms = baryon_operator(creator, i % 4);
    for (const auto& [to, left] : baryon_operator(sink, i / 4))
      for (const auto& [from, right] : source_terms)
        for (const auto& [way, sign] : ways)
          sum(i / 4, i % 4) += sign * left * right * up(to[0], from[way[0]]) *
                               down(to[1], from[way[1]]) * up(to[2], from[way[2]]);
  }
  return sum;
}

Values entries(const HostSpin& matrix) {
  Values values;
  for (const auto& row : matrix.rows) values.insert(values.end(), row.begin(), row.end());
  return values;
}

class Contractions : public testing::Test {
 public:
  /// Random on every n-th site, and zero elsewhere, which keeps the host's sums short.
  std::map<int, HostQuark> random_quark(int stride) {
    std::map<int, HostQuark> quark;
    for (int site = stride / 2; site < torus.volume(); site += stride) {
      const reference::Vector numbers = random.fermion(reference::Torus({1, 1, 1, 1}), 144);
      for (int i = 0; i < 144; ++i) quark[site](i / 12, i % 12) = numbers[i];
    }
    return quark;
  }

  [[nodiscard]] Field upload(const std::map<int, HostQuark>& quark,
                             FieldKind kind = FieldKind::spinor) const {
    return field_of(lattice, {.kind = kind, .columns = components(kind)},
                    [&](int site, int column, int i) {
                      const auto found = quark.find(site);
                      return found == quark.end() ? 0.0 : found->second(i, column);
                    });
  }

  /// The array [channel][momentum][t] of channels(site).
  template <class Channels>
  Values projected(const std::map<int, HostQuark>& support, const Channels& channels) const {
    const std::size_t times = torus.extents()[3];
    const std::size_t momenta = projection.momenta.size();
    Values sums;
    for (const auto& [site, unused] : support) {
      const Coordinates x = torus.coordinates(site);
      const Values values = channels(site);
      sums.resize(values.size() * momenta * times);
      for (std::size_t p = 0; p < momenta; ++p) {
        const auto wave = plane_wave(projection.momenta[p], x, projection.origin, torus.extents());
        for (std::size_t c = 0; c < values.size(); ++c)
          sums[(c * momenta + p) * times + x[3]] += conj(wave) * values[c];
      }
    }
    return sums;
  }

  reference::Torus torus{{4, 6, 8, 4}};
  Lattice lattice = lattice_on_ranks(torus.extents());
  reference::RandomFields random{1};
  Projection projection{{{0, 0, 0}, {1, 0, 0}, {1, -1, 2}, {1, -1, -1}, {0, 2, 1}, {5, 0, 0}},
                        {1, 4, 2, 3}};
};

TEST(SpinMatrices, AreThoseOfTheReference) {
  for (int n = 0; const SpinMatrix& gamma : all_gammas())
    EXPECT_THAT(gamma.entries, testing::ElementsAreArray(entries(host_gamma(n++))));
  for (const SpinMatrix& g : {gamma_x, gamma_y, gamma_z, gamma_t})
    EXPECT_EQ(charge_conjugation * g, -transpose(g) * charge_conjugation);
  EXPECT_EQ(positive_parity - negative_parity, gamma_t);
  EXPECT_EQ(gamma_named("gtg5"), gamma_t * gamma5);
  for (const char* name : {"", "g", "gt5", "G5"})
    EXPECT_THAT([&] { gamma_named(name); }, refuses_naming("no gamma matrix"));
}

TEST_F(Contractions, AllMesonsOfTwoQuarks) {
  const auto a = random_quark(47);
  const auto b = random_quark(47);
  std::vector<HostQuark> gammas(16);
  for (int n = 0; n < 16; ++n) gammas[n] = on_quarks(host_gamma(n));
  const Values expected = projected(a, [&](int site) {
    const HostQuark backward = gammas[15] * adjoint(b.at(site)) * gammas[15];
    Values channels(256);
    for (int source = 0; source < 16; ++source) {
      const HostQuark loop = a.at(site) * on_quarks(host_bar(host_gamma(source))) * backward;
      for (int sink = 0; sink < 16; ++sink)
        channels[16 * sink + source] = -trace_of_product(gammas[sink], loop);
    }
    return channels;
  });
  const CorrelatorArray all = mesons(upload(a), upload(b), projection);
  EXPECT_THAT(all.shape, testing::ElementsAre(16, 16, 6, 4));
  EXPECT_LT(deviation(all.values, expected), 1e-14);
  EXPECT_EQ(mesons(upload(a), upload(b), projection).values, all.values);
  for (const int n : {3, 15}) {
    EXPECT_LT(deviation(meson(upload(a), upload(b), all_gammas()[n], {1, -1, 2}, projection.origin),
                        all.at({n, n, 2})),
              1e-14);
  }
}

TEST_F(Contractions, Bilinears) {
  const auto left = random_quark(47);
  const auto right = random_quark(47);
  const Values expected = projected(left, [&](int site) {
    const HostQuark outer = right.at(site) * adjoint(left.at(site));
    Values channels(16);
    for (int n = 0; n < 16; ++n) channels[n] = trace_of_product(on_quarks(host_gamma(n)), outer);
    return channels;
  });
  EXPECT_LT(deviation(bilinears(upload(left), upload(right), projection).values, expected), 1e-14);
}

TEST_F(Contractions, LocalStaggeredMesons) {
  const auto a = random_quark(5);
  const auto b = random_quark(5);
  const Values expected = projected(a, [&](int site) {
    std::complex<double> trace = 0;
    for (int i = 0; i < 9; ++i) trace += a.at(site)(i / 3, i % 3) * conj(b.at(site)(i / 3, i % 3));
    Coordinates r = torus.coordinates(site);
    for (int mu = 0; mu < dimensions; ++mu) r[mu] -= projection.origin[mu];
    const auto [x, y, z, t] = r;
    Values channels;
    for (const int power : {0, x, y + z, x + y + z, x + y + z + t})
      channels.push_back(power % 2 == 0 ? trace : -trace);
    return channels;
  });
  const CorrelatorArray found = staggered_mesons(
      upload(a, FieldKind::colour_vector), upload(b, FieldKind::colour_vector), projection,
      {gamma5, gamma_x, gamma_x * gamma_t, gamma_t * gamma5, spin_identity});
  EXPECT_LT(deviation(found.values, expected), 1e-14);
}

TEST_F(Contractions, NucleonAndOtherDiquarks) {
  const auto up = random_quark(153);
  const auto down = random_quark(153);
  const auto expected = [&](const HostSpin& sink, const HostSpin& source) {
    return projected(up, [&](int site) {
      return entries(
          wick_sum(up.at(site), down.at(site), sink, source, {permutations[0], permutations[3]}));
    });
  };
  const HostSpin c = host_gamma(10);
  EXPECT_LT(deviation(nucleon_matrix(upload(up), upload(down), projection).values,
                      expected(c * host_gamma(15), c * host_gamma(15))),
            1e-14);
  const CorrelatorArray mixed = baryon_matrix(upload(up), upload(down), charge_conjugation,
                                              charge_conjugation * gamma_z, projection);
  EXPECT_LT(deviation(mixed.values, expected(c, c * host_gamma(4))), 1e-14);

  SpinMatrix one_entry;
  one_entry(1, 2) = 1;
  EXPECT_EQ(spin_trace(one_entry, mixed).at({3}), mixed.at({2, 1, 3}));
}

TEST_F(Contractions, Omega) {
  const auto strange = random_quark(411);
  const Values expected = projected(strange, [&](int site) {
    HostSpin sum;
    for (int pair = 0; pair < 9; ++pair) {
      const HostSpin i = host_gamma(1 << pair / 3);
      const HostSpin j = host_gamma(1 << pair % 3);
      sum += ((i == j ? HostSpin::identity() : HostSpin{}) - 1.0 / 3 * i * j) *
             wick_sum(strange.at(site), strange.at(site), host_gamma(10) * j, host_gamma(10) * i,
                      permutations);
    }
    return entries(sum);
  });
  EXPECT_LT(deviation(omega_matrix(upload(strange), projection).values, expected), 1e-14);
}

TEST_F(Contractions, NameWhatIsWrong) {
  const Field quark(lattice, {.columns = 12});
  const Field staggered(lattice, {.kind = FieldKind::colour_vector, .columns = 3});
  EXPECT_THAT([&] { mesons(quark, quark.slice(0, 4)); }, refuses_naming("12 f64", "4 f64"));
  EXPECT_THAT([&] { mesons(quark.slice(0), quark.slice(1)); }, refuses_naming("source spins"));
  EXPECT_THAT([&] { mesons(quark, quark, {.momenta = {}}); }, refuses_naming("momenta"));
  EXPECT_THAT([&] { meson(quark, quark, gamma5, {}, {4, 0, 0, 0}); }, refuses_naming("outside"));
  EXPECT_THAT([&] { meson(staggered, staggered, positive_parity); }, refuses_naming("not a sum"));
  EXPECT_THAT([&] { nucleon(staggered, staggered); }, refuses_naming("colour-vector"));
  EXPECT_THAT([&] { bilinears(quark.to(Precision::f32), quark); }, refuses_naming("f32"));
  EXPECT_THAT([&] { return bilinears(quark, quark).at({16, 0}); }, refuses_naming("(16, 1, 4)"));
}

}  // namespace
}  // namespace quarkline
