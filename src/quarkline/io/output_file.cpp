#include "quarkline/io/output_file.hpp"

#include <algorithm>

#include "quarkline/io/collective.hpp"

namespace quarkline::io {

void write_parts(PendingFile& pending, const std::vector<OutputPart>& parts, const Framing& framing,
                 std::string_view task) {
  const Communicator& ranks = parts.front().field.context().communicator();
  std::vector<Payload> payloads(parts.size());
  std::ranges::transform(parts, payloads.begin(), &OutputPart::payload);

  const Frames drafts = on_each_rank(ranks, [&] { return framing(payloads); });
  std::vector<std::uint64_t> frame_offsets{0};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    payloads[i].offset = frame_offsets[i] + drafts[i].size();
    frame_offsets.push_back(payloads[i].offset + static_cast<std::uint64_t>(payloads[i].bytes()));
  }
  on_first_rank(ranks,
                [&] { pending.file().reserve(frame_offsets.back() + drafts.back().size()); });

  const int count = static_cast<int>(parts.size());
  for (int i = 0; i < count; ++i) {
    payloads[i].checksum = write_payload(parts[i].field, payloads[i], pending.file(),
                                         {task, i, count, parts[i].visit});
  }
  on_first_rank(ranks, [&] {
    for (std::size_t i = 0; const std::string& frame : framing(payloads)) {
      pending.file().write(frame_offsets[i++], std::as_bytes(std::span(frame)));
    }
  });
}

}  // namespace quarkline::io
