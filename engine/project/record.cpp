#include "engine/project/record.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "engine/core/text.h"
#include "engine/io/words.h"

namespace weft {
namespace {

using nlohmann::json;

constexpr const char* kJsonSection = "project";

}  // namespace

void Record::write(ArchiveWriter& archive, const Visit& visit) {
  File file{nullptr, &archive};
  json whole = json::object();
  Record record(file, whole);
  visit(record);
  archive.add(kJsonSection, whole.dump(-1, ' ', false, json::error_handler_t::replace));
  archive.finish();
}

void Record::read(ArchiveReader& archive, const Visit& visit) {
  std::string text(archive.size_of(kJsonSection), ' ');
  archive.take(kJsonSection, text.data());
  json whole = json::parse(text, nullptr, false);
  if (!whole.is_object()) archive.fail("its description is not a JSON object");
  File file{&archive, nullptr};
  Record record(file, whole);
  visit(record);
}

void Record::require(bool sound, const char* what) const {
  if (!sound && reading()) archive().fail(what);
}

void Record::refuse_as_newer(const std::string& word) const {
  throw InputError(archive().path(),
                   "a newer Weft saved this project; this one does not know " + excerpt(word));
}

void Record::refuse_value(const char* key) const {
  archive().fail(std::string("'") + key + "' has a wrong value");
}

bool Record::has(const char* key) const { return json_.contains(key); }

template <class T>
void Record::field(const char* key, T& value) {
  if (!reading()) {
    json_[key] = value;
    return;
  }
  if (!has(key)) return;
  const json& saved = json_[key];
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    if (!saved.is_number_unsigned() || saved.get<std::uint64_t>() > std::numeric_limits<T>::max()) {
      refuse_value(key);
    }
  }
  try {
    value = saved.get<T>();
  } catch (const json::exception&) {
    refuse_value(key);
  }
}

template void Record::field(const char*, bool&);
template void Record::field(const char*, std::uint32_t&);
template void Record::field(const char*, std::uint64_t&);
template void Record::field(const char*, std::string&);
template void Record::field(const char*, std::vector<std::string>&);
template void Record::field(const char*, std::vector<std::vector<std::string>>&);
template void Record::field(const char*, std::map<std::string, std::string>&);
template void Record::field(const char*,
                            std::map<std::string, std::map<std::string, std::string>>&);

// JSON has no numbers for infinity and NaN, so those are words.
void Record::field(const char* key, double& value) {
  if (!reading()) {
    json_[key] = std::isfinite(value) ? json(value) : json(std::to_string(value));
    return;
  }
  if (!has(key)) return;
  const json& saved = json_[key];
  std::optional<double> number;
  if (saved.is_number()) number = saved.get<double>();
  if (saved.is_string()) number = parse_number<double>(saved.get<std::string>());
  if (!number) refuse_value(key);
  value = *number;
}

void Record::field(const char* key, float& value) {
  double wide = value;
  field(key, wide);
  if (reading() && !(std::abs(wide) <= std::numeric_limits<float>::max())) refuse_value(key);
  if (reading()) value = static_cast<float>(wide);
}

void Record::object(const char* key, const Visit& visit) {
  if (!has(key)) json_[key] = json::object();
  if (!json_[key].is_object()) refuse_value(key);
  Record record(file_, json_[key]);
  visit(record);
}

void Record::objects(const char* key, std::size_t count,
                     const std::function<void(Record&, std::size_t)>& visit) {
  if (!has(key)) json_[key] = json::array_t(reading() ? 0 : count, json::object());
  json& items = json_[key];
  if (!items.is_array()) refuse_value(key);
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (!items[index].is_object()) refuse_value(key);
    Record record(file_, items[index]);
    visit(record, index);
  }
}

void Record::put_bytes(const char* key, std::string_view bytes) {
  if (bytes.empty()) return;
  std::string section = std::to_string(++file_.arrays);
  file_.writer->add(section, bytes);
  field(key, section);
}

void Record::take_bytes(const char* key, std::size_t item_size,
                        const std::function<void*(std::size_t)>& allocate) {
  if (!has(key)) return;
  std::string section;
  field(key, section);
  const std::uint64_t size = archive().size_of(section);
  if (size % item_size != 0) refuse_value(key);
  archive().take(section, allocate(size / item_size));
}

}  // namespace weft
