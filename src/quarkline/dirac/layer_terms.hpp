#pragma once

#include "quarkline/dirac/actions.hpp"
#include "quarkline/dirac/dirac_data.hpp"

// The matrices between layers of each action that has several.

namespace quarkline {

/// A = diagonal + i mu gamma5 tau3 - epsilon tau1. A clover term takes the place of the diagonal.
LayerTerms doublet_terms(const Context& context, double diagonal, double mu, double epsilon,
                         bool has_clover);

/// Throws InputError for a bad Ls, b or c.
void check_slices(int ls, const SliceCoefficients& b, const SliceCoefficients& c);
void add_fifth_dimension(DiracData& action, const Context& context,
                         const DomainWallOptions& options);

/// Puts the positive chirality of one layer and the negative chirality of another side by side.
LayerMatrix chiral_halves(int layers, int positive_from, int negative_from);

}  // namespace quarkline
