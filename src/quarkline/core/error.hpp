#pragma once

#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>

namespace quarkline {

/// The base of everything that the library throws.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument, option or file is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

/// An allocation failed; the message gives the bytes asked for and free.
class OutOfMemory : public Error {
 public:
  using Error::Error;
};

/// A device or its driver failed.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// Another rank failed, died or did not answer.
class CommError : public Error {
 public:
  using Error::Error;
};

/// As a defaulted last parameter, this lets an error name the line that made the call.
using Caller = std::source_location;

/// "message (called from file:line)"
std::string located(std::string_view message, const Caller& caller);

}  // namespace quarkline
