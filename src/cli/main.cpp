#include <csignal>

#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace quarkline::cli {
namespace {

enum ExitStatus : std::uint8_t { success, failed_check, error };

ExitStatus run(int argc, const char* const* argv, const Communicator& world, Terminal& terminal) {
  const std::array commands{info_command(),     inspect_command(),    convert_command(),
                            generate_command(), propagator_command(), eigen_command(),
                            flow_command(),     run_command(),        hmc_command(),
                            verify_command(),   bench_command()};
  Request request;
  world.together([&] {
    request = read_command_line(argc, argv, commands);
    terminal.print(request.help);
  });
  if (request.command == nullptr) return success;

  ContextOptions& options = request.settings.context;
  options.communicator = world;
  options.progress = [&](std::string_view task, double done) { terminal.progress(task, done); };
  options.log = [&](std::string_view message) { terminal.log(message); };
  const Output output = request.command->run(Context(options), request.settings.read);

  world.together(
      [&] { terminal.print(request.settings.json ? to_text(output.json) + '\n' : output.text); });
  if (output.failure.empty()) return success;
  terminal.log(output.failure);
  return failed_check;
}

ExitStatus run_on_all_ranks(int argc, const char* const* argv) {
  const Communicator world = Communicator::world();
  Terminal terminal(world.rank() == 0);
  try {
    return run(argc, argv, world, terminal);
  } catch (const std::exception& cause) {
    const bool no_memory = dynamic_cast<const std::bad_alloc*>(&cause) != nullptr;
    const char* const message = no_memory ? "out of host memory" : cause.what();
    // Rank 0 hears of the error and speaks for all, unless it is too busy or gone.
    world.fail(message);
    terminal.log(std::string("error: ") + message);
    if (!Communicator::job_leaves_together() && world.rank() != 0)
      Terminal(true).log(fmt::format("error on rank {}: {}", world.rank(), message));
    return error;
  }
}

}  // namespace
}  // namespace quarkline::cli

int main(int argc, char** argv) {
  // A closed pipe and a file size limit are then failed writes, which get a message.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return quarkline::cli::run_on_all_ranks(argc, argv);
  } catch (const std::exception& cause) {
    quarkline::cli::Terminal(true).log(std::string("error: ") + cause.what());
    return quarkline::cli::error;
  }
}
