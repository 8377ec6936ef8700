// Usage: killed_writer file|ensemble PATH N
// Writes, and is killed at its Nth report of progress: those come between sweeps and within files.

#include <csignal>
#include <string>

#include "io/small_ensemble.hpp"
#include "support/test_context.hpp"

int main(int argc, char** argv) {
  using namespace quarkline;
  if (argc != 4) return 2;
  int reports_left = std::stoi(argv[3]);
  const Context context =
      test_context({.communicator = Communicator(), .progress = [&](std::string_view, double) {
                      if (--reports_left == 0) std::raise(SIGKILL);
                    }});
  if (std::string(argv[1]) == "file") {
    // Large enough to pass in two pieces.
    write_gauge(GaugeField(Lattice(context, {16, 16, 8, 8})), argv[2], {.overwrite = true});
  } else {
    generate_ensemble(Lattice(context, testing::ensemble_extents), argv[2],
                      testing::small_ensemble());
  }
  return 0;
}
