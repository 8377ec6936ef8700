#pragma once

#include <memory>

#include "quarkline/dirac/stencil.hpp"

// The forms of M = A + c J, where J = H B. Those on one parity serve either.

namespace quarkline {

std::shared_ptr<LinearOperator::Map> full_form(const std::shared_ptr<Stencil>& stencil);
/// S = A - c^2 J A^-1 J, which for staggered types is multiplied by A.
std::shared_ptr<LinearOperator::Map> schur_form(const std::shared_ptr<Stencil>& stencil);
/// A^-1 S, or with a fifth dimension S A^-1.
std::shared_ptr<LinearOperator::Map> balanced_form(const std::shared_ptr<Stencil>& stencil);

}  // namespace quarkline
