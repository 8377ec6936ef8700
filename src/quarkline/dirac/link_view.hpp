#pragma once

#include "quarkline/algebra/link_codecs.hpp"
#include "quarkline/dirac/link_format.hpp"
#include "quarkline/lattice/access.hpp"

namespace quarkline {

/// A precision for the fermions, with a codec for each kind of link.
template <class Fermions, class WilsonLink, class FatLink, class NaikLink>
struct Codecs {
  using Storage = Fermions;
  using Wilson = WilsonLink;
  using Fat = FatLink;
  using Naik = NaikLink;
};
template <class Storage, int Bits>
struct FullCodecs : Codecs<Storage, GeneralLink<Bits>, GeneralLink<Bits>, GeneralLink<Bits>> {
  static constexpr bool compressed = false;
};
/// Three-hop links have 1/24 of the weight, so they get about five bits fewer.
template <class Storage, int Bits>
struct CompressedCodecs : Codecs<Storage, Su3Link<Bits>, GeneralLink<Bits>, U3Link<Bits - 5>> {
  static constexpr bool compressed = true;
};

/// The one list of formats, which drives instantiation and dispatch.
struct CodecChoice {
  Precision precision;
  LinkFormat format;

  void select(const auto& body) const {
    if (format == LinkFormat::full) {
      choose<FullCodecs<F64, 64>, FullCodecs<F32, 32>, FullCodecs<F16, 16>>(precision, body);
    } else {
      choose<CompressedCodecs<F64, 53>, CompressedCodecs<F32, 21>, CompressedCodecs<F16, 16>>(
          precision, body);
    }
  }
};

enum class LinkRole : std::uint8_t { wilson, fat, naik, laplacian };

/// Each site holds the links of all its eight hops, so a hop streams through them once and needs
/// no halo of links. A backward link has the same bits as its forward twin: it is not daggered.
struct LinkView {
  static constexpr int per_site = 2 * dimensions;

  FieldView words;
  std::array<BoundaryTwist, dimensions> twists;

  template <class Codec, int Direction, class Site>
  QL_INLINE Matrix<NumberOf<Site>> along(const Site& site, int mu) const {
    constexpr int count = Codec::Packing::words;
    const int slot = step_slot(mu, Direction);
    const std::byte* all = records(words, site, 0);
    site.template prefetch_next<std::uint32_t, per_site * count, per_site>(all, slot,
                                                                           words.streaming);
    const auto packed =
        site.template read_words<per_site * count, count>(all, slot * count, words.streaming);
    const auto u = Codec::template decode<NumberOf<Site>>(packed, twists[mu]);
    return Direction > 0 ? u : adjoint(u);
  }
};

}  // namespace quarkline
