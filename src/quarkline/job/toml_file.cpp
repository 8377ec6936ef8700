#include "quarkline/job/toml_file.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "quarkline/comm/shared_file.hpp"
#include "quarkline/io/collective.hpp"

namespace quarkline::job {
namespace {

constexpr std::size_t largest_job_file = 1 << 20;

std::string job_text(const std::filesystem::path& path) {
  const SharedFile file(Communicator(), path, SharedFile::Access::read);
  if (file.size() > largest_job_file) {
    throw InputError(fmt::format("a job file has at most {} bytes, and this has {}",
                                 largest_job_file, file.size()));
  }
  std::string text(file.size(), ' ');
  file.read(0, std::as_writable_bytes(std::span(text)));
  if (text.contains('\0'))
    throw InputError("this is UTF-16 or no text at all; save a job file as UTF-8");
  return text;
}

Setting to_setting(std::string_view key, const toml::source_region& place, const toml::node& node) {
  Setting setting{std::string(key), static_cast<int>(place.begin.line)};
  if (const auto* table = node.as_table()) {
    setting.value = Setting::Table{};
    for (const auto& [name, child] : *table)
      setting.children.push_back(to_setting(name.str(), name.source(), child));
    std::ranges::stable_sort(setting.children, {}, &Setting::line);
  } else if (const auto* list = node.as_array()) {
    setting.value = Setting::List{};
    for (const toml::node& child : *list)
      setting.children.push_back(to_setting("", child.source(), child));
  }
  if (const auto* flag = node.as_boolean()) setting.value = flag->get();
  if (const auto* whole = node.as_integer()) setting.value = whole->get();
  if (const auto* real = node.as_floating_point()) setting.value = real->get();
  if (const auto* text = node.as_string()) setting.value = text->get();
  return setting;
}

/// The parser names the character at which it stopped, which seldom tells a person what to do.
std::string advice_on(const std::string& line, std::string_view complaint) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> causes{
      {{"“", "”", "„", "‘", "’"}, "this line has typographic quotes: type \" or '"},
      {{"−", "–", "—"}, "this line has a typographic dash: type -"},
      {{"\u00a0", "\u202f", "\u200b"},
       "this line has a no-break or zero-width space: type it anew"},
      {{"```"}, "remove the Markdown fences around the job"},
      {{"\\"}, "a backslash is kept only between single quotes"}};
  for (const auto& [signs, advice] : causes) {
    for (const std::string& sign : signs)
      if (line.contains(sign)) return "; " + advice;
  }
  if (line.substr(0, line.size() - 1).contains('\r'))
    return "; save the file with LF or CRLF line ends";
  if (!line.contains('=') || complaint.contains("redefine")) return "";
  return "; write numbers like 0.5 or 1e-8, text in \"quotes\", and lists like [1, 2]";
}

}  // namespace

Setting read_toml(const Communicator& communicator, const std::filesystem::path& path) {
  std::string text;
  io::naming_path(path, [&] { io::on_first_rank(communicator, [&] { text = job_text(path); }); });
  io::share_text(communicator, text);
  try {
    Setting root = to_setting("", {}, toml::parse(text));
    if (root.children.empty()) throw InputError(path.string() + ": this job file has no keys");
    return root;
  } catch (const toml::parse_error& error) {
    const toml::source_position place = error.source().begin;
    std::istringstream lines(text);
    std::string line;
    for (std::size_t i = 0; i < place.line; ++i) std::getline(lines, line);
    throw InputError(fmt::format("{}, line {}, column {}: not valid TOML: {}{}", path.string(),
                                 place.line, place.column, error.description(),
                                 advice_on(line, error.description())));
  }
}

}  // namespace quarkline::job
