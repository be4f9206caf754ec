#include "engine/io/line_fields.h"

#include "engine/io/entities.h"

namespace weft {

bool LineFields::next_filled_line() {
  for (std::string_view line; input_.next_line(line);) {
    if (start(line)) return true;
  }
  rest_ = {};
  return false;
}

void LineFields::expect_line_end() {
  if (!at_line_end()) input_.fail(excerpt(rest()) + " is more than this line should hold");
}

std::string LineFields::text() {
  rest_ = trim_front(rest_);
  if (!rest_.starts_with('"')) return decode_entities(word());
  const std::size_t close = rest_.find('"', 1);
  if (close == std::string::npos) input_.fail("a quote is opened and never closed");
  const std::string_view quoted = rest_.substr(1, close - 1);
  rest_.remove_prefix(close + 1);
  return decode_entities(quoted);
}

std::string_view LineFields::required_word(const char* meaning) {
  const std::string_view taken = word();
  if (taken.empty()) input_.fail(std::string("the ") + meaning + " is missing");
  return taken;
}

std::uint64_t LineFields::count(const char* meaning) {
  const std::string_view taken = required_word(meaning);
  const std::optional<std::uint64_t> number = parse_count(taken);
  if (number) return *number;
  input_.fail(std::string("the ") + meaning + " " + excerpt(taken) + " is not a whole number");
}

Vertex LineFields::vertex_count(const char* meaning) {
  const std::uint64_t vertices = count(meaning);
  require_room_for_graph(reading_.host, input_.place(input_.line_number()),
                         static_cast<double>(vertices), 0);
  return static_cast<Vertex>(vertices);
}

Vertex LineFields::vertex(const char* meaning, std::uint64_t first, Vertex vertices) {
  const std::uint64_t number = count(meaning);
  if (number >= first && number - first < vertices) return static_cast<Vertex>(number - first);
  input_.fail(std::string("the ") + meaning + " " + std::to_string(number) + " is not between " +
              std::to_string(first) + " and " +
              std::to_string(static_cast<std::int64_t>(first + vertices) - 1));
}

double LineFields::weight(const char* meaning) {
  const std::string_view taken = required_word(meaning);
  const std::optional<double> number = parse_real(taken);
  if (number || reading_.options.unweighted) return number.value_or(1);
  input_.fail(std::string("the ") + meaning + " " + excerpt(taken) +
              " is not a finite number with a decimal point" +
              input_.advice("--unweighted ignores weights"));
}

std::string in_quotes(std::string_view text) {
  // Many readers know no entities, so an ampersand stays unless it would be taken for one.
  const bool looks_encoded = decode_entities(text) != text;
  std::string quoted = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\' || static_cast<unsigned char>(character) < ' ' ||
        (character == '&' && looks_encoded)) {
      quoted.append("&#").append(std::to_string(character)).append(";");
    } else {
      quoted += character;
    }
  }
  return quoted + '"';
}

void refuse_weight_column(const Reading& reading) {
  const std::string& chosen = reading.options.weight_column;
  if (chosen.empty() || equals_ignoring_case(chosen, "weight")) return;
  throw InputError(reading.input.path(), "this format has no columns for --weight to choose from");
}

}  // namespace weft
