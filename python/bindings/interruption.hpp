#pragma once

#include "quarkline/quarkline.hpp"

namespace quarkline::python {

/// Passes progress on to `report`, if there is one, and runs Python's signal handlers. If either
/// raises on one rank, as on Ctrl-C, all ranks leave the task at the same point, so that their
/// context stays usable.
Progress interruptible(Communicator communicator, Progress report);

}  // namespace quarkline::python
