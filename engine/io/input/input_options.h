#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.h"

namespace weft {

/// As a path, the standard input.
inline constexpr std::string_view kStandardInput = "-";

/// How to get from a file to its text. What is empty is guessed.
struct InputOptions {
  /// Where the user can change how the file is read, which decides what a message advises.
  enum class Controls { kCommandLine, kWindow, kNone };

  std::string encoding{};  ///< Of text that is not Unicode.
  std::string member{};    ///< An archive's file.
  std::string sheet{};     ///< A workbook's.
  Controls controls = Controls::kCommandLine;

  /// The end of a message: "; " and the advice that suits the controls, if there is any.
  std::string advice(std::string_view command_line, std::string_view window = {}) const {
    const std::string_view text = controls == Controls::kCommandLine ? command_line
                                  : controls == Controls::kWindow    ? window
                                                                     : "";
    return text.empty() ? "" : std::string("; ").append(text);
  }
};

/// The files of an archive, or the sheets of a workbook.
struct Parts {
  std::vector<std::string> names{};
  std::string chosen{};
};

/// What a file holds, and which of it is read.
struct Container {
  Parts members;
  Parts sheets;

  /// The options that open the one other part whose name says that it lists vertices.
  std::optional<InputOptions> vertex_part(InputOptions options) const;
};

/// A file can be read in more than one way, and only the user knows which is right.
class Question : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace weft
