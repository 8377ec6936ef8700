#pragma once

#include <quda_milc_interface.h>

#include <functional>
#include <optional>
#include <source_location>

#include "milc/host_arrays.hpp"
#include "milc/quark_links.hpp"
#include "quarkline/force/hisq_force.hpp"
#include "quarkline/gauge/fattening.hpp"

namespace quarkline::milc {

/// All that MILC expects to be remembered between its calls.
struct Adapter {
  explicit Adapter(const Lattice& on) : lattice(on), border(on), host(on) {}

  /// The links in MILC's sites, without signs.
  [[nodiscard]] GaugeField read_site_links(int precision, const QudaMILCSiteArg_t* sites,
                                           int phased);
  void write_site_links(int precision, const QudaMILCSiteArg_t* sites, int phased,
                        const GaugeField& links);
  /// Prints a line from rank 0.
  void warn(std::string_view message) const;

  Lattice lattice;
  Border border;
  HostArrays host;
  QuarkLinks quark_links;
  std::optional<Field> momenta;
  double force_filter = HisqForceOptions{}.filter;
};

/// The links or the momenta within MILC's sites.
HostArray in_sites(int precision, const QudaMILCSiteArg_t* sites,
                   std::size_t QudaMILCSiteArg_t::* offset);

/// From MILC's order of the weights.
inline Fattening fattening_from(const double* weights) {
  return {weights[0], weights[2], weights[3], weights[4], weights[5], weights[1]};
}

/// Runs the body of a call from MILC. An error is printed, and ends the program.
void serve(const std::function<void(Adapter&)>& body,
           std::source_location call = std::source_location::current()) noexcept;

}  // namespace quarkline::milc
