#include "quarkline/job/npz.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <bit>
#include <memory>
#include <span>

#include "quarkline/core/error.hpp"

namespace quarkline::job {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

/// Version 1.0, and the length of the rest of a header of 192 bytes.
constexpr std::string_view npy_start{"\x93NUMPY\x01\x00\xb6\x00", 10};
constexpr std::size_t npy_header_bytes = 192;

template <class T>
std::string npy_file(std::string_view type, const std::vector<int>& shape, std::span<T> values) {
  const std::string header =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{})}}",
                  std::endian::native == std::endian::little ? '<' : '>', type,
                  fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  std::string file =
      fmt::format("{}{:{}}\n", npy_start, header, npy_header_bytes - npy_start.size() - 1);
  return file.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// An archive in memory fails only if that runs out.
void require_zip(bool succeeded) {
  if (!succeeded) throw OutOfMemory("there is no room to pack the results");
}

}  // namespace

void NpzWriter::add(const std::string& name, const CorrelatorArray& array) {
  files_[name] = npy_file("c16", array.shape, std::span(array.values));
}

void NpzWriter::add(const std::string& name, const std::vector<Momentum>& momenta) {
  files_[name] = npy_file("i4", {static_cast<int>(momenta.size()), 3}, std::span(momenta));
}

void NpzWriter::add(const std::string& name, int number) {
  files_[name] = npy_file("i4", {}, std::span(&number, 1));
}

void NpzWriter::add(const std::string& name, const std::string& text) {
  files_[name] = npy_file(fmt::format("S{}", text.size()), {}, std::span(text));
}

std::string NpzWriter::archive() const {
  constexpr zip_uint16_t first_day_of_1980 = 1 << 5 | 1;
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  Archive zip(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require_zip(zip != nullptr);
  zip_source_keep(memory.get());
  for (const auto& [name, bytes] : files_) {
    zip_source_t* data = zip_source_buffer(zip.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(zip.get(), (name + ".npy").c_str(), data, 0);
    require_zip(index >= 0 && zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) == 0 &&
                zip_file_set_dostime(zip.get(), index, 0, first_day_of_1980, 0) == 0);
  }
  require_zip(zip_close(zip.get()) == 0);
  static_cast<void>(zip.release());  // NOLINT(bugprone-unused-return-value): closing freed it.

  zip_stat_t status;
  require_zip(zip_source_stat(memory.get(), &status) == 0 && zip_source_open(memory.get()) == 0);
  std::string bytes(status.size, ' ');
  require_zip(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
  return bytes;
}

std::optional<std::string> read_npz_data(const std::filesystem::path& file,
                                         const std::string& name) {
  const Archive zip(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
      zip ? zip_fopen(zip.get(), (name + ".npy").c_str(), 0) : nullptr, zip_fclose);
  if (!entry) return {};
  std::string bytes;
  std::array<char, 4096> piece{};
  zip_int64_t count = 0;
  while ((count = zip_fread(entry.get(), piece.data(), piece.size())) > 0)
    bytes.append(piece.data(), count);
  if (count < 0 || bytes.size() < npy_header_bytes || !bytes.starts_with(npy_start)) return {};
  return bytes.substr(npy_header_bytes);
}

}  // namespace quarkline::job
