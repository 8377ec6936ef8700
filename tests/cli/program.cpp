#include "cli/program.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace quarkline::cli {

Program::Program() {
  std::string pattern = std::filesystem::temp_directory_path() / "quarkline-cli-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  folder = pattern;
}

Program::~Program() { std::filesystem::remove_all(folder); }

Outcome Program::shell(const std::string& command) const {
  const std::string script = fmt::format(
      R"(quarkline() {{ '{0}' "$@"; }}
         on_ranks() {{ count=$1; shift; {1} "$count" '{0}' "$@"; }}
         cd '{2}' && {{ {3}; }} </dev/null >.out 2>.err)",
      QUARKLINE_PROGRAM, QUARKLINE_MPIEXEC, folder.string(), command);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".out"),
          read(".err")};
}

Outcome Program::run_through_kills(const std::string& arguments) const {
  Outcome outcome{128 + SIGKILL};
  for (double seconds = 0.002; outcome.status == 128 + SIGKILL && seconds < 100; seconds *= 1.25) {
    // Only in the foreground does timeout wait for its victim, which holds its locks and files
    // until a slow fsync has returned.
    outcome = shell(fmt::format("timeout --foreground --preserve-status -s KILL {} '{}' {}",
                                seconds, QUARKLINE_PROGRAM, arguments));
  }
  return outcome;
}

void Program::generate_field() const {
  const Outcome outcome = run("generate field --dims 4,4,4,4 --beta 6 --sweeps 5");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
}

std::string Program::read(const std::string& file) const {
  std::ostringstream bytes;
  bytes << std::ifstream(folder / file, std::ios::binary).rdbuf();
  return bytes.str();
}

void Program::write(const std::string& file, const std::string& bytes) const {
  std::ofstream(folder / file, std::ios::binary) << bytes;
}

}  // namespace quarkline::cli
