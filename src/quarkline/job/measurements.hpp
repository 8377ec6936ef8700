#pragma once

#include "quarkline/job/workbench.hpp"

namespace quarkline::job {

/// The arrays of all measurements of a plan on one configuration. Throws Unconverged.
NpzWriter measure_all(const Plan& plan, Workbench& bench);

}  // namespace quarkline::job
