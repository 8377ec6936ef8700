#pragma once

#include "quarkline/reference/links.hpp"

namespace quarkline::reference {

/// The one-hop and three-hop links of a staggered action, without staggered signs.
struct StaggeredLinks {
  Links one_hop;
  Links three_hop;
};

StaggeredLinks naive_links(const Links& u);
StaggeredLinks asqtad_links(const Links& u, double u0);
StaggeredLinks hisq_links(const Links& u, double naik_epsilon);

/// V (V^+ V)^(-1/2) for an invertible V. Zero, as on an open boundary, stays zero.
ColourMatrix projected_to_u3(const ColourMatrix& v);

}  // namespace quarkline::reference
