#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "quarkline/comm/communicator.hpp"
#include "quarkline/core/error.hpp"

// Steps of file I/O whose errors reach every rank.

namespace quarkline::io {

/// Every rank makes its own value.
template <class Make>
auto on_each_rank(const Communicator& communicator, Make make) {
  std::optional<decltype(make())> value;
  communicator.together([&] { value.emplace(make()); });
  return std::move(*value);  // NOLINT(bugprone-unchecked-optional-access)
}

/// Rank 0 alone runs the step, and every rank gets what it returns.
template <class Step>
auto on_first_rank(const Communicator& communicator, Step step) {
  using Value = decltype(step());
  const bool first = communicator.rank() == 0;
  if constexpr (std::is_void_v<Value>) {
    communicator.together([&] {
      if (first) step();
    });
  } else {
    static_assert(std::is_trivially_copyable_v<Value>);
    Value value = on_each_rank(communicator, [&] { return first ? step() : Value{}; });
    communicator.broadcast(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
}

/// Gives every rank the text of rank 0.
inline void share_text(const Communicator& communicator, std::string& text) {
  text.resize(on_first_rank(communicator, [&] { return text.size(); }));
  communicator.broadcast(std::as_writable_bytes(std::span(text)));
}

/// Runs the work, and puts the path before the message of any InputError.
template <class Work>
auto naming_path(const std::filesystem::path& path, Work work) {
  if (path.empty()) throw InputError("the file name is empty");
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace quarkline::io
