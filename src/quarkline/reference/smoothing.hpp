#pragma once

#include "quarkline/reference/links.hpp"

// Single steps of the smearings that end in SU(3), and of the gradient flow.

namespace quarkline::reference {

/// (M - M^+)/2 - tr(M - M^+)/6
ColourMatrix traceless_antihermitian(const ColourMatrix& m);

/// `directions` is 3 for the spatial ones, or 4.
Links ape_step(const Links& u, double alpha, int directions);
Links hyp_step(const Links& u, double alpha1, double alpha2, double alpha3, int directions);
Links stout_step(const Links& u, double rho, double epsilon, int directions);

/// Luescher's scheme, for the action with the rectangle coefficient c1.
Links flow_step(const Links& u, double step, double c1, bool zeuthen);

}  // namespace quarkline::reference
