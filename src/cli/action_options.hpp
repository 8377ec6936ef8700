#pragma once

#include "cli/option.hpp"
#include "cli/output.hpp"
#include "quarkline/dirac/action_choice.hpp"

// For the commands that build a Dirac operator.

namespace quarkline::cli {

/// --time-boundary and --boundary-angles.
std::vector<Option> boundary_options(BoundaryPhases& boundary);

/// --action, the parameters of every action, the boundaries and --link-format.
std::vector<Option> action_options(ActionChoice& choice);

/// Records a completed choice.
void add_action(Output& output, const ActionChoice& choice);

}  // namespace quarkline::cli
