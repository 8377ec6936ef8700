#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

namespace quarkline::cli {
namespace {

void declare(CLI::App& app, const Option& option, const std::string& group) {
  const auto set = [name = option.name, set = option.set](const CLI::results_t& texts) {
    try {
      for (const std::string& text : texts) set(text);
    } catch (const InputError& error) {
      throw CLI::ValidationError(name, error.what());
    }
    return true;
  };
  CLI::Option* declared = nullptr;
  if (option.kind == Option::Kind::flag) {
    declared = app.add_flag_callback(option.name, [set] { set({""}); }, option.help);
  } else {
    declared = app.add_option(option.name, set, option.help)->type_name(option.placeholder);
  }
  if (option.kind == Option::Kind::list) declared->delimiter(',')->take_all();
  if (option.kind == Option::Kind::repeated) declared->take_all();
  declared->required(option.is_required)->group(group);
}

/// Names the first word that the command did not take, and the option that begins most like it.
std::string unexpected_word(const CLI::App& app) {
  const CLI::App& command = *app.get_subcommands().front();
  if (const auto before = app.remaining(); !before.empty())
    return fmt::format("a command comes first, so '{}' cannot be before it", before.front());
  const std::string word = command.remaining().front();
  if (!word.starts_with("--"))
    return fmt::format("{} does not expect the argument '{}'", command.get_name(), word);
  const auto shared_letters = [&](const CLI::Option* option) {
    return std::ranges::mismatch(word, option->get_name()).in1 - word.begin();
  };
  const CLI::Option* nearest = std::ranges::max(command.get_options(), {}, shared_letters);
  return fmt::format("{} has no option '{}'{}", command.get_name(), word,
                     shared_letters(nearest) < std::ssize("--ab")
                         ? ""
                         : fmt::format("; did you mean '{}'?", nearest->get_name()));
}

}  // namespace

Request read_command_line(int argc, const char* const* argv,
                          std::span<const std::unique_ptr<Command>> commands) {
  CLI::App app("Lattice QCD on GPUs and CPUs. To run on several ranks, start it with mpirun.",
               "quarkline");
  app.set_version_flag("--version", "quarkline " QUARKLINE_VERSION);
  app.footer(
      "'quarkline COMMAND --help' lists a command's options.\n"
      "Exit status: 0 for success, 1 for a failed check or an unconverged solve, 2 for an error.");
  app.get_formatter()->column_width(34);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.require_subcommand(0, 1);

  Request request;
  for (const auto& command : commands) {
    const Command::Description description = command->describe();
    CLI::App& subcommand = *app.add_subcommand(description.name, description.summary);
    subcommand.group("Commands")->footer("Example:\n  quarkline " + description.example);
    subcommand.callback([&] { request.command = command.get(); });
    for (const Option& option : description.options) declare(subcommand, option, "Options");
    for (const Option& option : common_options(request.settings))
      declare(subcommand, option, "Common options");
  }

  std::vector<const char*> words(argv, argv + argc);
  if (argc > 1 && std::string_view(argv[1]) == "help") {
    words.erase(words.begin() + 1);
    words.push_back("--help");
  }
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& help_or_version) {
    std::ostringstream text;
    app.exit(help_or_version, text);
    return {.help = text.str()};
  } catch (const CLI::ParseError& error) {
    if (app.get_subcommands().empty() && argc > 1)
      throw InputError(
          fmt::format("a command comes first, and '{}' is none\n\n{}", argv[1], app.help()));
    // A misspelt option is the cause of any that is then missed.
    throw InputError((app.remaining(true).empty() ? error.what() : unexpected_word(app)) +
                     " (see --help)");
  }
  if (request.command == nullptr) throw InputError("no command was given\n\n" + app.help());
  return request;
}

}  // namespace quarkline::cli
