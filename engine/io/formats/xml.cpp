#include "engine/io/formats/xml.h"

#include <expat.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <new>

#include "engine/io/limits.h"
#include "engine/io/words.h"

namespace weft {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.rfind(':') + 1); }

}  // namespace

std::string_view xml_root(std::string_view text) {
  if (!trim_front(text).starts_with('<')) return {};
  for (std::size_t open = text.find('<'); open != std::string::npos; open = text.find('<', open)) {
    const std::string_view tag = text.substr(++open);
    if (tag.starts_with("!--")) {
      open = text.find("-->", open);
    } else if (!tag.starts_with('?') && !tag.starts_with('!')) {
      return without_prefix(tag.substr(0, tag.find_first_of(" \t\n/>")));
    }
  }
  return {};
}

std::string_view XmlAttributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (name == pair[0]) return pair[1];
  }
  return {};
}

std::string_view XmlAttributes::with_any_prefix(std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (name == without_prefix(pair[0])) return pair[1];
  }
  return {};
}

std::string_view XmlReader::parent() const {
  return open_.size() < 2 ? std::string_view() : open_[open_.size() - 2].name;
}

std::uint64_t XmlReader::line() const {
  return leading_lines_ + XML_GetCurrentLineNumber(parser_.get());
}

std::string_view XmlReader::required(const XmlAttributes& attributes, std::string_view name) const {
  const std::string_view value = attributes[name];
  if (value.empty()) fail("this " + open_.back().name + " has no " + std::string(name));
  return value;
}

void XmlReader::on_start(std::string_view name, const XmlAttributes& attributes) {
  if (open_.empty() && name != root_) {
    fail("the document is " + excerpt(name) + ", not " + excerpt(root_));
  }
  if (!open_.empty()) open_.back().has_children = true;
  open_.push_back({std::string(name), ""});
  if (open_.size() > kDeepestNesting) input_.check_nesting(open_.size(), line());
  if (skipped_depth_ == 0) open(name, attributes);
}

void XmlReader::on_end() {
  if (skipped_depth_ == 0) close(open_.back().name, open_.back().text);
  if (skipped_depth_ == open_.size()) skipped_depth_ = 0;
  open_.pop_back();
}

void XmlReader::on_text(std::string_view text) {
  if (skipped_depth_ != 0 || open_.back().has_children) return;
  open_.back().text += text;
  input_.check_length(open_.back().text.size(), input_.line_number());
}

// An exception must not pass through expat, which is C.
template <class Handle>
void XmlReader::guard(void* reader, Handle handle) {
  XmlReader& self = *static_cast<XmlReader*>(reader);
  if (self.failure_) return;
  self.bytes_since_event_ = 0;
  try {
    handle(self);
  } catch (...) {
    self.failure_ = std::current_exception();
    XML_StopParser(self.parser_.get(), XML_FALSE);
  }
}

void XmlReader::set_handlers() {
  XML_SetUserData(parser_.get(), this);
  XML_SetElementHandler(
      parser_.get(),
      [](void* reader, const char* name, const char** pairs) {
        guard(reader,
              [&](XmlReader& self) { self.on_start(without_prefix(name), XmlAttributes(pairs)); });
      },
      [](void* reader, const char*) { guard(reader, [](XmlReader& self) { self.on_end(); }); });
  XML_SetCharacterDataHandler(parser_.get(), [](void* reader, const char* text, int size) {
    guard(reader, [&](XmlReader& self) { self.on_text(std::string_view(text, size)); });
  });
  XML_SetSkippedEntityHandler(parser_.get(), [](void* reader, const char* name, int) {
    guard(reader,
          [&](XmlReader& self) { self.fail("the entity " + excerpt(name) + " is unknown"); });
  });
  XML_SetExternalEntityRefHandler(
      parser_.get(), [](XML_Parser, const char*, const char*, const char*, const char*) -> int {
        return XML_STATUS_ERROR;
      });
}

void XmlReader::feed(std::string_view text, bool is_last) {
  bytes_since_event_ += text.size();
  input_.check_length(bytes_since_event_, line());
  const XML_Status status =
      XML_Parse(parser_.get(), text.data(), static_cast<int>(text.size()), is_last);
  if (failure_) std::rethrow_exception(failure_);
  if (status == XML_STATUS_OK) return;
  const XML_Error error = XML_GetErrorCode(parser_.get());
  if (error == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
  if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
    throw ResourceError(input_.place(line()) + ": the entities expand to over the limit");
  }
  if (error == XML_ERROR_EXTERNAL_ENTITY_HANDLING) fail("Weft does not read external entities");
  if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
      error == XML_ERROR_UNCLOSED_CDATA_SECTION) {
    input_.fail("the file is cut off before its closing </" + std::string(root_) + ">");
  }
  fail(std::string("the XML is wrong: ") + XML_ErrorString(error) + " at column " +
       std::to_string(XML_GetCurrentColumnNumber(parser_.get()) + 1) +
       (error == XML_ERROR_INVALID_TOKEN ? "; in text, write & as &amp; and < as &lt;" : ""));
}

// TextInput has made UTF-8 of it, whatever the document declares.
XmlReader::XmlReader(TextInput& input)
    : input_(input), parser_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
  if (!parser_) throw std::bad_alloc();
}

void XmlReader::parse(std::string_view root) {
  for (begin(root); parse_more();) {
  }
}

void XmlReader::begin(std::string_view root) {
  root_ = root;
  set_handlers();
  std::string_view piece;
  while (input_.next_piece(piece) && trim(piece).empty()) {
  }
  leading_lines_ = std::max<std::uint64_t>(input_.line_number(), 1) - 1;
  unparsed_ = trim_front(piece);
}

bool XmlReader::parse_more() {
  constexpr std::size_t kFeedBytes = std::size_t{1} << 18;
  if (at_end_) return false;
  // expat scans an unfinished token again at each feed, so feeds grow with it.
  for (std::string_view piece; unparsed_.size() < std::max(kFeedBytes, bytes_since_event_);) {
    at_end_ = !input_.next_piece(piece);
    if (at_end_) break;
    unparsed_ += piece;
  }
  feed(unparsed_, at_end_);
  unparsed_.clear();
  return true;
}

ValueType xml_type(std::string_view name) {
  const std::string type = lower_case(name);
  if (type == "int" || type == "integer" || type == "long" || type == "short" || type == "byte") {
    return ValueType::kInteger;
  }
  if (type == "float" || type == "double" || type == "bigdecimal") return ValueType::kReal;
  return type == "boolean" ? ValueType::kBoolean : ValueType::kText;
}

const char* xml_type_name(ValueType type) {
  if (is_numeric(type)) return type == ValueType::kReal ? "double" : "long";
  return type == ValueType::kBoolean ? "boolean" : "string";
}

std::string xml_value(const Column& field, std::size_t row) {
  const double number = field.type() == ValueType::kReal ? field.number(row) : 0;
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return field.text(row);
}

std::string xml_text(const Writing& writing, std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"\t\n\r";
  constexpr std::array kEntities{"&amp;", "&lt;", "&gt;", "&quot;", "&#9;", "&#10;", "&#13;"};
  constexpr std::string_view kWarning = "XML cannot hold control characters; they became U+FFFD.";
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) {
    const bool is_noncharacter = text.starts_with("\uFFFE") || text.starts_with("\uFFFF");
    if (const std::size_t special = kSpecial.find(text[0]); special != std::string::npos) {
      escaped += kEntities[special];
    } else if (is_noncharacter || static_cast<unsigned char>(text[0]) < ' ') {
      escaped += "\uFFFD";
      if (is_noncharacter) text.remove_prefix(2);
      if (std::ranges::count(writing.warnings, kWarning) == 0) {
        writing.warnings.emplace_back(kWarning);
      }
    } else {
      escaped += text[0];
    }
  }
  return escaped;
}

}  // namespace weft
