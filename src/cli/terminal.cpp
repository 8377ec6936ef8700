#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace quarkline::cli {
namespace {

using namespace std::literals;

constexpr std::string_view erase_line = "\r\033[K";
constexpr int bar_width = 30;

bool write(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

/// The library quotes an option by its name in C++ and Python.
std::string with_flags(std::string message) {
  for (const auto& [option, flag] : {std::pair{"`overwrite`"sv, "--force"},
                                     {"`ignore_checksum`", "--ignore-checksum"},
                                     {"`dims`", "--dims"},
                                     {"`count`", "--count"},
                                     {"`spacing`", "--spacing"}}) {
    for (auto at = message.find(option); at != std::string::npos; at = message.find(option, at))
      message.replace(at, option.size(), flag);
  }
  return message;
}

}  // namespace

Terminal::Terminal(bool speaks)
    : speaks_(speaks),
      draws_bar_(speaks && isatty(STDERR_FILENO) == 1),
      next_drawing_(Clock::now() + 300ms) {}

void Terminal::print(std::string_view text) {
  erase_bar();
  if (speaks_ && !write(stdout, text))
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void Terminal::log(std::string_view message) {
  erase_bar();
  if (speaks_) write(stderr, fmt::format("quarkline: {}\n", with_flags(std::string(message))));
}

void Terminal::progress(std::string_view task, double fraction) {
  if (!draws_bar_ || Clock::now() < next_drawing_) return;
  next_drawing_ = Clock::now() + 100ms;
  const int percent = fraction > 0 ? static_cast<int>(100 * std::min(fraction, 1.0)) : 0;
  write(stderr, fmt::format("{}{} [{:<{}}] {:3}%", erase_line, task,
                            std::string(percent * bar_width / 100, '#'), bar_width, percent));
  bar_is_visible_ = true;
}

void Terminal::erase_bar() {
  if (bar_is_visible_) write(stderr, erase_line);
  bar_is_visible_ = false;
}

}  // namespace quarkline::cli
