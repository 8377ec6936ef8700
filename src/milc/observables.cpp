#include "quarkline/gauge/observables.hpp"

#include "milc/adapter.hpp"

using namespace quarkline;
using namespace quarkline::milc;

namespace {

void put_complex(double* parts, std::complex<double> value) {
  parts[0] = value.real();
  parts[1] = value.imag();
}

Path path_from(std::span<const int> steps) {
  Path path;
  for (const int step : steps)
    path.push_back(step < dimensions ? Step{step, 1} : Step{7 - step, -1});
  return path;
}

}  // namespace

void qudaGaugeMeasurementsPhased(int precision, double plaquettes[3], double loop[2], int direction,
                                 double* traces, int* const* paths, const int* lengths,
                                 const double* weights, int count, int /*longest*/, double factor,
                                 const QudaMILCSiteArg_t* sites, int phased) {
  serve([&](Adapter& adapter) {
    const GaugeField links = adapter.read_site_links(precision, sites, phased);
    if (plaquettes != nullptr) {
      const Plaquette means = plaquette(links);
      std::ranges::copy(std::array{means.mean(), means.spatial, means.temporal}, plaquettes);
    }
    if (loop != nullptr) put_complex(loop, 3.0 * polyakov_loop(links, direction));
    const double scale = 3 * factor * static_cast<double>(volume(adapter.lattice.extents()));
    for (int k = 0; k < count; ++k) {
      const Path path = path_from({paths[k], paths[k] + lengths[k]});
      put_complex(traces + 2 * k, scale * weights[k] * wilson_loop(links, path));
    }
  });
}

void qudaPlaquettePhased(int precision, double plaquettes[3], const QudaMILCSiteArg_t* sites,
                         int phased) {
  qudaGaugeMeasurementsPhased(precision, plaquettes, nullptr, 0, nullptr, nullptr, nullptr, nullptr,
                              0, 0, 0, sites, phased);
}

void qudaPolyakovLoopPhased(int precision, double loop[2], int direction,
                            const QudaMILCSiteArg_t* sites, int phased) {
  qudaGaugeMeasurementsPhased(precision, nullptr, loop, direction, nullptr, nullptr, nullptr,
                              nullptr, 0, 0, 0, sites, phased);
}

void qudaGaugeLoopTracePhased(int precision, double* traces, int* const* paths, const int* lengths,
                              const double* weights, int count, int longest, double factor,
                              const QudaMILCSiteArg_t* sites, int phased) {
  qudaGaugeMeasurementsPhased(precision, nullptr, nullptr, 0, traces, paths, lengths, weights,
                              count, longest, factor, sites, phased);
}
