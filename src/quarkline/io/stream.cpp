#include "quarkline/io/stream.hpp"

#include <algorithm>

#include "quarkline/io/openqcd_order.hpp"

namespace quarkline::io {
namespace {

/// The stored sites of a window, if the order is lexicographic.
FileBox::Shape lexicographic_box(const Payload& payload, const Box& window) {
  const Box stored = payload.box();
  FileBox::Shape shape{.offset = payload.offset, .cell_bytes = payload.site_bytes()};
  for (int mu = 0; mu < dimensions; ++mu) {
    const int first = std::max(window.lower[mu], stored.lower[mu]);
    shape.extents[mu] = stored.upper[mu] - stored.lower[mu];
    shape.first[mu] = first - stored.lower[mu];
    shape.size[mu] = std::max(std::min(window.upper[mu], stored.upper[mu]) - first, 0);
  }
  return shape;
}

/// The stored sites of a line, likewise.
struct Run {
  std::int64_t first_site = 0;
  std::span<Entry> values;
  std::span<std::byte> bytes;
};

Run stored_run(const Payload& payload, const FileBox& stored, const Line& line,
               std::size_t site_entries) {
  const auto [lower, upper] = payload.box();
  const int skipped = std::max(lower[0] - line.start[0], 0);
  const int length = static_cast<int>(line.values.size() / site_entries);
  const int sites = std::min(length, upper[0] - line.start[0]) - skipped;
  if (sites <= 0) return {};
  Coordinates cell = line.start;
  cell[0] += skipped;
  for (int mu = 0; mu < dimensions; ++mu) {
    if (cell[mu] < lower[mu] || cell[mu] >= upper[mu]) return {};
    cell[mu] -= lower[mu];
  }
  return {line.first_site + skipped,
          line.values.subspan(skipped * site_entries, sites * site_entries),
          {stored.at(cell), sites * payload.site_bytes()}};
}

/// One pass of a window over the local time slices.
class Sweep {
 public:
  Sweep(const Field& field, const Payload& payload, const Transfer& transfer)
      : field_(field),
        payload_(payload),
        transfer_(transfer),
        slices_(Window::slices_for(field, payload.site_bytes())),
        checksums_(field.context(), {payload.checksum.value_or(Checksum{}).kind}) {}

  [[nodiscard]] int slices() const { return slices_; }

  /// For reading, `ahead` is set.
  [[nodiscard]] FileBox file_box(const Window& window, bool ahead) const {
    return {field_.context().queue(), payload_.order == SiteOrder::openqcd
                                          ? openqcd::file_box(payload_, window.box(), ahead)
                                          : lexicographic_box(payload_, window.box())};
  }

  void add_to_checksum(const Line& line, const Run& run) {
    if (!payload_.checksum) return;
    checksums_[line].add_sites(run.first_site, run.bytes, payload_.site_bytes(),
                               payload_.encoding.byte_order);
  }

  std::optional<Checksum> run(const std::function<void(Window&)>& step) {
    const Context& context = field_.context();
    const int extent = field_.lattice().geometry().local_extents()[time_direction];
    std::optional<Window> window;
    for (int first = 0; first < extent; first += slices_) {
      context.communicator().together([&] {
        if (!window) window.emplace(field_, slices_);
        window->move_to(first);
        step(*window);
      });
      // Outside the step, since the callback may communicate, as Python's does.
      const double done = static_cast<double>(first + slices_) / extent;
      context.progress(transfer_.task, (transfer_.part + done) / transfer_.parts);
    }
    return payload_.checksum ? std::optional(checksums_.total()) : std::nullopt;
  }

 private:
  const Field& field_;
  const Payload& payload_;
  const Transfer& transfer_;
  int slices_;
  Tallies<Checksum> checksums_;
};

}  // namespace

std::optional<Checksum> read_payload(const SharedFile& file, const Payload& payload,
                                     std::span<const int> places, Field& field,
                                     const Transfer& transfer) {
  Sweep sweep(field, payload, transfer);
  return sweep.run([&](Window& window) {
    FileBox stored = sweep.file_box(window, true);
    stored.read(file);
    window.for_each_line([&](const Line& line) {
      if (payload.order == SiteOrder::openqcd) {
        openqcd::decode_line(payload, stored, line);
      } else {
        const Run run = stored_run(payload, stored, line, window.site_entries());
        if (run.values.size() < line.values.size()) std::ranges::fill(line.values, Entry{});
        sweep.add_to_checksum(line, run);
        payload.encoding.decode(run.bytes.data(), payload.site_bytes(), places, run.values);
      }
      if (transfer.visit) transfer.visit(line);
    });
    window.upload();
  });
}

std::optional<Checksum> write_payload(const Field& field, const Payload& payload, SharedFile& file,
                                      const Transfer& transfer) {
  Sweep sweep(field, payload, transfer);
  std::optional<openqcd::LinksBehind> behind;
  if (payload.order == SiteOrder::openqcd) behind.emplace(field, sweep.slices());
  return sweep.run([&](Window& window) {
    const FileBox stored = sweep.file_box(window, false);
    window.download();
    if (behind) behind->move_to(window);
    window.for_each_line([&](const Line& line) {
      if (transfer.visit) transfer.visit(line);
      if (behind) {
        openqcd::encode_line(payload, line, *behind, stored);
      } else {
        const Run run = stored_run(payload, stored, line, window.site_entries());
        payload.encoding.encode(run.values, run.bytes.data());
        sweep.add_to_checksum(line, run);
      }
    });
    stored.write(file);
  });
}

}  // namespace quarkline::io
