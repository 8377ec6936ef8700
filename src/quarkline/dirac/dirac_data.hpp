#pragma once

#include <optional>

#include "quarkline/dirac/layer_mixer.hpp"
#include "quarkline/dirac/packed_links.hpp"
#include "quarkline/dirac/site_factor.hpp"

namespace quarkline {

enum class HopFamily : std::uint8_t { wilson, staggered, laplacian };

/// The site-diagonal part of a doublet or of domain walls, which couples the layers of a column.
struct LayerTerms {
  LayerMixer diagonal;  ///< A, less any clover term C.
  /// 1 / A, or with a clover term the matrix X for which 1 / A = (C + X) times its stored inverse.
  std::optional<LayerMixer> inverse;
};

/// What domain walls have besides.
struct FifthDimension {
  LayerMixer before_hop;                               ///< B
  std::optional<LayerMixer> before_hop_over_diagonal;  ///< B / A
  /// A source in four dimensions becomes source_at_site e + H source_before_hop e.
  LayerMixer source_at_site;
  LayerMixer source_before_hop;
};

/// All that defines M = A + c H B, where B is 1 unless there is a fifth dimension.
struct DiracData {
  HopFamily family = HopFamily::wilson;
  LinkFormat format = LinkFormat::compressed;
  bool open_time = false;
  double diagonal = 0;  ///< A, unless one of the terms below replaces it.
  double twist = 0;     ///< Of a single flavour: A has i gamma5 times this besides.
  PackedLinks links;
  std::optional<PackedLinks> naik;
  std::optional<CloverTerm> clover;
  std::optional<LayerTerms> layered;
  std::optional<FifthDimension> walls;

  [[nodiscard]] FieldKind kind() const {
    return family == HopFamily::wilson ? FieldKind::spinor : FieldKind::colour_vector;
  }
  [[nodiscard]] int layers() const { return layered ? layered->diagonal.rows() : 1; }
  [[nodiscard]] bool staggered() const { return family == HopFamily::staggered; }
  [[nodiscard]] double hop_coefficient() const {
    return std::array{-0.5, 1.0, -1.0}.at(static_cast<std::size_t>(family));
  }
  [[nodiscard]] int depth() const { return naik ? 3 : 1; }
  [[nodiscard]] int link_bytes(Precision precision) const {
    return links.site_bytes(precision) + (naik ? naik->site_bytes(precision) : 0);
  }
};

}  // namespace quarkline
