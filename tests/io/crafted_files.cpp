#include "io/crafted_files.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "quarkline/reference/random.hpp"

namespace quarkline::testing {
namespace {

double real_trace(const reference::ColourMatrix& m) { return (m(0, 0) + m(1, 1) + m(2, 2)).real(); }

std::vector<std::uint32_t> words(const std::string& bytes, std::endian order) {
  std::vector<std::uint32_t> result(bytes.size() / 4);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::size_t place = order == std::endian::little ? i % 4 : 3 - i % 4;
    result[i / 4] |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << 8 * place;
  }
  return result;
}

std::uint32_t rotated_xor(const std::vector<std::uint32_t>& values, std::size_t period) {
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum ^= std::rotl(values[i], static_cast<int>(i % period));
  }
  return sum;
}

std::string milc_start(std::uint32_t magic, const Links& u, std::endian order) {
  std::string file = integer_bytes(magic, 4, order);
  for (const int extent : u.torus().extents()) file += integer_bytes(extent, 4, order);
  return file;
}

}  // namespace

std::string scidac_checksum(const std::string& data, int sites, int first_site) {
  const std::size_t site_bytes = data.size() / sites;
  std::vector<std::uint32_t> crcs(first_site);
  for (std::size_t at = 0; at < data.size(); at += site_bytes) {
    crcs.push_back(crc32_z(0, reinterpret_cast<const Bytef*>(&data[at]), site_bytes));
  }
  return fmt::format("<scidacChecksum><suma>{:x}</suma><sumb>{:x}</sumb></scidacChecksum>",
                     rotated_xor(crcs, 29), rotated_xor(crcs, 31));
}

Links random_links(const Coordinates& extents, std::uint64_t seed) {
  return reference::RandomFields(seed).rough_links(reference::Torus(extents));
}

double mean_plaquette(const Links& u) {
  double sum = 0;
  for (int site = 0; site < u.torus().volume(); ++site)
    for (int mu = 0; mu < dimensions; ++mu)
      for (int nu = 0; nu < mu; ++nu)
        sum += real_trace(u.path(site, {{mu, 1}, {nu, 1}, {mu, -1}, {nu, -1}}));
  return sum / (18.0 * u.torus().volume());
}

double mean_link_trace(const Links& u) {
  double sum = 0;
  for (int site = 0; site < u.torus().volume(); ++site)
    for (int mu = 0; mu < dimensions; ++mu) sum += real_trace(u(site, mu));
  return sum / (12.0 * u.torus().volume());
}

std::string integer_bytes(std::uint64_t value, int bytes, std::endian order) {
  std::string result;
  for (int i = 0; i < bytes; ++i) result += static_cast<char>(value >> 8 * i);
  if (order == std::endian::big) std::ranges::reverse(result);
  return result;
}

std::string number_bytes(std::span<const reference::Complex> numbers, const Storage& storage) {
  std::string data;
  for (const reference::Complex number : numbers) {
    for (const double real : {number.real(), number.imag()}) {
      const std::uint64_t pattern = storage.bits == 64
                                        ? std::bit_cast<std::uint64_t>(real)
                                        : std::bit_cast<std::uint32_t>(static_cast<float>(real));
      data += integer_bytes(pattern, storage.bits / 8, storage.order);
    }
  }
  return data;
}

std::string link_bytes(const Links& u, const Storage& storage) {
  std::string data;
  for (int site = 0; site < u.torus().volume(); ++site)
    for (int mu = 0; mu < dimensions; ++mu)
      for (int row = 0; row < storage.rows; ++row)
        data += number_bytes(u(site, mu).rows[row], storage);
  return data;
}

std::string openqcd_file(const Links& u) {
  constexpr Storage storage{64, std::endian::little};
  const Coordinates n = u.torus().extents();
  std::string file;
  for (const int mu : {3, 0, 1, 2}) file += integer_bytes(n[mu], 4, storage.order);
  file += integer_bytes(std::bit_cast<std::uint64_t>(3 * mean_plaquette(u)), 8, storage.order);
  for (int i = 0; i < u.torus().volume(); ++i) {
    const Coordinates x{i / n[2] / n[1] % n[0], i / n[2] % n[1], i % n[2], i / n[2] / n[1] / n[0]};
    if ((x[0] + x[1] + x[2] + x[3]) % 2 == 0) continue;
    for (const int mu : {3, 0, 1, 2}) {
      Coordinates behind = x;
      behind[mu] = (x[mu] + n[mu] - 1) % n[mu];
      for (const Coordinates& start : {x, behind})
        for (const auto& row : u(u.torus().site(start), mu).rows)
          file += number_bytes(row, storage);
    }
  }
  return file;
}

std::string milc_file(const Links& u, std::endian order) {
  const std::string data = link_bytes(u, {32, order});
  const std::string time_stamp_and_site_order(64 + 4, '\0');
  return milc_start(20103, u, order) + time_stamp_and_site_order +
         integer_bytes(rotated_xor(words(data, order), 29), 4, order) +
         integer_bytes(rotated_xor(words(data, order), 31), 4, order) + data;
}

std::string old_milc_file(const Links& u) {
  const std::string couplings(8, '\0');
  return milc_start(59354, u, std::endian::little) + couplings +
         link_bytes(u, {32, std::endian::little});
}

std::string nersc_file(const Links& u, const Storage& storage) {
  const std::string data = link_bytes(u, storage);
  std::uint32_t checksum = 0;
  for (const std::uint32_t word : words(data, storage.order)) checksum += word;
  const auto [x, y, z, t] = u.torus().extents();
  return fmt::format(
             "BEGIN_HEADER\nDATATYPE = 4D_SU3_GAUGE{}\nDIMENSION_1 = {}\nDIMENSION_2 = {}\n"
             "DIMENSION_3 = {}\nDIMENSION_4 = {}\nCHECKSUM = {:x}\nPLAQUETTE = {:.10g}\n"
             "LINK_TRACE = {:.10g}\nFLOATING_POINT = IEEE{}{}\nEND_HEADER\n",
             storage.rows == 3 ? "_3x3" : "", x, y, z, t, checksum, mean_plaquette(u),
             mean_link_trace(u), storage.bits,
             storage.order == std::endian::big ? "BIG" : "LITTLE") +
         data;
}

LimeRecords ildg_records(const Links& u, int bits) {
  const std::string data = link_bytes(u, {bits});
  const auto [x, y, z, t] = u.torus().extents();
  return {{"ildg-format", fmt::format("<ildgFormat><field>su3gauge</field><precision>{}</precision>"
                                      "<lx>{}</lx><ly>{}</ly><lz>{}</lz><lt>{}</lt></ildgFormat>",
                                      bits, x, y, z, t)},
          {"ildg-binary-data", data},
          {"scidac-checksum", scidac_checksum(data, u.torus().volume())}};
}

LimeRecords scidac_records(const Links& u, int bits) {
  const std::string data = link_bytes(u, {bits});
  return {{"scidac-private-file-xml",
           fmt::format("<scidacFile><dims>{} </dims><volfmt>0</volfmt></scidacFile>",
                       fmt::join(u.torus().extents(), " "))},
          {"scidac-private-record-xml",
           fmt::format("<scidacRecord><datatype>ColorMatrix</datatype><precision>{}</precision>"
                       "<typesize>{}</typesize><datacount>4</datacount></scidacRecord>",
                       bits == 64 ? 'D' : 'F', 18 * bits / 8)},
          {"scidac-binary-data", data},
          {"scidac-checksum", scidac_checksum(data, u.torus().volume())}};
}

std::string lime_file(const LimeRecords& records) {
  std::string file;
  for (const auto& [type, contents] : records) {
    file += integer_bytes(0x456789ab'0001'c000, 8, std::endian::big);
    file += integer_bytes(contents.size(), 8, std::endian::big);
    file += type + std::string(128 - type.size(), '\0');
    file += contents;
    file.resize((file.size() + 7) / 8 * 8);
  }
  return file;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string with_entry(const std::string& file, std::string_view key, std::string_view value) {
  const std::size_t start = file.find(key);
  return replaced(file, file.substr(start, file.find('\n', start) - start),
                  fmt::format("{} = {}", key, value));
}

}  // namespace quarkline::testing
