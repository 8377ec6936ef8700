#include "bindings/interruption.hpp"

#include <nanobind/nanobind.h>

namespace quarkline::python {
namespace {

using Clock = std::chrono::steady_clock;

/// Another Python thread can keep the GIL for 5 ms, which is many iterations on a GPU.
constexpr std::chrono::milliseconds between_signal_checks{100};

constexpr double callback_failed = 1;
constexpr double interrupted = 2;

void run_signal_handlers() {
  const nanobind::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
}

[[noreturn]] void throw_keyboard_interrupt() {
  const nanobind::gil_scoped_acquire gil;
  PyErr_SetNone(PyExc_KeyboardInterrupt);
  throw nanobind::python_error();
}

}  // namespace

Progress interruptible(Communicator communicator, Progress report) {
  return [communicator = std::move(communicator), report = std::move(report),
          next_check = Clock::now()](std::string_view task, double fraction) mutable {
    std::exception_ptr raised;
    std::array trouble{0.0};
    try {
      if (report) report(task, fraction);
      if (Clock::now() >= next_check) {
        run_signal_handlers();
        next_check = Clock::now() + between_signal_checks;
      }
    } catch (const nanobind::python_error& error) {
      const nanobind::gil_scoped_acquire gil;
      trouble[0] = error.matches(PyExc_KeyboardInterrupt) ? interrupted : callback_failed;
      raised = std::current_exception();
    }
    communicator.maximum(trouble);
    if (raised) std::rethrow_exception(raised);
    if (trouble[0] == interrupted) throw_keyboard_interrupt();
    if (trouble[0] == callback_failed)
      throw Error("a progress callback or signal handler raised an exception on another rank");
  };
}

}  // namespace quarkline::python
