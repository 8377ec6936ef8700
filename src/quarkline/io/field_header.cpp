// What the records of a SciDAC, USQCD or ETMC file hold, and which of them are sources.

#include "quarkline/io/field_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "quarkline/io/lime_field.hpp"
#include "quarkline/io/metadata_text.hpp"
#include "quarkline/io/text.hpp"

namespace quarkline::io {
namespace {

using namespace record_type;

constexpr int max_stored_columns = 1 << 20;

bool is_etmc(const LimeField& field) {
  return field.has(etmc_propagator) || field.has(etmc_source);
}

struct SiteContents {
  FieldKind kind;
  std::int64_t columns;
  bool dirac_matrix = false;
};

/// By the sizes, because each program has type names of its own. Nothing for a complex scalar.
std::optional<SiteContents> site_contents(const LimeField& field) {
  if (is_etmc(field)) return SiteContents{FieldKind::spinor, 1};
  if (!field.has(private_record)) return SiteContents{FieldKind::colour_matrix, dimensions};

  const auto entry_bytes =
      static_cast<int>(Encoding{field.precision().value_or(Precision::f64)}.entry_bytes());
  const int type_bytes = field.integer(private_record, "typesize");
  const std::int64_t count = field.integer(private_record, "datacount");
  const int entries = type_bytes % entry_bytes == 0 ? type_bytes / entry_bytes : 0;
  const int spins = field.integer_or(0, private_record, "spins");
  if (entries == 1) return {};
  if (field.integer_or(3, private_record, "colors") == 3 && count > 0) {
    // Grid counts spins in <datacount>, and QIO in <typesize>.
    if (spins == 4 && entries * count == 144 && entries % 9 == 0) {
      return SiteContents{FieldKind::spinor, 12, true};
    }
    if (entries == 12 || (spins == 4 && entries == 3 && count == 4)) {
      return SiteContents{FieldKind::spinor, entries * count / 12};
    }
    if (spins <= 1 && entries == 3) return SiteContents{FieldKind::colour_vector, count};
    if (spins <= 1 && entries == 9) return SiteContents{FieldKind::colour_matrix, count};
  }
  throw InputError(
      fmt::format("a record of type {} holds no SU(3) colour vectors, spinors or colour matrices",
                  shown(field.element(private_record, "datatype").value_or(""))));
}

StoredColumns stored_columns(const HeaderSource& source, const LimeField& field,
                             const SiteContents& contents, const Coordinates& extents) {
  if (field.element(user_record, "subset").value_or("full") != "full") {
    throw InputError("this file holds one parity in QUDA's packed order, which is not read");
  }
  if (contents.columns > max_stored_columns) {
    throw InputError(fmt::format("the file is damaged: a record has {} columns", contents.columns));
  }
  const auto columns = static_cast<int>(contents.columns);
  StoredColumns record{
      .payload = field.payload(
          source, extents, columns * components(contents.kind),
          fmt::format("numbers, {} at a site", 2 * columns * components(contents.kind))),
      .kind = contents.kind,
      .dirac_matrix = contents.dirac_matrix,
      .info = {columns, parse_notes(field.text(user_record)).metadata,
               std::string(field.text(user_record))}};
  const std::string_view text = field.text(user_record);
  if (xml_element(text, "usqcdPropInfo") || xml_element(text, "usqcdKSPropInfo")) {
    record.label = 3 * std::clamp(field.integer_or(0, user_record, "spin"), 0, 3) +
                   std::clamp(field.integer_or(0, user_record, "color"), 0, 2);
  }
  return record;
}

/// Such as "USQCD_DiracFermion_Source_Sink_Pairs", or empty.
std::string_view usqcd_type(const LimeField& field) {
  for (const std::string_view root : {"usqcdPropFile", "usqcdKSPropFile"}) {
    if (const auto xml = field.element(user_file, root))
      return xml_element(*xml, "type").value_or("");
  }
  return "";
}

bool is_source(const LimeField& field, std::string_view type, int number) {
  if (type.ends_with("Source_Sink_Pairs")) return number % 2 == 0;
  return type.ends_with("Sink") ? number == 0 : field.has(etmc_source);
}

void require_whole_propagator(std::string_view type, std::size_t fields) {
  if ((type.ends_with("Pairs") && fields % 2 != 0) || (type.ends_with("ThreeSink") && fields < 4) ||
      (type.ends_with("TwelveSink") && fields < 13)) {
    throw InputError(fmt::format("the file is cut short (truncated): {} fields make no {}", fields,
                                 shown(type)));
  }
}

/// Writers differ in whether spin or colour runs faster.
void order_by_labels(FieldHeader& header) {
  std::vector<int> labels(header.records.size());
  std::ranges::transform(header.records, labels.begin(), &StoredColumns::label);
  std::vector<int> expected(labels.size());
  std::ranges::iota(expected, 0);
  if (labels.size() > 12 || !std::ranges::is_permutation(labels, expected)) return;
  for (std::vector<StoredColumns>* list : {&header.records, &header.sources}) {
    if (list->size() != labels.size()) continue;
    const std::vector<StoredColumns> in_file = *list;
    for (std::size_t i = 0; i < labels.size(); ++i) (*list)[labels[i]] = in_file[i];
  }
}

/// Groups the vectors of each record into columns of so many layers, and counts those.
int group_columns(std::vector<StoredColumns>& records, FieldKind kind, int layers) {
  int total = 0;
  for (StoredColumns& record : records) {
    if (record.kind != kind) throw InputError("the file holds fields of different kinds");
    if (layers < 1 || record.info.columns % layers != 0) {
      throw InputError(fmt::format("the file is damaged: {} vectors make no columns of {} layers",
                                   record.info.columns, layers));
    }
    record.info.columns /= layers;
    total += record.info.columns;
    if (total > max_stored_columns) {
      throw InputError(fmt::format("the file holds more than {} columns", max_stored_columns));
    }
  }
  return total;
}

void summarise(FieldHeader& header, const Notes& notes) {
  if (header.records.empty()) throw InputError("the file holds no vectors or colour matrices");
  FieldFileInfo& info = header.info;
  const FieldKind kind = header.records.front().kind;
  info.shape = {kind, Precision::f32, notes.sites,
                group_columns(header.records, kind, notes.layers), notes.layers};
  info.sources = group_columns(header.sources, kind, notes.layers);
  info.metadata = notes.metadata;
  for (const StoredColumns& record : header.records) {
    if (record.payload.encoding.precision == Precision::f64) info.shape.precision = Precision::f64;
    info.records.push_back(record.info);
  }
  if (notes.columns && *notes.columns != info.shape.columns) {
    throw InputError(fmt::format(
        "the file is cut short (truncated) or damaged: it has {} columns, but was written with {}",
        info.shape.columns, *notes.columns));
  }
}

}  // namespace

std::vector<int> StoredColumns::places(int first_layer, int layers) const {
  std::vector<int> result;
  for (int layer = first_layer; layer < first_layer + layers; ++layer) {
    for (int i = 0; i < components(kind); ++i) {
      result.push_back(dirac_matrix ? (i / 3 * 4 + layer / 3) * 9 + i % 3 * 3 + layer % 3
                                    : layer * components(kind) + i);
    }
  }
  return result;
}

FieldHeader read_field_header(const HeaderSource& source) {
  if (!starts_lime_record(source.start)) {
    throw InputError(
        "this is not a LIME file; the formats read for fields are SciDAC, USQCD and ETMC");
  }
  const std::vector<LimeField> fields = list_lime_fields(source);
  const LimeField& first = fields.front();
  const std::string_view type = usqcd_type(first);
  require_whole_propagator(type, fields.size());

  FieldHeader header{
      {.format = type.empty() ? FieldFormat::scidac : FieldFormat::usqcd,
       .dims = first.extents(source),
       .description = std::string(first.text(is_etmc(first) ? etmc_inverter : user_file))}};
  if (is_etmc(first)) header.info.format = FieldFormat::etmc;
  for (int number = 0; number < std::ssize(fields); ++number) {
    const LimeField& field = fields[number];
    const bool of_source = is_source(field, type, number);
    const std::optional<SiteContents> contents = site_contents(field);
    if (!contents && of_source) continue;
    if (!contents) throw InputError("the file holds a field of complex scalars, which is not read");
    auto& list = of_source ? header.sources : header.records;
    list.push_back(stored_columns(source, field, *contents, header.info.dims));
    list.back().number = number;
  }
  if (header.records.empty()) header.records.swap(header.sources);
  order_by_labels(header);
  summarise(header, parse_notes(first.text(user_file)));
  return header;
}

}  // namespace quarkline::io
