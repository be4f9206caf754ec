#include "engine/io/input/contents.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/core/text.h"
#include "engine/io/format.h"
#include "engine/io/formats/tu.h"
#include "engine/io/input/unpacker.h"
#include "engine/io/input/workbook.h"
#include "engine/io/tables/vocabulary.h"

namespace weft {
namespace {

std::string base_name(const std::string& path) { return std::filesystem::path(path).filename(); }

/// Up to the first dot.
std::string stem_of(const std::string& path) {
  const std::string name = lower_case(base_name(path));
  return name.substr(0, name.find('.'));
}

/// What macOS and editors leave in an archive.
bool is_litter(const std::string& name) {
  return name.starts_with("__MACOSX/") || base_name(name).find_first_of(".~") == 0;
}

/// The higher, the likelier that a part of this name is the one.
int rank_of(const std::string& name, Wanted wanted) {
  const PartKind kind = kind_of_part(base_name(name));
  if (kind == PartKind::kNotes) return 0;
  if (kind == PartKind::kUnknown) return 4;
  return (kind == PartKind::kEdges) == (wanted == Wanted::kGraph) ? 8 : 2;
}

template <class Rank>
std::vector<std::string> best_of(std::vector<std::string> names, Rank rank) {
  const int best = rank(std::ranges::max(names, {}, rank));
  std::erase_if(names, [&](const std::string& name) { return rank(name) != best; });
  return names;
}

class ContentsOpener {
 public:
  ContentsOpener(const std::string& path, Progress& progress, const InputOptions& options,
                 Wanted wanted, Container& container)
      : contents_{std::make_shared<InputFile>(path, progress), nullptr, "", path, options},
        wanted_(wanted),
        container_(container) {
    contents_.name = contents_.file->name();
    open_packed_ = [this] { return contents_.file->open(is_last_pass_); };
  }

  Contents open() && {
    try {
      std::vector<std::string> names = list_files();
      if (!names.empty() && !is_workbook(names)) {
        enter_member(std::move(names));
        names = list_files();
      }
      if (is_workbook(names)) {
        open_sheet();
      } else if (names.empty()) {
        is_last_pass_ = true;
        contents_.bytes = open_file(open_packed_, "");
      } else {
        throw DamagedBytes("this is an archive within an archive; unpack it first");
      }
    } catch (const DamagedBytes& damage) {
      throw InputError(contents_.name, damage.what());
    }
    contents_.container = container_;
    return std::move(contents_);
  }

 private:
  /// Empty if it is no archive.
  std::vector<std::string> list_files() const {
    Unpacker unpacker(*contents_.file, open_packed_());
    std::vector<std::string> names;
    while (const std::optional<std::string> name = unpacker.next_file()) {
      if (!unpacker.is_archive()) return {};
      if (!is_litter(*name)) names.push_back(*name);
    }
    if (names.empty() && unpacker.is_archive()) throw DamagedBytes("the archive holds no files");
    return names;
  }

  /// Null if the archive has no such file.
  std::unique_ptr<ByteStream> open_file(const StreamOpener& open, const std::string& name) const {
    auto unpacker = std::make_unique<Unpacker>(*contents_.file, open());
    while (const std::optional<std::string> found = unpacker->next_file()) {
      if (*found == name) return unpacker;
    }
    return name.empty() ? std::move(unpacker) : nullptr;
  }

  void choose(Parts& parts, const std::string& name, const std::string& noun) const {
    for (const bool exactly : {true, false}) {
      const auto found = std::ranges::find_if(parts.names, [&](const std::string& own) {
        return exactly ? own == name : equals_ignoring_case(base_name(own), name);
      });
      if (found == parts.names.end()) continue;
      parts.chosen = *found;
      return;
    }
    throw InputError(contents_.name, "there is no " + noun + " " + excerpt(name) + "; the " + noun +
                                         "s are " + list_some(parts.names));
  }

  std::string likeliest_member() const {
    const std::vector<std::string> best =
        best_of(container_.members.names, [&](const std::string& name) {
          const bool is_set = wanted_ == Wanted::kGraph && name.ends_with(kTuEdgesEnding);
          const int rank = is_set ? 16 : rank_of(name, wanted_);
          const bool is_namesake = stem_of(name) == stem_of(contents_.file_name);
          return 4 * rank + (has_known_extension(name) ? 2 : 0) + (is_namesake ? 1 : 0);
        });
    if (best.size() == 1) return best[0];
    const std::string option = wanted_ == Wanted::kGraph ? "--member" : "--vertex-member";
    throw Question(contents_.name,
                   "the archive holds " + list_some(best) +
                       contents_.options.advice("name one with " + option, "choose one of them"));
  }

  void enter_member(std::vector<std::string> names) {
    Parts& members = container_.members;
    members.names = std::move(names);
    if (std::ranges::count(members.names, "[Content_Types].xml") != 0 ||
        std::ranges::count(members.names, "content.xml") != 0) {
      throw DamagedBytes("Weft does not read this kind of Office file; save it as .xlsx or CSV");
    }
    const std::string& named = contents_.options.member;
    choose(members, named.empty() ? likeliest_member() : named, "file");
    contents_.name += ", " + members.chosen;
    contents_.file_name = members.chosen;
    open_packed_ = [this, outer = open_packed_, name = members.chosen] {
      std::unique_ptr<ByteStream> member = open_file(outer, name);
      if (!member) throw DamagedBytes("the archive changed while it was read");
      return member;
    };
  }

  void open_sheet() {
    const Workbook workbook([this](const std::string& name) {
      return Contents{contents_.file,
                      open_file(open_packed_, name),
                      contents_.name + ", " + name,
                      name,
                      {.controls = InputOptions::Controls::kNone}};
    });
    Parts& sheets = container_.sheets;
    sheets.names = workbook.sheet_names();
    if (sheets.names.empty()) throw DamagedBytes("the workbook is empty");
    const std::vector<std::string> best =
        best_of(sheets.names, [&](const std::string& name) { return rank_of(name, wanted_); });
    const std::string& named = contents_.options.sheet;
    choose(sheets, named.empty() ? best[0] : named, "sheet");
    contents_.name += ", sheet " + excerpt(sheets.chosen);
    contents_.file_name = "sheet.csv";
    contents_.options.encoding.clear();
    is_last_pass_ = true;
    contents_.bytes = workbook.as_csv(sheets.chosen, contents_.name);
  }

  Contents contents_;
  Wanted wanted_;
  Container& container_;
  StreamOpener open_packed_;
  bool is_last_pass_ = false;
};

}  // namespace

std::optional<InputOptions> Container::vertex_part(InputOptions options) const {
  const Parts& parts = sheets.names.empty() ? members : sheets;
  std::vector<std::string> others = parts.names;
  std::erase_if(others, [&](const std::string& name) {
    return name == parts.chosen || kind_of_part(base_name(name)) != PartKind::kVertices;
  });
  if (others.size() != 1) return std::nullopt;
  options.member = members.chosen;
  (sheets.names.empty() ? options.member : options.sheet) = others[0];
  return options;
}

Contents open_contents(const std::string& path, Progress& progress, const InputOptions& options,
                       Wanted wanted, Container* seen) {
  Container container;
  const std::vector<std::string> set = tu_files_of(path);
  return ContentsOpener(set.empty() ? path : set[0], progress, options, wanted,
                        seen != nullptr ? *seen : container)
      .open();
}

}  // namespace weft
