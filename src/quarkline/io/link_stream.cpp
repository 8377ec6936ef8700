#include "quarkline/io/link_stream.hpp"

#include <omp.h>

#include <cstring>
#include <type_traits>

namespace quarkline::io {
namespace {

/// Small enough to stay in cache between the steps, and large enough for the file system.
constexpr std::size_t window_bytes = std::size_t{8} << 20;

template <class T>
std::span<T> as_span(const Buffer& buffer) {
  return {buffer.data<T>(), buffer.size() / sizeof(T)};
}

std::size_t sites_per_slice(const Geometry& geometry) {
  const Coordinates& local = geometry.local_extents();
  return static_cast<std::size_t>(volume(local) / local[time_direction]);
}

Buffer link_buffer(const Lattice& lattice, int slices) {
  const std::size_t sites = slices * sites_per_slice(lattice.geometry());
  return {lattice.context().queue(), sites * dimensions * sizeof(Link), MemorySpace::host};
}

/// The most that fit the window and divide the local extent, and at least one.
int slices_per_window(const Geometry& geometry) {
  const std::size_t slice_bytes = sites_per_slice(geometry) * dimensions * sizeof(Link);
  int slices = std::max(static_cast<int>(window_bytes / slice_bytes), 1);
  while (geometry.local_extents()[time_direction] % slices != 0) --slices;
  return slices;
}

Audit empty_audit(const GaugeHeader& header) {
  Audit audit{.survey = LinkSurvey(header.extents)};
  if (header.checksum) audit.checksum = Checksum{header.checksum->kind};
  return audit;
}

void merge(Audit& audit, const Audit& other) {
  if (audit.checksum && other.checksum) audit.checksum->merge(*other.checksum);
  audit.survey.merge(other.survey);
}

/// Some of this rank's time slices, both as the file's bytes and as numbers. A line is a run of
/// local sites along x, which lie together in the file as well.
class Window {
 public:
  Window(const Lattice& lattice, const GaugeHeader& header)
      : geometry_(lattice.geometry()),
        header_(header),
        threads_(lattice.context().device().backend() == Backend::cpu
                     ? lattice.context().device().processors()
                     : omp_get_max_threads()),
        slices_(slices_per_window(geometry_)),
        line_sites_(geometry_.local_extents()[0]),
        lines_(slices_ * sites_per_slice(geometry_) / line_sites_),
        line_bytes_(line_sites_ * header.encoding.site_bytes()),
        bytes_(lattice.context().queue(), lines_ * line_bytes_, MemorySpace::host),
        links_(link_buffer(lattice, slices_)) {}

  void move_to(int first_slice) { first_slice_ = first_slice; }
  [[nodiscard]] int first_slice() const { return first_slice_; }
  [[nodiscard]] int slices() const { return slices_; }
  [[nodiscard]] auto entries() const { return as_span<std::complex<double>>(links_); }

  /// Calls visit(file offset, bytes) for each longest piece that is contiguous in the file.
  template <class Visit>
  void for_each_piece(Visit visit) const {
    for (std::size_t first = 0, end = 1; first < lines_; first = end++) {
      while (end < lines_ && first_site(end) == first_site(end - 1) + line_sites_) ++end;
      visit(header_.data_offset + first_site(first) * header_.encoding.site_bytes(),
            as_span<std::byte>(bytes_).subspan(first * line_bytes_, (end - first) * line_bytes_));
    }
  }

  /// Calls convert(bytes, links) on every site, in parallel, and audits the outcome.
  template <class Convert>
  [[nodiscard]] Audit convert_sites(Convert convert) const {
    const std::size_t site_bytes = header_.encoding.site_bytes();
    Audit total = empty_audit(header_);
#pragma omp parallel num_threads(threads_)
    {
      Audit audit = empty_audit(header_);
#pragma omp for nowait
      for (std::size_t line = 0; line < lines_; ++line) {
        std::uint64_t site = first_site(line);
        for (std::size_t i = line * line_sites_; i < (line + 1) * line_sites_; ++i, ++site) {
          const auto bytes = as_span<std::byte>(bytes_).subspan(i * site_bytes, site_bytes);
          const auto links = as_span<Link>(links_).subspan(i * dimensions, dimensions);
          convert(bytes, links);
          if (audit.checksum) audit.checksum->add_site(site, bytes, header_.encoding.byte_order);
          audit.survey.add_site(static_cast<std::int64_t>(site), links);
        }
      }
#pragma omp critical(quarkline_io_audit)
      merge(total, audit);
    }
    return total;
  }

 private:
  /// The running number in the file of a line's first site.
  [[nodiscard]] std::uint64_t first_site(std::size_t line) const {
    const Coordinates& local = geometry_.local_extents();
    const Coordinates& global = geometry_.extents();
    const Coordinates& origin = geometry_.origin();
    const std::uint64_t y = origin[1] + line % local[1];
    const std::uint64_t z = origin[2] + line / local[1] % local[2];
    const std::uint64_t t = origin[3] + first_slice_ + line / local[1] / local[2];
    return ((t * global[2] + z) * global[1] + y) * global[0] + origin[0];
  }

  Geometry geometry_;
  GaugeHeader header_;
  int threads_;
  int slices_;
  int first_slice_ = 0;
  std::size_t line_sites_;
  std::size_t lines_;
  std::size_t line_bytes_;
  Buffer bytes_;
  Buffer links_;
};

Audit merged_over_ranks(const Communicator& communicator, const Audit& own, Audit total) {
  static_assert(std::is_trivially_copyable_v<Audit>);
  const std::vector<std::byte> all = communicator.gather_all(std::as_bytes(std::span(&own, 1)));
  for (std::size_t offset = 0; offset < all.size(); offset += sizeof(Audit)) {
    Audit other;
    std::memcpy(&other, &all[offset], sizeof other);
    merge(total, other);
  }
  return total;
}

/// Slides a window over the local time slices, and merges the audits that step(window) returns.
template <class Step>
Audit sweep(const Lattice& lattice, const GaugeHeader& header, std::string_view task, Step step) {
  const Context& context = lattice.context();
  const int extent = lattice.geometry().local_extents()[time_direction];
  const int slices = slices_per_window(lattice.geometry());
  std::optional<Window> window;
  Audit audit = empty_audit(header);
  for (int first = 0; first < extent; first += slices) {
    context.communicator().together([&] {
      if (!window) window.emplace(lattice, header);
      window->move_to(first);
      merge(audit, step(*window));
      context.progress(task, static_cast<double>(first + slices) / extent);
    });
  }
  return merged_over_ranks(context.communicator(), audit, empty_audit(header));
}

}  // namespace

Audit read_links(const SharedFile& file, const GaugeHeader& header, GaugeField& links) {
  return sweep(links.lattice(), header, "reading links", [&](const Window& window) {
    window.for_each_piece([&](std::uint64_t offset, auto bytes) { file.read(offset, bytes); });
    const Audit audit = window.convert_sites(
        [&](auto bytes, auto site) { decode_links(header.encoding, bytes, site); });
    links.upload_slices(window.first_slice(), window.slices(), window.entries());
    return audit;
  });
}

Audit write_links(const GaugeField& links, const GaugeHeader& header, SharedFile& file) {
  return sweep(links.lattice(), header, "writing links", [&](const Window& window) {
    links.download_slices(window.first_slice(), window.slices(), window.entries());
    const Audit audit = window.convert_sites(
        [&](auto bytes, auto site) { encode_links(header.encoding, site, bytes); });
    window.for_each_piece([&](std::uint64_t offset, auto bytes) { file.write(offset, bytes); });
    return audit;
  });
}

void negate_last_time_links(GaugeField& links) {
  const Geometry& geometry = links.lattice().geometry();
  const int last = geometry.local_extents()[time_direction] - 1;
  links.context().communicator().together([&] {
    if (geometry.origin()[time_direction] + last != geometry.extents()[time_direction] - 1) return;
    const Buffer buffer = link_buffer(links.lattice(), 1);
    links.download_slices(last, 1, as_span<std::complex<double>>(buffer));
    const std::span<Link> slice = as_span<Link>(buffer);
    for (std::size_t i = time_direction; i < slice.size(); i += dimensions) slice[i] = -slice[i];
    links.upload_slices(last, 1, as_span<std::complex<double>>(buffer));
  });
}

}  // namespace quarkline::io
