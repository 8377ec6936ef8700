#pragma once

#include <functional>
#include <string_view>

namespace quarkline {

/// Told now and then how far a long task has come, from 0 to 1. It may throw to stop the task.
using Progress = std::function<void(std::string_view task, double fraction)>;

/// Told what the library noticed or decided by itself, such as a change of solver.
using Log = std::function<void(std::string_view message)>;

}  // namespace quarkline
