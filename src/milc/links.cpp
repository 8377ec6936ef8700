#include <fmt/core.h>

#include "milc/adapter.hpp"
#include "quarkline/gauge/unitarity.hpp"

using namespace quarkline;
using namespace quarkline::milc;

void qudaLoadKSLink(int precision, QudaFatLinkArgs_t /*args*/, const double weights[6],
                    const void* links, void* fat, void* three_hops) {
  serve([&](Adapter& adapter) {
    adapter.quark_links = {};
    Border& border = adapter.border;
    const ImprovedLinks improved =
        improve(border, border.extend(adapter.host.read_links({precision, links})),
                fattening_from(weights));
    adapter.host.write_links({precision, fat}, improved.fat);
    if (three_hops != nullptr) adapter.host.write_links({precision, three_hops}, improved.naik);
  });
}

void qudaLoadUnitarizedLink(int precision, QudaFatLinkArgs_t /*args*/, const double weights[6],
                            const void* links, void* fat, void* projected) {
  serve([&](Adapter& adapter) {
    adapter.quark_links = {};
    Border& border = adapter.border;
    const Field thin = border.extend(adapter.host.read_links({precision, links}));
    GaugeField v(border.crop(fatten(border, thin, fattening_from(weights))));
    if (fat != nullptr) adapter.host.write_links({precision, fat}, v);
    project_to_u3(v);
    adapter.host.write_links({precision, projected}, v);
  });
}

void qudaUnitarizeSU3Phased(int precision, double tolerance, const QudaMILCSiteArg_t* sites,
                            int phased) {
  serve([&](Adapter& adapter) {
    adapter.quark_links = {};
    GaugeField links = adapter.read_site_links(precision, sites, phased);
    if (const double distance = distance_from_su3(links); distance > tolerance) {
      throw InputError(fmt::format("a link is {:.2g} from SU(3), but the tolerance is {:.2g}",
                                   distance, tolerance));
    }
    reunitarise(links);
    adapter.write_site_links(precision, sites, phased, links);
  });
}
