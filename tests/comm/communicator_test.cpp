#include <cmath>
#include <cstdlib>
#include <limits>

#include "comm/ranks.hpp"
#include "quarkline/comm/gather.hpp"

namespace quarkline {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST(Communicator, UsesMpiOnlyUnderALauncher) {
  const char* size = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (size == nullptr && std::getenv("PMI_RANK") != nullptr) GTEST_SKIP() << "another launcher";
  const Communicator world = Communicator::world();
  EXPECT_EQ(world.mpi_handle().has_value(), size != nullptr);
  EXPECT_EQ(world.size(), size != nullptr ? std::stoi(size) : 1);
  EXPECT_LT(world.rank_on_node(), world.size_on_node());
  EXPECT_GE(world.ranks_sharing_cores(), 1);
  EXPECT_LE(world.ranks_sharing_cores(), world.size_on_node());
}

TEST(Communicator, RefusesBadArguments) {
  const Communicator group = fresh_group();
  EXPECT_THAT([] { Communicator::from_mpi(12345); }, throws<InputError>("MPI communicator"));
  EXPECT_THAT([&] { group.broadcast({}, group.size()); }, throws<InputError>("cannot broadcast"));
  EXPECT_THAT([&] { group.set_timeout(std::chrono::seconds(0)); }, throws<InputError>("positive"));
}

TEST(Communicator, SumsToTheSameBitsEverywhereAndEveryTime) {
  const Communicator group = fresh_group();
  const int size = group.size();
  std::vector<double> results;
  for (int repeat = 0; repeat < 20; ++repeat) {
    // The second sum depends on the order of its terms.
    std::array values{group.rank() + 1.0, std::pow(-1e8, group.rank() % 3) / 3};
    group.sum(values);
    EXPECT_EQ(values[0], size * (size + 1) / 2);
    results.push_back(values[1]);
  }
  EXPECT_THAT(gather_values<double>(group, results), Each(results[0]));
}

TEST(Communicator, TheMaximumKeepsANanFromAnyRank) {
  const Communicator group = fresh_group();
  for (int source = 0; source < group.size(); ++source) {
    std::array values{group.rank() - 9.0,
                      group.rank() == source ? std::numeric_limits<double>::quiet_NaN() : 1.0};
    group.maximum(values);
    EXPECT_THAT(values, ElementsAre(group.size() - 10.0, testing::IsNan()));
  }
}

TEST(Communicator, BroadcastsAndGathers) {
  const Communicator group = fresh_group();
  const std::vector<int> squares = gather_value(group, group.rank() * group.rank());
  ASSERT_EQ(squares.size(), group.size());
  for (int root = 0; root < group.size(); ++root) {
    EXPECT_EQ(squares[root], root * root);
    int value = group.rank();
    group.broadcast(std::as_writable_bytes(std::span(&value, 1)), root);
    EXPECT_EQ(value, root);
  }
  EXPECT_TRUE(group.gather_all({}).empty());
}

TEST(Communicator, TogetherThrowsTheErrorOfTheLowestFailingRank) {
  const Communicator group = fresh_group();
  const int lowest = group.size() / 2;
  const auto step = [&] {
    if (group.rank() == lowest) throw OutOfMemory("the first");
    if (group.rank() > lowest) throw InputError("a later one");
  };
  EXPECT_THAT([&] { group.together(step); }, throws<OutOfMemory>("the first"));
  EXPECT_NO_THROW(group.together([] {}));
}

}  // namespace
}  // namespace quarkline
