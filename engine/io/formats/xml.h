#pragma once

// What GraphML and GEXF share.

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/format.h"

struct XML_ParserStruct;

namespace weft {

/// The name of the first element, without its prefix. Empty if the text does not start like XML.
std::string_view xml_root(std::string_view text);

/// An element's attributes, valid while it is being opened.
class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}
  /// Empty if there is none.
  std::string_view operator[](std::string_view name) const;
  /// Of `r:id`, say, whatever stands for the `r`.
  std::string_view with_any_prefix(std::string_view name) const;

 private:
  const char** pairs_;
};

/// Streams a document through expat. Names come without their prefixes, since files in the wild
/// spell their namespaces in too many ways. External entities are refused.
class XmlReader {
 public:
  virtual ~XmlReader() = default;

 protected:
  explicit XmlReader(TextInput& input);

  /// Fails unless the document's element is `root`.
  void parse(std::string_view root);
  /// The same in steps, for as long as parse_more() returns true.
  void begin(std::string_view root);
  bool parse_more();

  virtual void open(std::string_view name, const XmlAttributes& attributes) = 0;
  /// `text` is what the element holds before its first child.
  virtual void close(std::string_view name, const std::string& text) = 0;

  /// While an element is opened: neither it nor anything within it is reported again.
  void skip_element() { skipped_depth_ = open_.size(); }
  /// The element round the one that is being opened or closed.
  std::string_view parent() const;
  std::uint64_t line() const;
  [[noreturn]] void fail(const std::string& cause) const { input_.fail_at(line(), cause); }
  /// Fails if the attribute is missing or empty.
  std::string_view required(const XmlAttributes& attributes, std::string_view name) const;

 private:
  struct Element {
    std::string name;
    std::string text;
    bool has_children = false;
  };

  template <class Handle>
  static void guard(void* reader, Handle handle);
  void set_handlers();
  void on_start(std::string_view name, const XmlAttributes& attributes);
  void on_end();
  void on_text(std::string_view text);
  void feed(std::string_view text, bool is_last);

  TextInput& input_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::string unparsed_;
  bool at_end_ = false;
  std::exception_ptr failure_;
  std::string_view root_;
  std::vector<Element> open_;
  std::size_t skipped_depth_ = 0;
  std::uint64_t leading_lines_ = 0;
  std::size_t bytes_since_event_ = 0;
};

/// From the names that GraphML and GEXF give to types.
ValueType xml_type(std::string_view name);
const char* xml_type_name(ValueType type);

/// As Java reads it, and so Gephi.
std::string xml_value(const Column& field, std::size_t row);

/// Text for an element or a quoted attribute. XML cannot hold most control characters: they are
/// replaced, with a warning.
std::string xml_text(const Writing& writing, std::string_view text);

inline constexpr std::string_view kXmlDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

}  // namespace weft
