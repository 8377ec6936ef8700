#pragma once

#include <vector>

#include "quarkline/comm/gather.hpp"
#include "quarkline/comm/shared_file.hpp"
#include "quarkline/io/payload.hpp"
#include "quarkline/io/window.hpp"

// Moves each rank's box of any field between a file and memory, a few time slices at a time.

namespace quarkline::io {

/// What a transfer does besides.
struct Transfer {
  std::string_view task;  ///< For the progress callback, as one of several parts.
  int part = 0;
  int parts = 1;
  LineVisitor visit;  ///< If set, it sees each line as it passes, and may change one that is read.
};

// Both are collective, and give the checksum of the whole payload, if it has a kind of checksum.

/// Value i of a site is its stored entry places[i].
std::optional<Checksum> read_payload(const SharedFile& file, const Payload& payload,
                                     std::span<const int> places, Field& field,
                                     const Transfer& transfer);
std::optional<Checksum> write_payload(const Field& field, const Payload& payload, SharedFile& file,
                                      const Transfer& transfer);

/// Something that each thread adds its lines to, and that merges in any order.
template <class Tally>
class Tallies {
 public:
  Tallies(const Context& context, const Tally& empty)
      : communicator_(context.communicator()),
        empty_(empty),
        own_(host_threads(context), {empty}) {}

  Tally& operator[](const Line& line) { return own_[line.thread].tally; }

  /// Over all threads and ranks.
  [[nodiscard]] Tally total() const {
    Tally of_rank = empty_;
    for (const Padded& padded : own_) of_rank.merge(padded.tally);
    Tally all = empty_;
    for (const Tally& tally : gather_value(communicator_, of_rank)) all.merge(tally);
    return all;
  }

 private:
  struct alignas(64) Padded {  // Threads do not share cache lines.
    Tally tally;
  };

  Communicator communicator_;
  Tally empty_;
  std::vector<Padded> own_;
};

}  // namespace quarkline::io
