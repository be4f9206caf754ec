#include "engine/io/input/workbook.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/io/formats/xml.h"
#include "engine/io/input/sheet.h"
#include "engine/io/words.h"

namespace weft {
namespace {

constexpr const char* kWorkbookFile = "xl/workbook.xml";

/// Reports the elements of one file of a workbook.
class ElementVisitor : public XmlReader {
 public:
  using Open = std::function<void(std::string_view name, std::string_view parent,
                                  const XmlAttributes& attributes)>;
  using Close =
      std::function<void(std::string_view name, std::string_view parent, const std::string& text)>;

  ElementVisitor(TextInput& input, Open opened, Close closed)
      : XmlReader(input), opened_(std::move(opened)), closed_(std::move(closed)) {}

  /// Stops soon after `is_done` holds.
  void visit(std::string_view root, const bool& is_done) {
    for (begin(root); !is_done && parse_more();) {
    }
  }

 private:
  void open(std::string_view name, const XmlAttributes& attributes) override {
    if (opened_) opened_(name, parent(), attributes);
  }
  void close(std::string_view name, const std::string& text) override {
    if (closed_) closed_(name, parent(), text);
  }

  Open opened_;
  Close closed_;
};

void visit_elements(Contents contents, std::string_view root, ElementVisitor::Open opened,
                    ElementVisitor::Close closed = {}, const bool& is_done = false) {
  if (!contents.bytes) return;
  TextInput input(std::move(contents));
  ElementVisitor(input, std::move(opened), std::move(closed)).visit(root, is_done);
}

Texts read_shared_strings(Contents contents) {
  Texts strings;
  std::string pieces;
  visit_elements(std::move(contents), "sst", {},
                 [&](std::string_view name, std::string_view parent, const std::string& text) {
                   if (name == "t" && parent != "rPh") pieces += text;  // that is a reading aid
                   if (name == "si") strings.push_back(std::exchange(pieces, {}));
                 });
  return strings;
}

/// From a code such as `dd/mm/yyyy`, in which quotes and brackets hold no fields.
NumberLook look_of_code(std::string_view code) {
  std::string fields;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.substr(at).starts_with("[h")) return NumberLook::kPlain;  // a duration
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_') {
      ++at;
    } else {
      fields += code[at];
    }
  }
  if (fields.find_first_of("dy") != std::string::npos) return NumberLook::kDate;
  return fields.find_first_of("hs") != std::string::npos ? NumberLook::kClock : NumberLook::kPlain;
}

/// The standard numbers its own formats.
NumberLook look_of_built_in(std::uint64_t id) {
  if ((id >= 18 && id <= 21) || id == 45 || id == 47) return NumberLook::kClock;
  const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return is_date ? NumberLook::kDate : NumberLook::kPlain;
}

std::vector<NumberLook> read_styles(Contents contents) {
  std::map<std::uint64_t, NumberLook> own;
  std::vector<NumberLook> looks;
  visit_elements(
      std::move(contents), "styleSheet",
      [&](std::string_view name, std::string_view parent, const XmlAttributes& attributes) {
        const std::uint64_t id = parse_count(attributes["numFmtId"]).value_or(0);
        if (parent == "numFmts") own[id] = look_of_code(lower_case(attributes["formatCode"]));
        if (name == "xf" && parent == "cellXfs")
          looks.push_back(own.contains(id) ? own[id] : look_of_built_in(id));
      });
  return looks;
}

}  // namespace

bool is_workbook(const std::vector<std::string>& files) {
  return std::ranges::count(files, kWorkbookFile) != 0;
}

Workbook::Workbook(OpenFile open_file) : open_file_(std::move(open_file)) {
  std::map<std::string, std::string, std::less<>> worksheets;
  visit_elements(open_file_("xl/_rels/workbook.xml.rels"), "Relationships",
                 [&](std::string_view, std::string_view, const XmlAttributes& attributes) {
                   const std::string target(attributes["Target"]);
                   const std::string file =
                       target.starts_with('/') ? target.substr(1) : "xl/" + target;
                   const std::string_view type = attributes["Type"];
                   if (type.ends_with("/sharedStrings")) strings_file_ = file;
                   if (type.ends_with("/styles")) styles_file_ = file;
                   if (type.ends_with("/worksheet")) worksheets.emplace(attributes["Id"], file);
                 });
  visit_elements(open_file_(kWorkbookFile), "workbook",
                 [&](std::string_view name, std::string_view, const XmlAttributes& attributes) {
                   const std::string_view dates = attributes["date1904"];
                   counts_from_1904_ = counts_from_1904_ || dates == "1" || dates == "true";
                   const auto found = worksheets.find(attributes.with_any_prefix("id"));
                   if (name != "sheet" || found == worksheets.end()) return;
                   sheets_.push_back({std::string(attributes["name"]), found->second,
                                      attributes["state"].ends_with("idden")});
                 });
  std::erase_if(sheets_, [this](const Sheet& sheet) { return !holds_cells(sheet.file); });
  std::ranges::stable_sort(sheets_, {}, &Sheet::is_hidden);
}

bool Workbook::holds_cells(const std::string& file) const {
  bool found = false;
  visit_elements(
      open_file_(file), "worksheet",
      [&](std::string_view, std::string_view parent, const XmlAttributes&) {
        found = found || parent == "c";
      },
      {}, found);
  return found;
}

std::vector<std::string> Workbook::sheet_names() const {
  std::vector<std::string> names(sheets_.size());
  std::ranges::transform(sheets_, names.begin(), &Sheet::name);
  return names;
}

std::unique_ptr<ByteStream> Workbook::as_csv(const std::string& sheet,
                                             const std::string& place) const {
  CellTables tables{.counts_from_1904 = counts_from_1904_};
  if (!strings_file_.empty()) tables.strings = read_shared_strings(open_file_(strings_file_));
  if (!styles_file_.empty()) tables.looks = read_styles(open_file_(styles_file_));
  Contents cells = open_file_(std::ranges::find(sheets_, sheet, &Sheet::name)->file);
  if (!cells.bytes) throw DamagedBytes("the workbook changed while it was read");
  return sheet_as_csv(std::move(cells), std::move(tables), place);
}

}  // namespace weft
