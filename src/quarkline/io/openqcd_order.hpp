#pragma once

#include "quarkline/io/file_box.hpp"
#include "quarkline/io/payload.hpp"
#include "quarkline/io/window.hpp"

// openQCD stores the odd sites alone, with z fastest, then y, x and t. Each has eight links:
// U_mu(x) and U_mu(x - mu), for mu = t, x, y, z. So a reader needs some of its neighbours' bytes,
// and a writer some of their links.

namespace quarkline::io::openqcd {

/// What holds the odd sites of a box, and with `ahead`, also the links of its even sites.
FileBox::Shape file_box(const Payload& payload, const Box& sites, bool ahead);

void decode_line(const Payload& payload, const FileBox& stored, const Line& line);

/// The links that end at the sites of a window.
class LinksBehind {
 public:
  /// Collective.
  LinksBehind(const Field& links, int slices);

  void move_to(const Window& window);
  /// U_mu(x - mu), for a site of the window by its coordinates in the whole lattice.
  [[nodiscard]] const Entry* at(Coordinates x, int mu) const;

 private:
  Coordinates corner_;  // Of the rank's own sites in the grown lattice.
  Coordinates origin_;
  Field grown_;
  Window around_;  // Starts one slice before the window.
  int first_time_ = 0;
};

void encode_line(const Payload& payload, const Line& line, const LinksBehind& behind,
                 const FileBox& stored);

}  // namespace quarkline::io::openqcd
