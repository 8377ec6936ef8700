#include "quarkline/job/measurements.hpp"

#include "quarkline/measure/baryons.hpp"
#include "quarkline/measure/bilinears.hpp"
#include "quarkline/measure/mesons.hpp"

namespace quarkline::job {
namespace {

using Arrays = std::map<std::string, CorrelatorArray>;

/// Gives equal arrays a new first index.
CorrelatorArray stacked(const std::vector<CorrelatorArray>& parts) {
  CorrelatorArray whole;
  whole.shape = parts.front().shape;
  whole.shape.insert(whole.shape.begin(), static_cast<int>(parts.size()));
  for (const CorrelatorArray& part : parts)
    whole.values.insert(whole.values.end(), part.values.begin(), part.values.end());
  return whole;
}

/// One measurement, on one piece of its noise if it has any.
class Measurer {
 public:
  Measurer(const MeasurementPlan& m, const Plan& plan, Workbench& bench)
      : m_(m),
        bench_(bench),
        action_(plan.quarks.at(m.quarks[0])),
        start_(m.projection.origin[time_direction]) {}

  [[nodiscard]] Arrays run() const {
    switch (m_.observable) {
      case Observable::mesons:
        return {{m_.name, from_source_time(two_point_mesons(), start_, 1)}};
      case Observable::nucleon:
        return by_parity(nucleon_matrix(at_sink(0), at_sink(1), m_.projection));
      case Observable::omega:
        return by_parity(omega_matrix(at_sink(0), m_.projection));
      case Observable::meson_three_point:
        return {{m_.name, insert_currents(meson_sequential_source(at_sink(1), m_.sink_gamma,
                                                                  m_.source_gamma, m_.sink),
                                          m_.final_quark, 0)}};
      case Observable::nucleon_three_point:
        return {
            {m_.name, stacked({nucleon_currents(Flavour::up), nucleon_currents(Flavour::down)})}};
      case Observable::traces:
        break;
    }
    const Field noise = bench_.source(m_.quarks[0], m_.sources[0]);
    return {{m_.name, stochastic_traces(noise, at_sink(0), m_.projection, m_.gammas)}};
  }

 private:
  [[nodiscard]] const Field& at_sink(int line) const {
    return bench_.propagator(m_.quarks[line], m_.sources[line], m_.sink_smearing);
  }

  /// What a baryon takes from the time boundary. None crosses an open one.
  [[nodiscard]] std::complex<double> baryon_phase() const {
    return is_open(action_.boundary) ? 1 : action_.boundary[time_direction];
  }

  [[nodiscard]] CorrelatorArray two_point_mesons() const {
    const Field& a = at_sink(0);
    const Field& b = at_sink(1);
    if (is_staggered(action_.action)) return staggered_mesons(a, b, m_.projection, m_.gammas);
    return mesons(a, b, m_.projection, m_.gammas, m_.gammas);
  }

  [[nodiscard]] Arrays by_parity(const CorrelatorArray& by_lattice_time) const {
    const CorrelatorArray matrix = from_source_time(by_lattice_time, start_, baryon_phase());
    return {{m_.name,
             stacked({spin_trace(positive_parity, matrix), spin_trace(negative_parity, matrix)})},
            {m_.name + ".spin", matrix}};
  }

  [[nodiscard]] CorrelatorArray nucleon_currents(Flavour flavour) const {
    const int line = flavour == Flavour::up ? 0 : 1;
    const std::complex<double> sign = m_.sink.time < start_ ? baryon_phase() : 1;
    return insert_currents(
        nucleon_sequential_source(at_sink(0), at_sink(1), flavour, sign * m_.sink_gamma, m_.sink),
        m_.quarks[line], line);
  }

  [[nodiscard]] CorrelatorArray insert_currents(Field source, const std::string& final_quark,
                                                int line) const {
    const Field sequential =
        bench_.solved(final_quark, bench_.smeared(m_.sink_smearing, std::move(source)),
                      "the sink of measurements." + m_.name, Line::backward);
    const Field& quark = bench_.propagator(m_.quarks[line], m_.sources[line]);
    return from_source_time(three_point(sequential, quark, m_.projection, m_.gammas), start_, 1);
  }

  const MeasurementPlan& m_;
  Workbench& bench_;
  const ActionChoice& action_;
  int start_;
};

void accumulate(Arrays& sums, const Arrays& terms) {
  for (const auto& [name, term] : terms) {
    CorrelatorArray& sum = sums.try_emplace(name, term.shape).first->second;
    for (std::size_t i = 0; i < sum.values.size(); ++i) sum.values[i] += term.values[i];
  }
}

/// The measurements whose first quark has this source share its solves.
void measure_from(const std::string& name, const Plan& plan, Workbench& bench, NpzWriter& results) {
  const SourcePlan& source = plan.sources.at(name);
  std::map<std::string, std::vector<CorrelatorArray>> by_hit;
  for (int hit = 0; hit < source.hits; ++hit) {
    Arrays sums;
    for (int part = 0; part < (source.noise ? source.noise->dilution.parts() : 1); ++part) {
      bench.use_noise(hit, part);
      for (const MeasurementPlan& m : plan.measurements)
        if (m.sources[0] == name) accumulate(sums, Measurer(m, plan, bench).run());
    }
    for (auto& [key, sum] : sums) by_hit[key].push_back(std::move(sum));
  }
  for (const auto& [key, hits] : by_hit) results.add(key, source.noise ? stacked(hits) : hits[0]);
}

}  // namespace

NpzWriter measure_all(const Plan& plan, Workbench& bench) {
  NpzWriter results;
  const Names sources = names_in(plan.sources);
  for (const std::string& current : sources) {
    measure_from(current, plan, bench, results);
    for (const std::string& source : sources) {
      const bool needed_later = std::ranges::any_of(plan.measurements, [&](const auto& m) {
        return m.sources[0] > current && (m.sources[0] == source || m.sources.back() == source);
      });
      if (!needed_later) bench.forget(source);
    }
  }
  for (const MeasurementPlan& m : plan.measurements)
    results.add(m.name + ".momenta", m.projection.momenta);
  return results;
}

}  // namespace quarkline::job
