#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <set>
#include <sstream>

namespace {

namespace fs = std::filesystem;

const fs::path sources = QUARKLINE_SOURCES;

/// The names between the quotes or angle brackets of a file's #include lines.
std::vector<std::string> includes(const fs::path& file) {
  std::vector<std::string> names;
  std::ifstream text(sources / file);
  EXPECT_TRUE(text.is_open()) << file;
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with("#include")) continue;
    const std::size_t start = line.find_first_of("<\"") + 1;
    names.push_back(line.substr(start, line.find_first_of(">\"", start) - start));
  }
  return names;
}

bool is_ours(const std::string& name) { return name.starts_with("quarkline/"); }

/// "lattice" for "quarkline/lattice/field.hpp".
std::string layer_of(const fs::path& file) { return *std::next(file.begin()); }

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(sources / folder))
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(sources));
  EXPECT_FALSE(files.empty()) << folder;
  return files;
}

/// Everything that the umbrella header includes, at any depth.
std::set<std::string> public_includes() {
  std::set<std::string> found;
  for (std::vector<std::string> open{"quarkline/quarkline.hpp"}; !open.empty();) {
    const std::string header = open.back();
    open.pop_back();
    for (const std::string& name : includes(header))
      if (found.insert(name).second && is_ours(name)) open.push_back(name);
  }
  return found;
}

TEST(Layers, EachIncludesOnlyEarlierOnes) {
  std::istringstream names(QUARKLINE_LAYERS);
  const std::vector<std::string> order(std::istream_iterator<std::string>{names}, {});
  const auto position = [&](const fs::path& file) {
    return std::ranges::find(order, layer_of(file));
  };

  for (const fs::path& file : files_under("quarkline")) {
    if (file == "quarkline/quarkline.hpp") continue;
    ASSERT_TRUE(position(file) != order.end()) << file << " is in no layer";
    for (const std::string& name : includes(file)) {
      const bool allowed = is_ours(name) ? position(name) <= position(file)
                                         : !name.starts_with("..") && !name.starts_with("cli/");
      EXPECT_TRUE(allowed) << file << " includes " << name;
    }
  }
}

TEST(Layers, TheReferenceSharesNoCodeWithTheKernels) {
  for (const fs::path& file : files_under("quarkline/reference"))
    for (const std::string& name : includes(file))
      EXPECT_TRUE(!is_ours(name) || layer_of(name) == "core" || layer_of(name) == "reference")
          << file << " includes " << name;
}

// Only standard headers have no extension, so this rules out CUDA, MPI, fmt and intrinsics.
TEST(Layers, PublicHeadersNeedOnlyTheStandardLibrary) {
  const std::set<std::string> headers = public_includes();
  EXPECT_THAT(headers, testing::Contains("quarkline/lattice/field.hpp"));
  for (const std::string& name : headers) {
    if (is_ours(name)) {
      EXPECT_NE(layer_of(name), "algebra") << name << " holds SIMD and CUDA types";
    } else {
      EXPECT_EQ(name.find_first_of("./"), std::string::npos) << name;
    }
  }
}

TEST(Layers, TheCommandLineUsesOnlyPublicHeaders) {
  const std::set<std::string> headers = public_includes();
  for (const fs::path& file : files_under("cli"))
    for (const std::string& name : includes(file))
      EXPECT_TRUE(!is_ours(name) || headers.contains(name)) << file << " includes " << name;
}

}  // namespace
