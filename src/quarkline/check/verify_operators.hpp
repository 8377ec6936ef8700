#pragma once

#include <memory>
#include <string>
#include <vector>

#include "quarkline/check/verify.hpp"
#include "quarkline/reference/dirac.hpp"
#include "quarkline/reference/links.hpp"

namespace quarkline {

/// An action with the parameters that verify() gives it.
struct VerifiedOperator {
  std::string name;  ///< Such as "twisted" or "twisted-doublet".
  ActionChoice choice;
};

/// The action as it is most often used, and its variant.
std::vector<VerifiedOperator> operators_to_verify(Action action, const VerifyOptions& options);

std::unique_ptr<reference::Dirac> make_reference(const reference::Links& u,
                                                 const ActionChoice& choice);

}  // namespace quarkline
