#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "io/crafted_files.hpp"
#include "quarkline/io/gauge_file.hpp"
#include "support/test_context.hpp"

namespace quarkline::testing {

/// Matches a message that holds all of the parts.
template <class... Parts>
auto says(const Parts&... parts) {
  return ::testing::AllOf(::testing::HasSubstr(parts)...);
}

/// The message of the error that the work throws, or "no error".
template <class Exception = InputError, class Work>
std::string message_of(const Work& work) {
  try {
    work();
  } catch (const Exception& error) {
    return error.what();
  }
  return "no error";
}

/// Every way to split the ranks of the job over these extents.
std::vector<Coordinates> rank_grids(const Coordinates& extents);

GaugeField to_field(const Context& context, const Links& u);
/// The largest difference of any entry on this rank.
double difference(const GaugeField& field, const Links& u);

/// Gives a test a temporary folder that all ranks share, and a context that keeps its log.
class FileTest : public ::testing::Test {
 protected:
  FileTest();
  ~FileTest() override;

  /// Collective, as are the others.
  [[nodiscard]] std::filesystem::path save(const std::string& bytes,
                                           const std::string& name = "lattice") const;
  [[nodiscard]] std::string contents(const std::filesystem::path& path) const;
  [[nodiscard]] std::vector<std::string> files_in_folder() const;
  void on_first_rank(const std::function<void()>& step) const;

  /// Why a file is refused. Checks that reading and inspecting agree, on every rank.
  [[nodiscard]] std::string refusal_of(const std::filesystem::path& path,
                                       const ReadOptions& options = {}) const;
  [[nodiscard]] std::string refusal(const std::string& bytes,
                                    const ReadOptions& options = {}) const {
    return refusal_of(save(bytes), options);
  }

  std::string log_;
  Context context_;
  std::filesystem::path folder_;
};

}  // namespace quarkline::testing
