#include "quarkline/job/plan.hpp"

namespace quarkline::job {
namespace {

constexpr std::size_t most_momenta = 2000;
constexpr int largest_squared_momentum = 50;

/// Checks one measurement, and that the quarks, sources and smearings which it names suit it.
class MeasurementReader {
 public:
  MeasurementReader(const Section& section, const Plan& plan) : section_(section), plan_(plan) {}

  MeasurementPlan read(const std::string& name, const Coordinates& extents) {
    m_.name = name;
    read_kind();
    read_quarks();
    read_sources();
    read_momenta();
    if (section_.has("sink_smearing"))
      m_.sink_smearing = section_.one_of("sink_smearing", names_in(plan_.smearings));
    if (!is(Observable::nucleon) && !is(Observable::omega)) read_gammas();
    if (is(Observable::meson_three_point) || is(Observable::nucleon_three_point))
      read_sink(extents[time_direction]);
    check_noise();
    check_open_boundaries(extents[time_direction]);
    return m_;
  }

 private:
  [[nodiscard]] bool is(Observable observable) const { return m_.observable == observable; }
  [[nodiscard]] bool is_baryon() const {
    return is(Observable::nucleon) || is(Observable::omega) || is(Observable::nucleon_three_point);
  }
  [[nodiscard]] const ActionChoice& first_quark() const { return plan_.quarks.at(m_.quarks[0]); }
  [[nodiscard]] const SourcePlan& first_source() const { return plan_.sources.at(m_.sources[0]); }
  [[nodiscard]] bool staggered() const { return is_staggered(first_quark().action); }

  void read_kind() {
    const std::map<std::string, Observable> observables{
        {"mesons", Observable::mesons},
        {"nucleon", Observable::nucleon},
        {"omega", Observable::omega},
        {"meson-three-point", Observable::meson_three_point},
        {"nucleon-three-point", Observable::nucleon_three_point},
        {"traces", Observable::traces}};
    m_.observable = observables.at(
        section_.kind({"quarks", "source", "momenta", "max_momentum_squared"},
                      {{"mesons", {"sink_smearing", "gammas"}},
                       {"nucleon", {"sink_smearing"}},
                       {"omega", {"sink_smearing"}},
                       {"meson-three-point",
                        {"sink_smearing", "gammas", "separation", "sink_momentum", "source_gamma",
                         "sink_gamma", "final_quark"}},
                       {"nucleon-three-point",
                        {"sink_smearing", "gammas", "separation", "sink_momentum", "polarisation"}},
                       {"traces", {"gammas"}}}));
  }

  /// A name for each quark line, or one for all.
  [[nodiscard]] Names names_for_lines(const std::string& key, const Names& defined) const {
    const std::size_t lines = is(Observable::omega) || is(Observable::traces) ? 1 : 2;
    auto names = section_.get<Names>(key);
    if (names.size() > lines)
      section_.fail(key, lines == 1 ? "takes one name here" : "takes one name or two");
    for (const std::string& name : names) section_.require_among(key, name, defined);
    names.resize(lines, std::string(names[0]));
    section_.record(key, names);
    return names;
  }

  void require_like_first(const std::string& key, const std::string& quark) const {
    const ActionChoice& other = plan_.quarks.at(quark);
    if (is_staggered(other.action) != staggered())
      section_.fail(key, "cannot join a staggered quark with one that has spin");
    if (other.boundary != first_quark().boundary)
      section_.fail(key, "cannot join quarks that differ in their time_boundary");
  }

  void read_quarks() {
    m_.quarks = names_for_lines("quarks", names_in(plan_.quarks));
    require_like_first("quarks", m_.quarks.back());
    if (staggered() && is_baryon()) section_.fail("quarks", "cannot be staggered in a baryon");
  }

  void read_sources() {
    m_.sources = names_for_lines("source", names_in(plan_.sources));
    const SourcePlan& other = plan_.sources.at(m_.sources.back());
    m_.projection.origin = first_source().origin;
    if (m_.sources[0] != m_.sources.back() && (first_source().noise || other.noise))
      section_.fail("source", "must be the same for both quarks if it is noise");
    if (other.origin[time_direction] != first_source().origin[time_direction])
      section_.fail("source", "names sources on two different time slices");
  }

  void check_noise() const {
    const std::optional<NoiseOptions>& noise = first_source().noise;
    if (is(Observable::traces)) {
      if (!noise) section_.fail("source", "must be noise for traces");
      return;
    }
    if (!noise) return;
    if (is_baryon()) section_.fail("source", "cannot be noise for a baryon");
    if (!noise->time_slice) section_.fail("source", "is noise, and needs a time for a meson");
    if (!staggered() && !noise->dilution.spin)
      section_.fail("source", "is noise, and needs dilution = { spin = true } for a meson");
  }

  void check_open_boundaries(int times) const {
    if (!is_open(first_quark().boundary)) return;
    const auto& noise = first_source().noise;
    const int start = first_source().origin[time_direction];
    if ((!noise || noise->time_slice) && (start == 0 || start == times - 1))
      section_.fail("source", "lies on an open boundary, where quarks vanish");
    if (section_.has("separation") && (m_.sink.time <= start || m_.sink.time == times - 1))
      section_.fail("separation", "reaches an open boundary");
  }

  void read_momenta() {
    const std::string bound = "max_momentum_squared";
    if (section_.has("momenta") && section_.has(bound))
      section_.fail(bound, "and momenta cannot both be given");
    const int squared = section_.unrecorded().within(bound, 0, largest_squared_momentum, 0);
    m_.projection.momenta = section_.get<std::vector<Momentum>>("momenta", momenta_up_to(squared));
    if (m_.projection.momenta.size() > most_momenta)
      section_.fail("momenta", fmt::format("has more than {} entries", most_momenta));
  }

  [[nodiscard]] SpinMatrix gamma_at(const std::string& key, const std::string& name) const {
    return section_.checked(key, [&] { return gamma_named(name); });
  }

  void read_gammas() {
    const Names all{"1",  "gx",   "gy",   "gxgy",   "gz",   "gxgz",   "gygz",   "gxgygz",
                    "gt", "gxgt", "gygt", "gxgygt", "gzgt", "gxgzgt", "gygzgt", "g5"};
    const auto names = section_.get<Names>("gammas", all);
    if (names.size() > all.size()) section_.fail("gammas", "has more than 16 entries");
    for (const std::string& name : names) m_.gammas.push_back(gamma_at("gammas", name));
  }

  void read_sink(int times) {
    const Coordinates& origin = first_source().origin;
    const int separation = section_.within("separation", 1, times - 1);
    m_.sink = {(origin[time_direction] + separation) % times,
               section_.get<Momentum>("sink_momentum", Momentum{}), origin};
    if (is_baryon()) {
      const std::complex<double> i{0, 1};
      const std::map<std::string, SpinMatrix> spins{{"none", spin_identity},
                                                    {"x", -i * gamma_y * gamma_z},
                                                    {"y", -i * gamma_z * gamma_x},
                                                    {"z", -i * gamma_x * gamma_y}};
      m_.sink_gamma =
          positive_parity * spins.at(section_.one_of("polarisation", names_in(spins), "none"));
      return;
    }
    const auto at_source = section_.get<std::string>("source_gamma", "g5");
    m_.source_gamma = gamma_at("source_gamma", at_source);
    m_.sink_gamma = gamma_at("sink_gamma", section_.get<std::string>("sink_gamma", at_source));
    if (staggered() && m_.sink_gamma != m_.source_gamma)
      section_.fail("sink_gamma", "must be the source_gamma for staggered quarks");
    m_.final_quark = section_.one_of("final_quark", names_in(plan_.quarks), m_.quarks[0]);
    require_like_first("final_quark", m_.final_quark);
  }

  const Section& section_;
  const Plan& plan_;
  MeasurementPlan m_;
};

}  // namespace

MeasurementPlan read_measurement(const std::string& name, const Section& section, const Plan& plan,
                                 const Coordinates& extents) {
  return MeasurementReader(section, plan).read(name, extents);
}

}  // namespace quarkline::job
