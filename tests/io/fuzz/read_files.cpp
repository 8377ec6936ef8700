// libFuzzer's target: any bytes are read as a file, or refused with an error of the library's own.
// Usage: fuzz_files CORPUS [libFuzzer's options]. A file of each kind is put into CORPUS first.

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "quarkline/io/field_file.hpp"
#include "quarkline/io/gauge_file.hpp"
#include "quarkline/lattice/noise.hpp"

namespace {

using namespace quarkline;
namespace fs = std::filesystem;

const Context& context() {
  // A small record may describe a large lattice.
  static const Context one({.backend = Backend::cpu,
                            .communicator = Communicator(),
                            .memory = {.limit = std::size_t{1} << 22}});
  return one;
}

void write_seeds(const fs::path& corpus) {
  const Lattice lattice(context(), {2, 2, 2, 2});
  const Metadata metadata{{"key", "<value>"}};
  for (const GaugeFormat format : writable_gauge_formats) {
    write_gauge(random_gauge(lattice, 1), corpus / name(format),
                {format, format == GaugeFormat::openqcd ? Precision::f64 : Precision::f32, true,
                 holds_metadata(format) ? metadata : Metadata{}});
  }
  const Field spinors = gaussian_noise(lattice, {.sites = Sites::odd, .layers = 2}, 1);
  write_field(spinors, corpus / "spinors", {Precision::f32, true, metadata, {metadata}});
  const Field quark = gaussian_noise(lattice, {.kind = FieldKind::colour_vector, .columns = 3}, 1);
  write_propagator(quark, Field(lattice, quark.shape()), corpus / "quark", {Precision::f32, true});
}

template <class Read>
void reads_or_refuses(const Read& read) {
  try {
    read();
  } catch (const InputError&) {
    return;
  } catch (const OutOfMemory&) {
    return;
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (*argc > 1 && fs::is_directory((*argv)[1])) write_seeds((*argv)[1]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const fs::path path = "/proc/self/fd/" + std::to_string(::memfd_create("input", 0));
  std::ofstream(path, std::ios::binary).write(bytes, static_cast<std::streamsize>(size));
  // Past a wrong checksum, there is more to go wrong.
  const ReadOptions options{.ignore_checksum = true};
  reads_or_refuses([&] { read_gauge(context(), path, options); });
  reads_or_refuses(
      [&] { read_field(context(), path, {.sources = size % 16 == 0, .file = options}); });
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
