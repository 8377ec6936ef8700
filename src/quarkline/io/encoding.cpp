#include "quarkline/io/encoding.hpp"

#include "quarkline/io/byte_order.hpp"

namespace quarkline::io {
namespace {

/// Calls body.template operator()<Real, ByteOrder>(), so that its loops need not branch on either.
template <class Body>
void with_constants(const Encoding& encoding, const Body& body) {
  const auto with_order = [&]<class Real>(Real) {
    if (encoding.byte_order == std::endian::big) {
      body.template operator()<Real, std::endian::big>();
    } else {
      body.template operator()<Real, std::endian::little>();
    }
  };
  encoding.precision == Precision::f64 ? with_order(double{}) : with_order(float{});
}

}  // namespace

void Encoding::decode(const std::byte* sites, std::size_t site_bytes, std::span<const int> places,
                      std::span<Entry> values) const {
  with_constants(*this, [=]<class Real, std::endian Order>() {
    const std::byte* site = sites;
    for (auto value = values.begin(); value != values.end(); site += site_bytes) {
      for (const std::size_t place : places) {
        const std::byte* entry = site + place * 2 * sizeof(Real);
        *value++ = {load<Real>(entry, Order), load<Real>(entry + sizeof(Real), Order)};
      }
    }
  });
}

void Encoding::encode(std::span<const Entry> values, std::byte* bytes) const {
  with_constants(*this, [=]<class Real, std::endian Order>() {
    std::byte* entry = bytes;
    for (const Entry& value : values) {
      store(static_cast<Real>(value.re), entry, Order);
      store(static_cast<Real>(value.im), entry + sizeof(Real), Order);
      entry += 2 * sizeof(Real);
    }
  });
}

}  // namespace quarkline::io
