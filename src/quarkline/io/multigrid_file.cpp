#include "quarkline/io/multigrid_file.hpp"

#include "quarkline/io/collective.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline {
namespace {

constexpr const char* multigrid_version_key = "multigrid-version";

}  // namespace

void write_multigrid(const Multigrid& multigrid, const std::filesystem::path& path,
                     FieldWriteOptions options) {
  if (!multigrid.failure().empty())
    throw InputError("a multigrid set-up that failed cannot be saved: " + multigrid.failure());
  options.metadata.insert_or_assign(multigrid_version_key, std::string("1"));
  write_field(multigrid.vectors(), path, options);
}

Multigrid read_multigrid(const Dirac& dirac, const std::filesystem::path& path,
                         const MultigridReadOptions& options) {
  const Lattice& lattice = dirac.lattice();
  plan_multigrid(lattice.geometry(), options.multigrid);
  const FieldFileInfo info = describe_field(lattice.context(), path, options.file);
  io::naming_path(path, [&] {
    const auto version = info.metadata.find(multigrid_version_key);
    if (version == info.metadata.end()) throw InputError("it holds no multigrid set-up");
    if (version->second != "1") {
      throw InputError(fmt::format("its set-up is of version {}, which needs a later release",
                                   io::shown(version->second)));
    }
    if (info.dims != lattice.extents()) {
      throw InputError(fmt::format("its set-up is for {}, but the operator is on {}",
                                   to_string(info.dims), to_string(lattice.extents())));
    }
  });
  return {dirac,
          read_field(lattice.context(), path, {.precision = Precision::f32, .file = options.file}),
          options.multigrid};
}

}  // namespace quarkline
