#pragma once

#include "quarkline/lattice/field.hpp"
#include "quarkline/measure/site_values.hpp"
#include "quarkline/measure/term_table.hpp"

namespace quarkline {

/// Runs ContractPair. The result is indexed [list of terms, left spin, right spin][momentum][t].
CorrelatorArray contract_pair(const Field& left, const Field& right, TermTable terms,
                              const Projection& projection);

/// g_5 G for each G: what stands between two propagators once one of them is turned around.
std::vector<SpinMatrix> after_gamma5(std::vector<SpinMatrix> gammas);

}  // namespace quarkline
