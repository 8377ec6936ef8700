// Propagators and other fields.

#include <fmt/core.h>

#include "io/file_test.hpp"
#include "quarkline/io/field_file.hpp"
#include "quarkline/lattice/blas.hpp"
#include "quarkline/lattice/noise.hpp"
#include "quarkline/lattice/time_slices.hpp"

namespace quarkline::testing {
namespace {

class Fields : public FileTest {
 protected:
  static constexpr Coordinates extents{4, 2, 4, 4};
  static constexpr int sites = volume(extents);

  [[nodiscard]] Field noise(const FieldShape& shape) const {
    return gaussian_noise(Lattice(context_, extents), shape, 1);
  }

  /// The numbers of noise(shape) on the whole lattice, as a download orders them.
  static std::vector<std::complex<double>> all_values(const FieldShape& shape) {
    const Lattice whole(test_context({.communicator = Communicator()}), extents);
    return gaussian_noise(whole, shape, 1).download();
  }

  static void expect_equal(const Field& a, const Field& b) {
    EXPECT_EQ(a.shape(), b.shape());
    EXPECT_TRUE(a.download() == b.download());
  }

  static LimeRecords field_records(std::string_view description, std::string_view user_xml,
                                   const std::vector<std::complex<double>>& values) {
    const std::string data = number_bytes(values, {});
    return {{"scidac-private-record-xml", fmt::format("<precision>D</precision>{}", description)},
            {"scidac-record-xml", std::string(user_xml)},
            {"scidac-binary-data", data},
            {"scidac-checksum", scidac_checksum(data, sites)}};
  }

  [[nodiscard]] std::filesystem::path save_fields(const std::vector<LimeRecords>& fields,
                                                  const std::string& user_xml = "") const {
    std::string file = lime_file(
        {{"scidac-private-file-xml", "<dims>4 2 4 4</dims>"}, {"scidac-file-xml", user_xml}});
    for (const LimeRecords& records : fields) file += lime_file(records);
    return save(file);
  }

  [[nodiscard]] std::string objection(const FieldReadOptions& options = {}) const {
    return message_of([&] { read_field(context_, path_, options); });
  }

  std::filesystem::path path_ = folder_ / "lattice";
};

TEST_F(Fields, EveryShapeComesBackOnAnotherGridAndGivesTheSameBytes) {
  using enum FieldKind;
  const std::vector<Coordinates> grids = rank_grids(extents);
  for (std::size_t turn = 0; const FieldShape& shape : std::initializer_list<FieldShape>{
                                 {spinor, Precision::f64, Sites::all, 2},
                                 {spinor, Precision::f32, Sites::odd, 2, 3},
                                 {colour_vector, Precision::f16, Sites::even, 5},
                                 {colour_vector, Precision::f64, Sites::all, 1, 4},
                                 {colour_matrix, Precision::f64, Sites::all, 1}}) {
    write_field(noise(shape), path_, {.overwrite = true});
    const std::string first = contents(path_);
    context_ = test_context({.ranks = grids[++turn % grids.size()]});
    expect_equal(read_field(context_, path_, {.precision = shape.precision}), noise(shape));
    EXPECT_EQ(describe_field(context_, path_).shape,
              shape.with(std::min(shape.precision, Precision::f32)));
    write_field(noise(shape), path_, {.overwrite = true});
    EXPECT_TRUE(contents(path_) == first);
  }
}

TEST_F(Fields, AColumnIsOneRecordByTheDefinition) {
  const FieldShape shape{.layers = 2};
  write_field(noise(shape), path_, {.precision = Precision::f32});
  const std::string data = number_bytes(all_values(shape), {32});
  EXPECT_THAT(contents(path_),
              says(data, "USQCD_F3_DiracFermion", "<typesize>96</typesize><datacount>2<"));
}

TEST_F(Fields, EigenvectorsKeepTheirMetadataAndAreReadInPart) {
  const Field vectors = noise({FieldKind::colour_vector, Precision::f64, Sites::even, 4, 2});
  FieldWriteOptions options{.metadata = {{"operator", "</info><sites>odd</sites>"}}};
  for (int i = 0; i < 4; ++i) options.column_metadata.push_back({{"value", std::to_string(i)}});
  write_field(vectors, path_, options);

  const FieldFileCheck check = inspect_field(context_, path_);
  EXPECT_EQ(check.checksum, ChecksumStatus::ok);
  EXPECT_EQ(check.norm2, norm2(vectors));
  EXPECT_EQ(check.info.metadata, options.metadata);
  EXPECT_EQ(check.info.records.at(3).metadata, options.column_metadata[3]);
  expect_equal(read_field(context_, path_, {.first_column = 1, .columns = 2}), vectors.slice(1, 2));
  EXPECT_THAT(objection({.first_column = 3, .columns = 2}), says("2 columns from 3", "has 4"));
  EXPECT_THAT(objection({.sources = true}), says("0 vector sources"));
}

TEST_F(Fields, APropagatorKeepsItsSourcesOnJustTheirTimeSlices) {
  for (const FieldKind kind : {FieldKind::spinor, FieldKind::colour_vector}) {
    const Field propagator = noise({.kind = kind, .columns = components(kind)});
    Field source = gaussian_noise(propagator.lattice(), propagator.shape(), 2);
    std::vector<double> factors{0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0};
    while (std::ssize(factors) < 4 * source.columns()) factors.insert(factors.end(), {0, 0, 0, 1});
    scale_time_slices(source, factors);
    write_propagator(propagator, source, path_, {.overwrite = true});

    EXPECT_EQ(describe_field(context_, path_).format, FieldFormat::usqcd);
    EXPECT_THAT(contents(path_), says("Source_Sink_Pairs", "<hyperlower>0 0 0 1 <", "3 1 3 2 <"));
    expect_equal(read_propagator(context_, {path_}), propagator);
    expect_equal(read_field(context_, path_, {.sources = true}), source);
  }
}

TEST_F(Fields, ARecordOfABoxIsZeroElsewhereOnEveryGrid) {
  const std::vector<std::complex<double>> stored{1, 2, 3, 4, 5, 6};
  const LimeRecords records{
      {"scidac-private-record-xml",
       "<recordtype>2</recordtype><hyperlower>1 1 2 3</hyperlower><hyperupper>2 1 2 3</hyperupper>"
       "<precision>D</precision><typesize>48</typesize><datacount>1</datacount>"},
      {"scidac-binary-data", number_bytes(stored, {})},
      {"scidac-checksum", scidac_checksum(number_bytes(stored, {}), 2, 117)}};
  const auto path = save_fields({records});
  for (const Coordinates& ranks : rank_grids(extents)) {
    const Field field = read_field(test_context({.ranks = ranks}), path);
    EXPECT_THAT(norm2_by_time_slice(field), ::testing::ElementsAre(0, 0, 0, 91));
  }
  const auto whole = read_field(test_context({.communicator = Communicator()}), path).download();
  EXPECT_TRUE(std::equal(stored.begin(), stored.end(), whole.begin() + 3 * 117));

  static_cast<void>(save(replaced(contents(path), "2 1 2 3", "2 1 2 4")));
  EXPECT_THAT(objection(), says("no box within"));
}

TEST_F(Fields, ChromasMatrixAndSinksInAnyOrderAreTheSamePropagator) {
  const FieldShape shape{.columns = 12};
  const auto values = all_values(shape);
  const auto entry = [&](int site, int sink, int source) {
    return values[(site * 12 + source) * 12 + sink];
  };
  std::vector<std::complex<double>> matrices(std::size_t{144} * sites);
  for (int i = 0; i < 144 * sites; ++i) {
    matrices[i] = entry(i / 144, i / 36 % 4 * 3 + i / 3 % 3, i / 9 % 4 * 3 + i % 3);
  }
  auto path = save_fields({field_records(
      "<spins>4</spins><typesize>2304</typesize><datacount>1</datacount>", "", matrices)});
  expect_equal(read_propagator(context_, {path}), noise(shape));
  expect_equal(read_field(context_, path, {.first_column = 2, .columns = 3}),
               noise(shape).slice(2, 3));

  std::vector<LimeRecords> fields{field_records("<typesize>16</typesize><datacount>1</datacount>",
                                                "", std::vector<std::complex<double>>(sites))};
  for (int n = 0; n < 12; ++n) {
    std::vector<std::complex<double>> column(std::size_t{12} * sites);
    for (int i = 0; i < 12 * sites; ++i) column[i] = entry(i / 12, i % 12, n % 4 * 3 + n / 4);
    fields.push_back(
        field_records("<typesize>192</typesize><datacount>1</datacount>",
                      fmt::format("<usqcdPropInfo><spin>{}</spin><color>{}</color></usqcdPropInfo>",
                                  n % 4, n / 4),
                      column));
  }
  const std::string type =
      "<usqcdPropFile><type>USQCD_DiracFermion_ScalarSource_TwelveSink</type></usqcdPropFile>";
  expect_equal(read_propagator(context_, {save_fields(fields, type)}), noise(shape));
  fields.pop_back();
  path = save_fields(fields, type);
  EXPECT_THAT(objection(), says("cut short", "12 fields"));
}

TEST_F(Fields, AFlippedBitAndACutAtAnyRecordHaveTheirOwnMessages) {
  write_field(noise({.columns = 2, .layers = 2}), path_);
  const std::string file = contents(path_);
  const std::string magic = file.substr(0, 4);
  for (auto cut = file.find(magic, 1); cut != std::string::npos; cut = file.find(magic, cut + 1)) {
    static_cast<void>(save(file.substr(0, cut)));
    EXPECT_THAT(objection(), says(path_.string(), "cut short")) << cut;
  }
  std::string flipped = file;
  flipped[file.size() - 1001] ^= 1;
  static_cast<void>(save(flipped));
  EXPECT_THAT(objection(), says("wrong checksum", "field 1"));
  EXPECT_EQ(objection({.columns = 1}), "no error");
  EXPECT_EQ(inspect_field(context_, path_, {.ignore_checksum = true}).checksum,
            ChecksumStatus::ignored);
  static_cast<void>(save(replaced(file, "<revision>1", "<revision>2")));
  EXPECT_THAT(objection(), says("later release"));
}

TEST_F(Fields, FilesOfOtherThingsAreNamed) {
  const auto with = [&](std::string_view description, std::string_view user_xml) {
    static_cast<void>(save_fields({field_records(description, user_xml, all_values({}))}));
    return objection();
  };
  const std::string sizes = "<typesize>192</typesize><datacount>1</datacount>";
  EXPECT_THAT(with(sizes + "<datatype>Coarse</datatype><colors>6</colors>", ""), says("Coarse"));
  EXPECT_THAT(with(sizes, "<subset>parity</subset>"), says("QUDA"));
  EXPECT_THAT(with(replaced(sizes, ">1<", ">2<"), ""), says("do not fit the size"));
  EXPECT_EQ(with(sizes, ""), "no error");
  EXPECT_THAT(message_of([&] { read_propagator(context_, {path_}); }), says("12 columns, not 1"));

  static_cast<void>(save(nersc_file(random_links(extents))));
  EXPECT_THAT(objection(), says("not a LIME file", "SciDAC, USQCD and ETMC"));
  write_field(noise({.layers = 3}), path_, {.overwrite = true});
  EXPECT_THAT(refusal_of(path_), says("DiracFermion", "not an SU(3) gauge field"));
}

TEST_F(Fields, NumbersThatDoNotFitAreRefusedAndTheOldFileStays) {
  Field field = noise({});
  axpby(1e50, field, 0, field);
  write_field(field, path_);
  const std::string good = contents(path_);
  EXPECT_THAT(objection({.precision = Precision::f32}), says("too large for f32"));
  const auto write = [&](const FieldWriteOptions& options) {
    return message_of([&] { write_field(field, path_, options); });
  };
  EXPECT_THAT(write({}), says("already exists"));
  EXPECT_THAT(write({Precision::f32, true}), says("too large for f32"));
  EXPECT_THAT(write({Precision::f16, true}), says("f16"));
  EXPECT_THAT(write({.overwrite = true, .column_metadata = {{}, {}}}), says("for 2 columns"));
  EXPECT_THAT(message_of([&] { write_propagator(field, field, path_); }), says("12 spinors"));
  axpby(std::nan(""), field, 0, field);
  EXPECT_THAT(write({.overwrite = true}), says("NaN"));
  EXPECT_TRUE(contents(path_) == good);
}

}  // namespace
}  // namespace quarkline::testing
