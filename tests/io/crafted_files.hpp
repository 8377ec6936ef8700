#pragma once

#include <bit>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "quarkline/reference/links.hpp"

// Gauge files as strings of bytes, made from the formats' definitions with none of the library's
// I/O code.

namespace quarkline::testing {

using reference::Links;

struct Storage {
  int bits = 64;
  std::endian order = std::endian::big;
  int rows = 3;
};

Links random_links(const Coordinates& extents, std::uint64_t seed = 1);
double mean_plaquette(const Links& u);
double mean_link_trace(const Links& u);

std::string integer_bytes(std::uint64_t value, int bytes, std::endian order);
std::string number_bytes(std::span<const reference::Complex> numbers, const Storage& storage);
std::string link_bytes(const Links& u, const Storage& storage = {});

std::string milc_file(const Links& u, std::endian order = std::endian::little);
std::string old_milc_file(const Links& u);
std::string openqcd_file(const Links& u);
std::string nersc_file(const Links& u, const Storage& storage = {});

/// The type and the contents of each record.
using LimeRecords = std::vector<std::pair<std::string, std::string>>;
std::string scidac_checksum(const std::string& data, int sites, int first_site = 0);
LimeRecords ildg_records(const Links& u, int bits = 64);
LimeRecords scidac_records(const Links& u, int bits = 32);
std::string lime_file(const LimeRecords& records);

/// Replaces the first occurrence, and throws if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// A NERSC file with another value for a key of its header.
std::string with_entry(const std::string& file, std::string_view key, std::string_view value);

}  // namespace quarkline::testing
