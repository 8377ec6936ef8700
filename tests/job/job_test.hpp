#pragma once

#include <fstream>
#include <sstream>

#include "quarkline/io/collective.hpp"
#include "quarkline/job/job.hpp"
#include "support/fields.hpp"

namespace quarkline {

inline const std::string small_job = R"(configurations = "cfg.*"
output = "out"
[quarks.light]
action = "wilson"
mass = 2
[sources.here]
kind = "point"
site = [1, 0, 3, 2]
[measurements.pion]
kind = "mesons"
quarks = "light"
source = "here"
gammas = ["g5"]
)";

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// A scratch folder that all ranks share, with the gauge files cfg.9 and cfg.10.
class Jobs : public testing::Test {
 public:
  Jobs() {
    std::string name = std::filesystem::temp_directory_path() / "quarkline-[job]-XXXXXX";
    on_first([&] { EXPECT_NE(mkdtemp(name.data()), nullptr); });
    io::share_text(context.communicator(), name);
    folder = name;
    for (const int number : {9, 10}) write_links(fmt::format("cfg.{}", number), number);
  }
  ~Jobs() override {
    on_first([&] { std::filesystem::remove_all(folder); });
  }

  void on_first(const std::function<void()>& step) const {
    context.communicator().barrier();
    io::on_first_rank(context.communicator(), step);
  }

  void write_links(const std::string& name, int seed,
                   const Coordinates& dims = {4, 2, 4, 4}) const {
    write_gauge(random_gauge(Lattice(context, dims), seed), folder / name, {.overwrite = true});
  }
  void write(const std::string& name, const std::string& bytes) const {
    on_first([&] { std::ofstream(folder / name, std::ios::binary) << bytes; });
  }
  [[nodiscard]] std::string read(const std::filesystem::path& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return bytes.str();
  }
  [[nodiscard]] bool exists(const std::string& name) const {
    return io::on_first_rank(context.communicator(),
                             [&] { return std::filesystem::exists(folder / name); });
  }

  JobReport run(const std::string& text, const JobOptions& options = {}) const {
    write("job.toml", text);
    return run_job(context, folder / "job.toml", options);
  }

  Context context = test_context();
  std::filesystem::path folder;
};

}  // namespace quarkline
