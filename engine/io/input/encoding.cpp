#include "engine/io/input/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <utility>

#include "engine/core/text.h"

namespace weft {
namespace {

bool is_ascii(std::string_view text) {
  unsigned char all_bits = 0;
  for (const char character : text) all_bits |= static_cast<unsigned char>(character);
  return all_bits < 0x80;
}

std::string declared_by_xml(std::string_view bytes) {
  const std::string_view declaration = bytes.substr(0, bytes.find("?>"));
  const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (!bytes.starts_with("<?xml") || quote == std::string::npos) return "UTF-8";
  const std::string_view rest = declaration.substr(quote + 1);
  const std::string name = lower_case(rest.substr(0, rest.find(declaration[quote])));
  // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
  const bool is_unicode = name.empty() || name.starts_with("utf") || name.ends_with("ascii");
  return is_unicode ? "UTF-8" : as_valid_utf8(name);
}

}  // namespace

Decoder::Decoder(std::string_view first_bytes, const std::string& encoding)
    : converter_(nullptr, ucnv_close) {
  UErrorCode status = U_ZERO_ERROR;
  const char* const marked =
      first_bytes.empty()
          ? nullptr
          : ucnv_detectUnicodeSignature(first_bytes.data(), static_cast<int>(first_bytes.size()),
                                        &mark_size_, &status);
  name_ = marked != nullptr ? marked : encoding.empty() ? declared_by_xml(first_bytes) : encoding;
  converter_.reset(ucnv_open(name_.c_str(), &status));
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
}

bool Decoder::decode(std::string_view bytes, bool is_last, std::string& text) {
  bytes.remove_prefix(std::exchange(mark_size_, 0));
  UErrorCode status = U_ZERO_ERROR;
  if (is_utf8() && ucnv_toUCountPending(converter_.get(), &status) == 0 && is_ascii(bytes)) {
    text += bytes;
    return true;
  }
  constexpr std::size_t kMostGrowth = 4;
  wide_.resize(kMostGrowth * (bytes.size() + 2));
  char16_t* end = wide_.data();
  const char* from = bytes.empty() ? "" : bytes.data();
  ucnv_toUnicode(converter_.get(), &end, end + wide_.size(), &from, from + bytes.size(), nullptr,
                 static_cast<UBool>(is_last), &status);
  icu::UnicodeString(0, wide_.data(), static_cast<int>(end - wide_.data())).toUTF8String(text);
  return U_SUCCESS(status) != 0;
}

bool is_utf8(std::string_view text) { return is_ascii(text) || as_valid_utf8(text) == text; }

std::string as_valid_utf8(std::string_view text) {
  std::string valid;
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())})
      .toUTF8String(valid);
}

}  // namespace weft
