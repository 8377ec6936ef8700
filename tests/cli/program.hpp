#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace quarkline::cli {

struct Outcome {
  int status = 0;  ///< Above 128 after a signal.
  std::string out;
  std::string err;
};

/// Runs the real program, in a scratch folder that lasts as long as the test.
class Program : public testing::Test {
 public:
  Program();
  ~Program() override;

  /// A shell command, in which `quarkline` is the program and `on_ranks N` starts it under MPI.
  [[nodiscard]] Outcome shell(const std::string& command) const;
  [[nodiscard]] Outcome run(const std::string& arguments) const {
    return shell("quarkline " + arguments);
  }

  /// Kills it later and later, until it ends by itself.
  [[nodiscard]] Outcome run_through_kills(const std::string& arguments) const;

  /// Writes the 4x4x4x4 field "field".
  void generate_field() const;

  [[nodiscard]] std::string read(const std::string& file) const;
  void write(const std::string& file, const std::string& bytes) const;

  std::filesystem::path folder;
};

}  // namespace quarkline::cli
