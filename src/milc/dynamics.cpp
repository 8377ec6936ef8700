#include <fmt/core.h>

#include "milc/adapter.hpp"
#include "quarkline/force/gauge_action.hpp"
#include "quarkline/force/hisq_derivative.hpp"
#include "quarkline/force/momenta.hpp"

using namespace quarkline;
using namespace quarkline::milc;

namespace {

HostArray site_momenta(int precision, const QudaMILCSiteArg_t* sites) {
  return in_sites(precision, sites, &QudaMILCSiteArg_t::mom_offset);
}

/// The adapter's own momenta, if it has any.
Field current_momenta(Adapter& adapter, int precision, const QudaMILCSiteArg_t* sites) {
  if (adapter.momenta) return adapter.momenta->on(Sites::all);
  return adapter.host.read_momenta(site_momenta(precision, sites));
}

}  // namespace

void qudaMomLoad(int precision, const QudaMILCSiteArg_t* sites) {
  serve([&](Adapter& adapter) {
    adapter.momenta = adapter.host.read_momenta(site_momenta(precision, sites));
  });
}

double qudaMomAction(int precision, const QudaMILCSiteArg_t* sites) {
  double action = 0;
  serve([&](Adapter& adapter) {
    const double mean = 4.0 * dimensions * static_cast<double>(volume(adapter.lattice.extents()));
    action = kinetic_energy(current_momenta(adapter, precision, sites)) - mean;
  });
  return action;
}

void qudaUpdateUPhased(int precision, double time, const QudaMILCSiteArg_t* sites, int /*phased*/) {
  serve([&](Adapter& adapter) {
    // The signs can stay where they are.
    GaugeField links = adapter.read_site_links(precision, sites, 0);
    move_links(links, current_momenta(adapter, precision, sites), time);
    adapter.write_site_links(precision, sites, 0, links);
  });
}

void qudaUpdateUPhasedPipeline(int precision, double time, const QudaMILCSiteArg_t* sites,
                               int phased, int /*pipeline*/) {
  qudaUpdateUPhased(precision, time, sites, phased);
}

void qudaGaugeForcePhased(int precision, int count, const double* weights, double scale,
                          const QudaMILCSiteArg_t* sites, int phased) {
  serve([&](Adapter& adapter) {
    if (count < 1 || count > 3)
      throw InputError(fmt::format("a gauge action has 1 to 3 kinds of loops, not {}", count));
    const GaugeAction action{
        3 * scale, LoopWeights{weights[0], count > 1 ? weights[1] : 0, count > 2 ? weights[2] : 0}};
    Field momenta = current_momenta(adapter, precision, sites);
    axpby(1, gauge_force(adapter.read_site_links(precision, sites, phased), action), 1, momenta);
    if (!adapter.momenta) adapter.host.write_momenta(site_momenta(precision, sites), momenta);
  });
}

void qudaHisqParamsInit(QudaHisqParams_t parameters) {
  serve([&](Adapter& adapter) { adapter.force_filter = parameters.force_filter; });
}

void qudaHisqForce(int precision, int count, int naik_count, double time, double* const* weights,
                   void* const* vectors, const double second_level[6], const double first_level[6],
                   const void* projected, const void* fat, const void* links, void* kick) {
  serve([&](Adapter& adapter) {
    if (naik_count < 0 || naik_count > count)
      throw InputError(
          fmt::format("{} of {} vectors cannot have a Naik epsilon", naik_count, count));
    HisqDerivative derivative(adapter.border, adapter.lattice);
    for (int i = 0; i < count; ++i) {
      HopWeights term{.fat = time * weights[i][0], .three_hops = time * weights[i][1]};
      if (i >= count - naik_count) {
        term.one_hop = time * weights[i + naik_count][0];
        term.three_hops += time * weights[i + naik_count][1];
      }
      adapter.host.read_vector(derivative.add(term), {precision, vectors[i]});
    }
    const auto read = [&](const void* array) {
      return adapter.border.extend(adapter.host.read_links({precision, array}));
    };
    Field force = derivative.force({read(links), fattening_from(first_level), read(fat),
                                    read(projected), fattening_from(second_level)},
                                   adapter.force_filter);
    if (adapter.momenta) {
      axpby(1, force, 1, *adapter.momenta);
      set_zero(force);
    }
    adapter.host.write_momenta({precision, kick}, force);
  });
}
