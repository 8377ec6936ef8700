#pragma once

#include <chrono>
#include <string_view>

namespace quarkline::cli {

/// Standard output and standard error, on which only one rank speaks.
class Terminal {
 public:
  explicit Terminal(bool speaks);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { erase_bar(); }

  /// To standard output. Throws if the text could not be written whole.
  void print(std::string_view text);
  /// A line to standard error.
  void log(std::string_view message);
  /// Draws a bar, if standard error is a terminal and the work has gone on for a while.
  void progress(std::string_view task, double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  void erase_bar();

  bool speaks_;
  bool draws_bar_;
  bool bar_is_visible_ = false;
  Clock::time_point next_drawing_;
};

}  // namespace quarkline::cli
