#include "bindings/define.hpp"

namespace quarkline::python {

void bind_measurements(nb::module_& module) {
  define(module, "point_source", &point_source, "dirac"_a, "site"_a = Coordinates{},
         "A unit vector at one global site for each colour, or each spin and colour.");
  define(module, "pion", &pion, "propagator"_a,
         "C(t): the squared moduli of a propagator, summed over each time slice and all columns.");
}

}  // namespace quarkline::python
