// Rank 1 fails in the way that the argument names. The job must end, and not with success.

#include <unistd.h>

#include <csignal>
#include <print>
#include <string_view>

#include "quarkline/comm/communicator.hpp"
#include "quarkline/core/error.hpp"

int main(int argc, char** argv) {
  const std::string_view how = argc > 1 ? argv[1] : "";
  const auto world = quarkline::Communicator::world();
  if (world.rank() == 1) {
    if (how == "is_killed") std::raise(SIGKILL);
    if (how.starts_with("tells")) world.fail("planted error");
    return 2;
  }
  if (how == "tells_busy_peers") pause();
  try {
    world.barrier();
  } catch (const quarkline::CommError& error) {
    std::println(stderr, "rank {} heard: {}", world.rank(), error.what());
    return 2;
  }
  return 0;
}
