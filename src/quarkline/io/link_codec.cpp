#include "quarkline/io/link_codec.hpp"

#include "quarkline/io/byte_order.hpp"

namespace quarkline::io {
namespace {

template <class Real>
void decode(LinkEncoding encoding, const std::byte* bytes, std::span<Link> links) {
  for (Link& u : links) {
    for (int i = 0; i < 3 * encoding.rows; ++i, bytes += 2 * sizeof(Real)) {
      u[i] = {load<Real>(bytes, encoding.byte_order),
              load<Real>(bytes + sizeof(Real), encoding.byte_order)};
    }
    if (encoding.rows == 2) u.set_row(2, conjugate_cross(u.row(0), u.row(1)));
  }
}

template <class Real>
void encode(LinkEncoding encoding, std::span<const Link> links, std::byte* bytes) {
  for (const Link& u : links) {
    for (int i = 0; i < 3 * encoding.rows; ++i, bytes += 2 * sizeof(Real)) {
      store(static_cast<Real>(u[i].re), bytes, encoding.byte_order);
      store(static_cast<Real>(u[i].im), bytes + sizeof(Real), encoding.byte_order);
    }
  }
}

}  // namespace

void decode_links(const LinkEncoding& encoding, std::span<const std::byte> bytes,
                  std::span<Link> links) {
  const auto run = encoding.precision == Precision::f64 ? decode<double> : decode<float>;
  run(encoding, bytes.data(), links);
}

void encode_links(const LinkEncoding& encoding, std::span<const Link> links,
                  std::span<std::byte> bytes) {
  const auto run = encoding.precision == Precision::f64 ? encode<double> : encode<float>;
  run(encoding, links, bytes.data());
}

}  // namespace quarkline::io
