#include "bindings/define.hpp"
#include "bindings/shared_keywords.hpp"

namespace quarkline::python {
namespace {

using Paths = std::vector<std::filesystem::path>;

Field read_from_one_or_more(const Context& context,
                            const std::variant<std::filesystem::path, Paths>& paths,
                            const ReadOptions& options) {
  const auto* one = std::get_if<0>(&paths);
  return read_propagator(context, one ? Paths{*one} : std::get<1>(paths), options);
}

void bind_field_headers(nb::module_& module) {
  using S = FieldShape;
  record<S>(module, "FieldShape", "What a field holds.", member("kind", &S::kind),
            member("precision", &S::precision), member("sites", &S::sites),
            member("columns", &S::columns), member("layers", &S::layers));
  using R = FieldRecordInfo;
  record<R>(module, "FieldRecordInfo", "The description is the writer's own XML or text.",
            member("columns", &R::columns), member("metadata", &R::metadata),
            member("description", &R::description));
  using I = FieldFileInfo;
  record<I>(module, "FieldFileInfo", "What the headers of a file say.",
            member("format", &I::format), member("dims", &I::dims), member("shape", &I::shape),
            member("sources", &I::sources), member("metadata", &I::metadata),
            member("description", &I::description), member("records", &I::records));
  using C = FieldFileCheck;
  record<C>(module, "FieldFileCheck", "A file whose numbers have passed every check.",
            member("info", &C::info), member("checksum", &C::checksum), member("norm2", &C::norm2),
            member("source_norm2", &C::source_norm2));
  define(module, "describe_field", &describe_field, read_keywords(), "context"_a, "path"_a,
         "Reads the headers of a field file alone.");
  define(module, "inspect_field", &inspect_field, read_keywords(), "context"_a, "path"_a,
         "Reads and checks a field file, one record at a time.");
}

}  // namespace

void bind_field_files(nb::module_& module) {
  bind_field_headers(module);
  using R = FieldReadOptions;
  define(module, "read_field", &read_field,
         keywords<R>(member("first_column", &R::first_column), member("columns", &R::columns),
                     member("precision", &R::precision), member("sources", &R::sources)) +
             within(&R::file, read_keywords()),
         "context"_a, "path"_a,
         "Reads columns of a SciDAC, USQCD or ETMC file, or with `sources`, their sources.");
  define(module, "read_propagator", &read_from_one_or_more, read_keywords(), "context"_a, "paths"_a,
         "Reads 12 spinors or 3 colour vectors, from one file or from several in order.");

  const auto writing = field_write_keywords();
  define(module, "write_field", &write_field, writing, "field"_a, "path"_a,
         "Writes a SciDAC file, which appears whole or not at all.");
  define(module, "write_propagator", &write_propagator, writing, "propagator"_a, "source"_a,
         "path"_a, "Writes a USQCD file of source and solution pairs.");
}

}  // namespace quarkline::python
