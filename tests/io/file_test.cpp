#include "io/file_test.hpp"

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

namespace quarkline::testing {
namespace {

namespace fs = std::filesystem;

std::size_t from_first_rank(const Context& context, std::size_t value) {
  context.communicator().broadcast(std::as_writable_bytes(std::span(&value, 1)));
  return value;
}

/// This rank's part of the links, in the order of Field::upload.
std::vector<std::complex<double>> local_entries(const Geometry& geometry, const Links& u) {
  std::vector<std::complex<double>> entries;
  for (int site = 0; site < u.torus().volume(); ++site) {
    const Coordinates x = u.torus().coordinates(site);
    bool local = true;
    for (int mu = 0; mu < dimensions; ++mu) {
      const int offset = x[mu] - geometry.origin()[mu];
      local = local && offset >= 0 && offset < geometry.local_extents()[mu];
    }
    if (!local) continue;
    for (int mu = 0; mu < dimensions; ++mu)
      for (const auto& row : u(site, mu).rows)
        entries.insert(entries.end(), row.begin(), row.end());
  }
  return entries;
}

}  // namespace

std::vector<Coordinates> rank_grids(const Coordinates& extents) {
  const int size = Communicator::world().size();
  const reference::Torus grids({size, size, size, size});
  std::vector<Coordinates> fitting;
  for (int i = 0; i < grids.volume(); ++i) {
    Coordinates ranks = grids.coordinates(i);
    bool fits = true;
    for (int mu = 0; mu < dimensions; ++mu) {
      ++ranks[mu];
      fits = fits && extents[mu] % (2 * ranks[mu]) == 0;
    }
    if (fits && volume(ranks) == size) fitting.push_back(ranks);
  }
  return fitting;
}

GaugeField to_field(const Context& context, const Links& u) {
  GaugeField field(Lattice(context, u.torus().extents()));
  field.upload(local_entries(field.lattice().geometry(), u));
  return field;
}

double difference(const GaugeField& field, const Links& u) {
  if (field.lattice().extents() != u.torus().extents()) return HUGE_VAL;
  const auto expected = local_entries(field.lattice().geometry(), u);
  const auto actual = field.download();
  double largest = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    const double deviation = std::abs(actual[i] - expected[i]);
    largest = std::isnan(deviation) ? HUGE_VAL : std::max(largest, deviation);
  }
  return largest;
}

FileTest::FileTest()
    : context_(test_context({.log = [this](std::string_view message) { log_ += message; }})),
      folder_(
          fs::temp_directory_path() /
          ("quarkline-io-" + std::to_string(from_first_rank(context_, std::random_device()())))) {
  on_first_rank([&] { fs::create_directory(folder_); });
}

FileTest::~FileTest() {
  on_first_rank([&] { fs::remove_all(folder_); });
}

void FileTest::on_first_rank(const std::function<void()>& step) const {
  context_.communicator().barrier();
  context_.communicator().together([&] {
    if (context_.communicator().rank() == 0) step();
  });
}

fs::path FileTest::save(const std::string& bytes, const std::string& name) const {
  on_first_rank([&] { std::ofstream(folder_ / name, std::ios::binary) << bytes; });
  return folder_ / name;
}

std::string FileTest::contents(const fs::path& path) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  context_.communicator().barrier();
  return bytes.str();
}

std::vector<std::string> FileTest::files_in_folder() const {
  context_.communicator().barrier();
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder_))
    names.push_back(entry.path().filename());
  context_.communicator().barrier();
  std::ranges::sort(names);
  return names;
}

std::string FileTest::refusal_of(const fs::path& path, const ReadOptions& options) const {
  std::string message = message_of([&] { read_gauge(context_, path, options); });
  EXPECT_EQ(message_of([&] { inspect_gauge(context_, path, options); }), message);
  const std::size_t hash = std::hash<std::string>()(message);
  EXPECT_EQ(from_first_rank(context_, hash), hash) << "the ranks disagree: " << message;
  EXPECT_THAT(message, ::testing::StartsWith(path.string() + ": "));
  return message.substr(std::min(path.string().size(), message.size()));
}

}  // namespace quarkline::testing
